"""Higher or lower, where one answer in five is false.

Try: unriddle solve examples/higher_or_lower.py:GAME 50:higher 70:lower
"""

import unriddle


def answer(guess, secret):
    """You are told if the secret is higher or lower, but one answer in five is false."""
    if int(secret) > int(guess):
        return {"higher": 0.8, "lower": 0.2}
    return {"lower": 0.8, "higher": 0.2}


NUMBERS = [str(number) for number in range(1, 101)]
GAME = unriddle.define_game("Higher or lower", secrets=NUMBERS, clue=answer)
