"""Jotto: find a word from how many letters each guess shares with it, in any positions.

No secret or guess may repeat a letter, and there is no limit on guesses.
"""

from unriddle.games.words.family import word_game_type

JOTTO = word_game_type(
    "jotto",
    "Jotto",
    "Guess the word, told only how many of your letters are in it.",
    repeats=False,
    clue="common",  # The rule that counts the letters in common.
    max_guesses=0,
)
