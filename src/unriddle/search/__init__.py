"""Choosing guesses, and whole strategies."""
