"""The implementations of `unriddle.model.CodeSpace`, which is a set of guesses or secrets.

A word list is simply held in an array. Equations and Mastermind's peg codes can be too many for
that, so those sets keep their rules and the clues so far, and search for members when asked.
"""
