"""A student's Bagels, with a common mistake. Mark it with: unriddle check bagels bagels.py"""

import random

secret = "".join(random.choices("123456789", k=3))
print("I am thinking of a 3-digit number.")
guesses = 1
while (guess := input("Your guess? ")) != secret:
    pairs = list(zip(guess, secret, strict=True))
    clues = ["fermi" for digit, own in pairs if digit == own]
    clues += ["pica" for digit, own in pairs if digit != own and digit in secret]
    print(" ".join(clues) or "bagels")
    guesses += 1
print(f"You got it in {guesses} guesses.")
