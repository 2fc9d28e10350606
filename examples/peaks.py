"""Wordle Peaks. Try: unriddle solve examples/peaks.py:game crane:LEGGL"""

import unriddle


def peaks(guess, secret):
    """Each letter is right (G), or the secret's is later (L) or earlier (E) in the alphabet."""
    pairs = zip(guess, secret, strict=True)
    return "".join("G" if g == s else "L" if s > g else "E" for g, s in pairs)


# The 2,000 likeliest words of the built-in list.
words = unriddle.rank(unriddle.game("wordle"), strategy="simple", top=2000).candidates

game = unriddle.define_game("Peaks", secrets=words, clue=peaks, max_guesses=6)
