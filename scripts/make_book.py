"""Regenerates the opening book, in an editable install: `python scripts/make_book.py [GAME...]`.

Wordle in the other languages counts as the game `languages`.
An entry is what the evaluator finds when it is given far more work. In FoCdle, a race finds it.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

import focdle_openers

import unriddle
from unriddle.evaluate import Effort, Scope, book, evaluate
from unriddle.evaluate.effort import MAX_COMPARED_GUESSES, THOROUGH_GUESSES
from unriddle.games.words.languages import LANGUAGES
from unriddle.model import Position
from unriddle.strategies import auto
from unriddle.util.files import write_atomically
from unriddle.util.work import thread_count

WORK = 12
# Longer words fall into so many parts that searching each would take seconds for every guess that
# a user asks about. Those parts are small, so the estimate is good.
LONGEST_SEARCHED = 6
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
    yield unriddle.game("mastermind", length=5, colors=8)


def group(name, language):
    return "languages" if language else name


def entry(game):
    """Return a game's key in the book, and its entry."""
    if game.name == "focdle":
        # The race knows no guess limit, so its entry serves them all.
        openers = focdle_openers.Search(game, threads=1).openers()
        key, found = game.fingerprint, {"openers": openers[:THOROUGH_GUESSES]}
    else:
        key, found = game.identity, evaluated(game)
    print(game, found["openers"][0], file=sys.stderr)
    return key[: book.KEY_LENGTH], {"game": repr(game), **found}


def evaluated(game):
    """Return the table of a game's opening, with any rare word that beats it."""
    start = Position.start(game)
    searched = not game.alphabet.words or game.length <= LONGEST_SEARCHED
    effort = Effort(WORK if searched else 1, searches_parts=searched, uses_book=False)
    evaluation = evaluate(start, effort=effort, scope=Scope.TABLE)
    shown = auto.suggestions(start, evaluation)[:MAX_COMPARED_GUESSES]
    kept = {*shown, evaluation.ranked[0], auto.stronger_than(shown[0], start, evaluation)}
    openers = [guess for guess in evaluation.ranked if guess in kept]
    forecasts = [evaluation.forecasts[guess] for guess in openers]
    return {
        "openers": openers,
        "forecasts": [each if each.exact else shortened(each) for each in forecasts],
        "close": [guess for guess in openers if guess not in evaluation.provisional],
        "settled": evaluation.settled,
        "searched": evaluation.method != "estimate",
    }


def shortened(estimate):
    """Return an estimate without the digits that would only make the book longer."""
    return round(estimate.expected_guesses, 5), round(estimate.win_chance, 7), False


if __name__ == "__main__":
    groups = [(group(game.name, "language" in game.options), game) for game in games()]
    names = sys.argv[1:] or {name for name, _ in groups}
    lines = (line.split("\t") for line in book.PATH.read_text("utf-8").splitlines())
    entries = {
        key: row
        for key, row in ((key, json.loads(text)) for key, text in lines)
        if group(row["game"].split("'")[1], "language=" in row["game"]) not in names
    }
    with ThreadPoolExecutor(thread_count(None)) as workers:
        entries.update(workers.map(entry, [game for name, game in groups if name in names]))
    text = "".join(
        f"{key}\t{json.dumps(row, ensure_ascii=False, separators=(',', ':'))}\n"
        for key, row in entries.items()
    )
    write_atomically(book.PATH, text.encode())
