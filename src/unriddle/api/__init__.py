"""The page's requests, as plain functions from JSON to views. They need no server and no thread."""

from collections.abc import Callable

from unriddle.api import alphametics, play, solve, strategy, worksheet
from unriddle.api.costs import Cost, Estimate, hosting, plain, puzzling, searching

# For each address: its function and, unless its work is always slight, what a body will cost.
ROUTES: dict[str, tuple[Callable[..., object], Estimate | None]] = {
    "games": (play.games, None),
    "setup": (play.setup, plain),
    "play": (play.play, hosting),
    "play/hint": (play.hint, searching(Cost.BRIEF)),
    "challenge": (play.challenge, plain),
    "challenge/read": (play.invitation, None),
    "board": (solve.board, plain),
    "paste": (solve.paste, plain),
    "solve": (solve.solve, searching(Cost.SEARCH)),
    "solve/quick": (solve.solve_quickly, searching(Cost.BRIEF)),
    "review": (solve.review, searching(Cost.SLOW)),
    "strategy/node": (strategy.node, searching(Cost.SEARCH)),
    "strategy/spread": (strategy.spread, searching(Cost.SLOW)),
    "strategy/openers": (strategy.openers, searching(Cost.SLOW)),
    "alphametic/layout": (alphametics.lay_out_alphametic, None),
    "alphametic/solve": (alphametics.solve_alphametic, puzzling),
    "alphametic/check": (alphametics.check_alphametic, puzzling),
    "alphametic/hint": (alphametics.hint_alphametic, puzzling),
    "alphametic/explain": (alphametics.explain_alphametic, puzzling),
    "worksheet": (worksheet.worksheet, lambda _: Cost.SLOW),
}
