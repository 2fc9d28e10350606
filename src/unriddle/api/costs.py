"""What a request will cost, judged before it runs, so that a server can queue like with like."""

from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from typing import Any

from unriddle.api.alphametics import PuzzleBody, lay_out_alphametic
from unriddle.api.bodies import GameBody, game_of
from unriddle.api.play import PlayBody
from unriddle.util.errors import UnriddleError


class Cost(IntEnum):
    """From about a millisecond to many seconds."""

    PLAIN = 0
    BRIEF = 1
    SEARCH = 2
    SLOW = 3
    HUGE = 4


Estimate = Callable[[Any], Cost]

# In base64. A list is judged unread, because reading it is part of the cost.
_SHORT_LISTS, _LONG_LISTS = 20_000, 250_000
_FEW_SECRETS, _MANY_SECRETS = 20_000, 10**8
_SHORT_SUM = 200


def plain(body: GameBody) -> Cost:
    """Work that needs no search."""
    return Cost.BRIEF if _uploaded(body) > _SHORT_LISTS else Cost.PLAIN


def searching(usual: Cost) -> Estimate:
    """Work that costs this much in a game the size of Wordle, and more in a larger one."""

    def estimate(body: GameBody) -> Cost:
        several = body["setup"].get("options", {}).get("boards", 1) != 1
        if uploaded := _uploaded(body):
            return Cost(usual + (several or uploaded > _LONG_LISTS))
        with suppress(UnriddleError):
            secrets = game_of(body["setup"]).secrets.rough_count().size
            larger = several or secrets > _FEW_SECRETS
            return Cost.HUGE if secrets > _MANY_SECRETS else Cost(usual + larger)
        return Cost.PLAIN  # It will be refused.

    return estimate


def hosting(body: PlayBody) -> Cost:
    """An adversary searches for a new secret after each guess."""
    evading = body.get("host") == "adversary" and body.get("guesses")
    return searching(Cost.BRIEF)(body) if evading else plain(body)


def puzzling(body: PuzzleBody) -> Cost:
    """Sums are solved column by column, and anything else by trial."""
    with suppress(UnriddleError):
        short = len(body["puzzle"]) <= _SHORT_SUM and body.get("base", 10) <= 10
        return Cost.BRIEF if short and lay_out_alphametic(body).carries else Cost.SEARCH
    return Cost.PLAIN


def _uploaded(body: GameBody) -> int:
    """A language's list counts as a long one, since its first use builds it."""
    uploads, options = body["setup"].get("lists", {}), body["setup"].get("options", {})
    return sum(len(each["base64"]) for each in uploads.values()) + _LONG_LISTS * (
        "language" in options
    )
