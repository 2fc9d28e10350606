"""Errors, limits, files, caches, text and arithmetic. Nothing here knows any game."""
