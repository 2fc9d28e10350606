def get_feedback(code, guess):
    black = sum(ours == theirs for ours, theirs in zip(code, guess, strict=True))
    shared = sum(min(code.count(color), guess.count(color)) for color in set(code))
    return "b" * black + "w" * (shared - black)


print(get_feedback("RGBY", input("Your guess: ")))
