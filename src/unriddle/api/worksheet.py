"""The request for a worksheet."""

import base64
from dataclasses import dataclass
from typing import Annotated

from annotated_types import MaxLen

from unriddle.alphametics.composing import words_from
from unriddle.api.bodies import MAX_UPLOAD_BYTES, Body, Setup, Typed, game_of
from unriddle.games.registry import game_type
from unriddle.reading.columns import ALL
from unriddle.views.worksheet import Printout, deductions_sheet, sums_sheet
from unriddle.worksheets.choosing import USUAL_COUNT, Order
from unriddle.worksheets.deductions import commonest_length, deductions, words_option
from unriddle.worksheets.sums import word_sums


class WorksheetBody(Body, total=False):
    """Without a `setup`, the puzzles are alphametics. `words` are a teacher's own, as typed."""

    setup: Setup
    count: int
    grade: Typed | None
    words: Annotated[str, MaxLen(MAX_UPLOAD_BYTES)]
    seed: int | None


@dataclass(frozen=True)
class Worksheet:
    printout: Printout
    # How the words were read.
    notices: tuple[str, ...]


def worksheet(body: WorksheetBody) -> Worksheet:
    """A page of puzzles to print, with their answers."""
    order = Order.read(body.get("count", USUAL_COUNT), body.get("grade"), body.get("seed"))
    typed = body.get("words", "").strip().encode(errors="replace")
    if not (setup := body.get("setup")):
        own = words_from(typed, "utf-8", ALL) if typed else None
        sheet = sums_sheet(word_sums(order, own.words if own else None), order)
        return Worksheet(sheet, own.notices if own else ())
    if typed:
        kind, lists = game_type(setup["game"]), setup.get("lists", {})
        name, options = words_option(kind, lists), {"word_column": ALL, **setup.get("options", {})}
        setup = {
            "game": setup["game"],
            "options": {**options, **commonest_length(kind, options, typed)},
            "lists": {**lists, name: {"base64": base64.b64encode(typed).decode()}},
        }
    game = game_of(setup)
    return Worksheet(deductions_sheet(game, deductions(game, order), order), game.notices)
