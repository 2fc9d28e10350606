"""Finds graded puzzles for a class, each with one answer and an explanation of it.

There are two kinds. `sums` finds alphametics, such as SEND + MORE = MONEY. `deductions` finds
*deduction puzzles*: a few guesses from a game such as Wordle or Mastermind, with their clues, which
only one secret fits. `selection` picks a sheet's puzzles from what either search finds, and
`views.worksheet` prints them.
"""
