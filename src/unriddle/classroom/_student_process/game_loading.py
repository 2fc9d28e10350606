"""Builds the game that students' solvers are to play, with the parts of Unriddle that it needs.

A student's process cannot import any more of Unriddle once it is confined. So everything that a
`Game` may come to use is loaded here, and the solvers are not.
"""

import importlib
import pkgutil
import sys

from unriddle.classroom._student_process.protocol import GameRecipe
from unriddle.games.from_file import find_game_type
from unriddle.model import Game

_OPEN_PACKAGES = ("util", "model", "rules", "spaces", "reading", "games")
_OPEN_MODULES = ("unriddle.strategies.answers", "unriddle.classroom._student_process.players")
# These two search for good guesses, although they are among the games.
_SOLVERS_AMONG_GAMES = ("unriddle.games.equations.probing", "unriddle.games.pegs.climbing")
# This needs an optional package. It only makes another language's list, as its game is built.
_OPTIONAL_MODULE = "unriddle.games.words.grading"


def load_game(game: Game | GameRecipe) -> Game:
    """Return the game, ready to play. A recipe's `address` is a built-in name or FILE.py:NAME."""
    for name in _OPEN_PACKAGES:
        package = importlib.import_module(f"unriddle.{name}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if module.name not in (*_SOLVERS_AMONG_GAMES, _OPTIONAL_MODULE):
                importlib.import_module(module.name)
    for name in _OPEN_MODULES:
        importlib.import_module(name)
    open_modules = set(sys.modules)

    if isinstance(game, GameRecipe):
        game = find_game_type(game.address).game(game.options)
    # Lists and tables are made on first use. Made now, they serve every student's process.
    secret = next(game.candidates())
    game.is_legal(secret)
    next(game.candidates([(secret, game.score(secret, secret))]))

    # A teacher's own file may have imported the solvers.
    for name in set(sys.modules) - open_modules:
        if name.startswith("unriddle.") and not name.startswith("unriddle.kernels"):
            del sys.modules[name]
    return game
