"""Wordle, and Distinct Wordle, in which no secret or guess may repeat a letter.

A clue colours each letter of the guess: green in the right place, yellow if it belongs elsewhere
in the secret, and grey otherwise.
"""

from unriddle.games.words.family import word_game_type

WORDLE = word_game_type("wordle", "Wordle", "Guess the word in six tries.")
DISTINCT_WORDLE = word_game_type(
    "distinct-wordle",
    "Distinct Wordle",
    "Guess the word in six tries, with no letter twice in a word.",
    repeats=False,
)
