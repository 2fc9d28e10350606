"""FILE.py:NAME, which stands for a user's game on the command line. The page never comes here."""

import re
import sys
from contextlib import redirect_stdout
from pathlib import Path

from unriddle.games.game_type import GameType, type_of
from unriddle.games.registry import game_type
from unriddle.model import Game
from unriddle.util.errors import BadFile, BadOption, quoted
from unriddle.util.scripts import failure_in, run_file
from unriddle.util.text import listed


def find_game_type(address: str) -> GameType:
    if not (match := re.fullmatch(r"(.+\.py)(?::(.*))?", address, re.IGNORECASE)):
        return game_type(address)
    path = Path(match[1]).absolute()
    try:
        # What the file prints must not end up among a command's results.
        with redirect_stdout(sys.stderr):
            defined = run_file(path, "unriddle_game")
    except (Exception, SystemExit) as error:
        raise BadFile(f"cannot run {quoted(match[1], 200)}: {failure_in(path, error)}") from None
    games = {name: value for name, value in defined.items() if isinstance(value, Game)}
    if match[2] not in games:
        known = f"add :{listed(games, 'or')}" if games else "make one with unriddle.define_game"
        raise BadOption(f"{quoted(address, 200)} names no game of that file; {known}")
    return type_of(games[match[2]], f"{path}:{match[2]}")
