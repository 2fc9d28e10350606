"""The built-in games, and the games that users define.

Each built-in game is a `GameType` (see `game_type`) in a short file of its own, in the folder of
its family: `words`, `equations` or `pegs`. `registry` finds one by name. `custom` builds a game
from a user's secrets and clue rule, and `from_file` loads such a game for the command line.
"""
