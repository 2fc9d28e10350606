"""Regenerates the opening book, in an editable install: `python scripts/make_book.py [GAME...]`.

An entry is what `auto` finds when it is given far more work or, in FoCdle, what a race finds.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

import focdle_openers

import unriddle
from unriddle.model.position import Position
from unriddle.search import auto, book
from unriddle.util.files import write_atomically
from unriddle.util.work import thread_count

EFFORT = 12
MODES = ("normal", "hard", "strict")


def games():
    for mode in MODES:
        for length in range(4, 13):
            yield unriddle.game("wordle", length=length, mode=mode)
            yield unriddle.game("distinct-wordle", length=length, mode=mode)
        for length in (7, 8):
            yield unriddle.game("nerdle", length=length, mode=mode)
        for length in range(7, 16):
            yield unriddle.game("focdle", length=length, mode=mode)
    for mode in ("normal", "strict"):
        for length, colors in (4, 6), (4, 7), (4, 8), (5, 5), (5, 6):
            yield unriddle.game("mastermind", length=length, colors=colors, mode=mode)
        for repeats in ("guesses", "none"):
            yield unriddle.game("bulls-and-cows", repeats=repeats, mode=mode)
        yield unriddle.game("bagels", mode=mode)


def entry(game):
    if game.name == "focdle":
        # The race knows no guess limit, so its entry serves them all.
        key, openers = game.fingerprint, focdle_openers.Search(game, threads=1).openers()
    else:
        key, openers = game.identity, auto.search(Position(game), book.OPENERS, 1, EFFORT).guesses
    print(game, openers[0], file=sys.stderr)
    return key[: book.KEY_LENGTH], {"game": repr(game), "openers": openers[: book.OPENERS]}


if __name__ == "__main__":
    names = sys.argv[1:] or {game.name for game in games()}
    stored = json.loads(book.PATH.read_bytes()).items()
    entries = {key: row for key, row in stored if row["game"].split("'")[1] not in names}
    with ThreadPoolExecutor(thread_count(None)) as workers:
        entries.update(workers.map(entry, [game for game in games() if game.name in names]))
    lines = ",\n".join(f' "{key}": {json.dumps(row)}' for key, row in entries.items())
    write_atomically(book.PATH, f"{{\n{lines}\n}}\n".encode())
