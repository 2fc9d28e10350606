"""Wordle Peaks. Try: unriddle solve examples/peaks.py:game crane:LEGGL"""

import unriddle


def peaks(guess, secret):
    """Mark each letter G if it is right, or L or E if the secret's is later or earlier."""
    marks = []
    for guessed, actual in zip(guess, secret, strict=True):
        if guessed == actual:
            marks.append("G")
        elif actual > guessed:
            marks.append("L")
        else:
            marks.append("E")
    return "".join(marks)


# The 2,000 likeliest words of the built-in list.
words = unriddle.rank(unriddle.game("wordle"), strategy="simple", top=2000).candidates

game = unriddle.define_game("Peaks", secrets=words, clue=peaks, max_guesses=6)
