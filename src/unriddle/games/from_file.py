"""Find the game that a command line names, which may be a user's own in a Python file.

"wordle" names a built-in game. "colours.py:GAME" names the variable GAME in that file, which is
run to define it. Since that runs the user's code, the web page never calls this module.
"""

import re
from dataclasses import replace
from pathlib import Path

from unriddle.games.game_type import GameType, type_of
from unriddle.games.registry import game_type
from unriddle.model import Game
from unriddle.util.errors import BadOption, quoted
from unriddle.util.text import join_words
from unriddle.util.user_scripts import run_file

# "colours.py:GAME", or just "colours.py", whose error then lists the names to choose from.
_FILE_AND_VARIABLE = re.compile(r"(.+\.py)(?::(.*))?", re.IGNORECASE)


def find_game_type(address: str) -> GameType:
    """Return the type of game at an address, which is a built-in name or FILE.py:NAME.

    A `GameType` builds a game from options. A user's game leaves only its number of boards, its
    mode and its guess limit to choose.
    """
    match = _FILE_AND_VARIABLE.fullmatch(address)
    if not match:
        return game_type(address)
    file, variable = match.groups()
    variables = run_file(file, "unriddle_game")
    games = {name: value for name, value in variables.items() if isinstance(value, Game)}
    if variable not in games:
        remedy = (
            f"add :{join_words(games, 'or')}" if games else "make one with unriddle.define_game"
        )
        raise BadOption(f"{quoted(address, 200)} names no game of that file; {remedy}")
    path = str(Path(file).absolute())
    # A game lists the files that it came from, so that no output is written over one of them.
    game = replace(games[variable], files=(*games[variable].files, path))
    return type_of(game, f"{path}:{variable}")
