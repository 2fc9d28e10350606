"""Regenerates the opening book: `python scripts/make_book.py`, in an editable install.

Each entry is what `auto` finds for a built-in game when it is given far more work.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

import unriddle
from unriddle.core.files import write_atomically
from unriddle.core.position import Position
from unriddle.core.work import thread_count
from unriddle.search import auto, book

EFFORT = 12
MODES = ("normal", "hard", "strict")


def games():
    for mode in MODES:
        for length in range(4, 13):
            yield unriddle.game("wordle", length=length, mode=mode)
            yield unriddle.game("distinct-wordle", length=length, mode=mode)
        for length in (7, 8):
            yield unriddle.game("nerdle", length=length, mode=mode)
    for mode in ("normal", "strict"):
        for length, colors in (4, 6), (4, 7), (4, 8), (5, 5), (5, 6):
            yield unriddle.game("mastermind", length=length, colors=colors, mode=mode)
        for repeats in ("guesses", "none"):
            yield unriddle.game("bulls-and-cows", repeats=repeats, mode=mode)
        yield unriddle.game("bagels", mode=mode)


def entry(game):
    advice = auto.search(Position(game), book.OPENERS, threads=1, effort=EFFORT)
    openers = advice.guesses[: book.OPENERS]
    print(game, openers[0], file=sys.stderr)
    return f' "{book.key(game)}": {json.dumps({"game": repr(game), "openers": openers})}'


if __name__ == "__main__":
    with ThreadPoolExecutor(thread_count(None)) as workers:
        entries = ",\n".join(workers.map(entry, games()))
    write_atomically(book.PATH, f"{{\n{entries}\n}}\n".encode())
