import random


def get_code(colors, code_length):
    return "".join(random.choices(colors, k=code_length))


def valid_code(colors, code_length, guess):
    return len(guess) == code_length and all(peg in colors for peg in guess)


def get_feedback(code, guess):
    black = sum(ours == theirs for ours, theirs in zip(code, guess, strict=True))
    shared = sum(min(code.count(color), guess.count(color)) for color in set(code))
    return "b" * black + "w" * (shared - black)
