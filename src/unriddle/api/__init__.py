"""The page's requests, as plain functions from JSON to views. They need no server and no thread."""

from collections.abc import Callable

from unriddle.api import alphametics, play, solve, strategy

# For each address: its function, and the kind of work that it does.
ROUTES: dict[str, tuple[Callable[..., object], str]] = {
    "games": (play.games, "quick"),
    "setup": (play.setup, "quick"),
    "play": (play.play, "quick"),
    "play/hint": (play.hint, "hints"),
    "challenge": (play.challenge, "quick"),
    "board": (solve.board, "quick"),
    "paste": (solve.paste, "quick"),
    "solve": (solve.solve, "advice"),
    "solve/quick": (solve.solve_quickly, "hints"),
    "review": (solve.review, "slow"),
    "strategy/node": (strategy.node, "advice"),
    "strategy/spread": (strategy.spread, "slow"),
    "alphametic/layout": (alphametics.layout, "quick"),
    "alphametic/solve": (alphametics.solve_alphametic, "slow"),
    "alphametic/check": (alphametics.check_alphametic, "slow"),
    "alphametic/hint": (alphametics.hint_alphametic, "slow"),
    "alphametic/explain": (alphametics.explain_alphametic, "slow"),
}
