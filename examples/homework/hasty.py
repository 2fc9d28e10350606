def get_feedback(code, guess):
    keys = ["b" if peg == code[i] else "w" for i, peg in enumerate(guess) if peg in code]
    return "".join(sorted(keys))
