from random import choice


def get_code(colors, code_length):
    code = ""
    for _ in range(code_length):
        code += choice(colors)
    return code


def valid_code(colors, code_length, guess):
    return set(guess) <= set(colors) and len(guess) == code_length


def get_feedback(code, guess):
    keys = ["b" if peg == code[i] else "w" for i, peg in enumerate(guess) if peg in code]
    return "".join(sorted(keys))
