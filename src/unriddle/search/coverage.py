"""What a strategy was free to guess, and so what a proof of it covers."""

from unriddle.model import Game
from unriddle.util.version import VERSION


def probes_anything(game: Game) -> bool:
    """Whether `auto` may make up guesses that are not listed anywhere."""
    free = game.mode != "strict" and game.probes != "none"
    return free and game.family.candidates_only and game.family.has_own_search


def searched(game: Game, strategy: str) -> str:
    if probes_anything(game) and strategy in ("auto", "optimal"):
        return "chosen"
    if game.family.candidates_only or game.probes == "none":
        return "candidates"
    if game.favoured and (strategy == "auto" or game.probes):
        return "chosen"
    # A game that checks a guess by a rule, not by a list, allows more than its secrets.
    return "all" if game.family.listed_only or game.family.symmetric else "secrets"


def lists_every_guess(game: Game) -> bool:
    """Return whether a search of the pool covers every guess that the game and its options allow.

    Nerdle allows true equations that are no secret, and FoCdle any string.
    """
    if game.probes or game.family.listed_only or game.family.symmetric:
        return True
    return game.family.candidates_only and game.mode == "strict"


def proof_covers(game: Game) -> str:
    return {
        "all": "all legal guesses",
        "secrets": "guesses that are possible secrets",
        "candidates": "guesses that are candidates",
        "chosen": "candidates and " + ("everyday words" if game.probes else "auto's probes"),
    }[searched(game, "optimal")]


def weight_steps(game: Game) -> int:
    """Into how many steps the heaviest weight was cut, or 0 if no weight was rounded."""
    secrets = game.secrets.listed() if game.own_lists else None
    return secrets.rounding.steps if secrets is not None and secrets.rounding else 0


def coverage(game: Game, strategy: str) -> dict[str, object]:
    """The keys that go with a proof."""
    rounded = {"weight_steps": steps} if (steps := weight_steps(game)) else {}
    return {"searched": searched(game, strategy), **rounded, "version": VERSION}
