"""FILE.py:NAME, which stands for a user's game on the command line. The page never comes here."""

import re
from dataclasses import replace
from pathlib import Path

from unriddle.games.game_type import GameType, type_of
from unriddle.games.registry import game_type
from unriddle.model import Game
from unriddle.util.errors import BadOption, quoted
from unriddle.util.scripts import run_file
from unriddle.util.text import listed


def find_game_type(address: str) -> GameType:
    if not (match := re.fullmatch(r"(.+\.py)(?::(.*))?", address, re.IGNORECASE)):
        return game_type(address)
    defined = run_file(match[1], "unriddle_game")
    games = {name: value for name, value in defined.items() if isinstance(value, Game)}
    if match[2] not in games:
        known = f"add :{listed(games, 'or')}" if games else "make one with unriddle.define_game"
        raise BadOption(f"{quoted(address, 200)} names no game of that file; {known}")
    game, path = games[match[2]], str(Path(match[1]).absolute())
    return type_of(replace(game, files=(*game.files, path)), f"{path}:{match[2]}")
