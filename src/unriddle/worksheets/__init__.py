"""Graded puzzles for a class, each with one answer and an argument for it."""
