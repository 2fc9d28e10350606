"""An exercise of one function. Mark it with: unriddle check cows_exercise.py homework/"""

from itertools import permutations, product

from unriddle.classroom import Task


def count_cows(secret, guess):
    return sum(digit in secret and digit != own for digit, own in zip(guess, secret, strict=True))


def counts_bulls_too(got, secret, guess):
    """A bull is counted as a cow too. A cow is a right digit in the wrong place."""
    return got == len(set(secret) & set(guess))


CODES = ["".join(digits) for digits in permutations("12345", 3)]
TASKS = [Task(count_cows, product(CODES, CODES), mistakes=[counts_bulls_too])]
