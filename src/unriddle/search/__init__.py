"""Ways to find guesses that are worth evaluating, and to see how a guess splits the candidates.

The candidates are the secrets that fit every clue so far. This package only shortlists guesses.
Their expected guesses and chance of winning come from `unriddle.evaluate`.
"""
