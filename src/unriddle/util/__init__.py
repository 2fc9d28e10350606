"""General helpers: errors, limits, files, caches, text, random numbers and arithmetic.

This is the lowest layer of the program. Nothing here knows about any game.
"""
