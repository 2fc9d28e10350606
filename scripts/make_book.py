"""Regenerates the opening book, in an editable install: `python scripts/make_book.py [GAME...]`.

Wordle in the other languages counts as the game `languages`.
An entry is what `auto` finds when it is given far more work or, in FoCdle, what a race finds.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import focdle_openers

import unriddle
from unriddle.games.words.languages import LANGUAGES
from unriddle.model import Position, Shortlist
from unriddle.search import auto, book
from unriddle.search.lookahead import forecast_by_parts
from unriddle.util.files import write_atomically
from unriddle.util.work import thread_count

EFFORT = 12
PROPOSALS = 16
LONGEST_JUDGED = 6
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
    for language in sorted(LANGUAGES.keys() - {"cy", "en"}):
        yield unriddle.game("wordle", language=language)
    for mode in ("normal", "strict"):
        for length, colors in (4, 6), (4, 7), (4, 8), (5, 5), (5, 6):
            yield unriddle.game("mastermind", length=length, colors=colors, mode=mode)
        for repeats in ("guesses", "none"):
            yield unriddle.game("bulls-and-cows", repeats=repeats, mode=mode)
        yield unriddle.game("bagels", mode=mode)
        yield unriddle.game("jotto", mode=mode)


def group(name, language):
    return "languages" if language else name


def entry(game):
    if game.name == "focdle":
        # The race knows no guess limit, so its entry serves them all.
        key, found = game.fingerprint, Shortlist(focdle_openers.Search(game, threads=1).openers())
    else:
        key, found = game.identity, search(game)
    print(game, found.guesses[0], file=sys.stderr)
    row = {"game": repr(game), "openers": found.guesses[: book.OPENERS]}
    if found.forecasts:
        row |= {"forecasts": found.forecasts, "settled": found.settled}
    return key[: book.KEY_LENGTH], row


def search(game):
    start = Position(game, favouring=True)
    if not game.favoured:
        return auto.search(start, book.OPENERS, 1, EFFORT)
    # The search may probe with any word that fits at its start, which here is every word. So it
    # only proposes, and each proposal gets the figures that `--try` would give it.
    found = auto.search(Position(replace(game, max_guesses=None)), PROPOSALS, 1, EFFORT)
    if not found.forecasts and game.length > LONGEST_JUDGED:
        return found
    rows = [(guess, forecast_by_parts(start, guess)) for guess in found.guesses]
    guesses, forecasts = zip(*sorted(rows, key=lambda row: row[1].order), strict=True)
    return Shortlist(list(guesses), forecasts=forecasts[: book.OPENERS])


if __name__ == "__main__":
    groups = [(group(game.name, "language" in game.options), game) for game in games()]
    names = sys.argv[1:] or {name for name, _ in groups}
    entries = {
        key: row
        for key, row in json.loads(book.PATH.read_bytes()).items()
        if group(row["game"].split("'")[1], "language=" in row["game"]) not in names
    }
    with ThreadPoolExecutor(thread_count(None)) as workers:
        entries.update(workers.map(entry, [game for name, game in groups if name in names]))
    lines = ",\n".join(
        f' "{key}": {json.dumps(row, ensure_ascii=False)}' for key, row in entries.items()
    )
    write_atomically(book.PATH, f"{{\n{lines}\n}}\n".encode())
