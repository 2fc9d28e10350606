"""Says which guesses a strategy was free to play, and so what a proof of optimality covers.

"Optimal" means best among the guesses that were searched. In Wordle those are all legal guesses.
Nerdle also allows equations that can never be the secret, and no search lists those, so a proof
there claims less. Results state this, in words and in JSON.

A *candidate* is a secret that fits the clues so far. A *probe* is a guess that cannot win, and is
played for what it reveals. The option `probes` can limit those to "everyday" words or to "none".
`game.probes` holds that choice, and is None if they are not limited.

Two traits in `game.family` matter here. With `candidates_only`, the legal guesses are too many to
search, as in FoCdle, an equation game that accepts any string. With `symmetric`, every code is both
a guess and a secret, as in Mastermind. Strict mode allows only guesses that fit the clues.
"""

from unriddle.model import Game
from unriddle.util.version import VERSION


def makes_up_probes(game: Game) -> bool:
    """Return whether the strategy `auto` may make up probes that are in no list, as in FoCdle."""
    allows_probes = game.mode != "strict" and game.probes != "none"
    return allows_probes and game.family.candidates_only and game.family.has_own_search


def searched_guesses(game: Game, strategy: str) -> str:
    """Return the name of the set of guesses that a strategy chooses from.

    - "all": every legal guess.
    - "secrets": every possible secret of the game, whether or not it still fits.
    - "candidates": only the secrets that still fit.
    - "chosen": the candidates and some probes, either everyday words or those `auto` makes up.
    """
    if makes_up_probes(game) and strategy in ("auto", "optimal"):
        return "chosen"
    if game.family.candidates_only or game.probes == "none":
        return "candidates"
    # `preferred_probes` holds the everyday words. `auto` prefers them even without the option.
    if game.preferred_probes and (strategy == "auto" or game.probes):
        return "chosen"
    # A game that checks a guess by a rule, not by a list, allows more than its secrets.
    return "all" if game.family.guesses_must_be_listed or game.family.symmetric else "secrets"


def lists_every_guess(game: Game) -> bool:
    """Return whether the guesses that searches try are all that the game and its options allow.

    They are not in Nerdle, which allows true equations that are no secret, or in FoCdle, which
    allows any string.
    """
    if game.probes or game.family.guesses_must_be_listed or game.family.symmetric:
        return True
    return game.family.candidates_only and game.mode == "strict"


def describe_searched_guesses(game: Game) -> str:
    """Return a phrase for the guesses that the exact search tries, such as "all legal guesses"."""
    chosen_probes = "everyday words" if game.probes else "auto's probes"
    phrases = {
        "all": "all legal guesses",
        "secrets": "guesses that are possible secrets",
        "candidates": "guesses that are candidates",
        "chosen": f"candidates and {chosen_probes}",
    }
    return phrases[searched_guesses(game, "optimal")]


def weight_steps(game: Game) -> int:
    """Return the whole number to which the heaviest of a user's weights was scaled.

    A weight is how likely a secret is. The search needs whole weights, so a proof holds for the
    rounded ones. Return 0 if no weight was rounded.
    """
    secrets = game.secrets.to_listing() if game.own_lists else None
    return secrets.rounding.steps if secrets is not None and secrets.rounding else 0


def coverage_keys(game: Game, strategy: str) -> dict[str, object]:
    """Return the JSON keys that say what a proof covers, and which release made it."""
    keys: dict[str, object] = {"searched": searched_guesses(game, strategy)}
    if steps := weight_steps(game):
        keys["weight_steps"] = steps
    keys["version"] = VERSION
    return keys
