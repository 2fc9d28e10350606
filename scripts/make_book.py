"""Write the opening book, in an editable install: `python scripts/make_book.py [GAME...]`.

The book holds the best first guesses of the built-in games, since the first turn is the slowest to
work out. `unriddle.evaluate.book` reads it, and describes its format. An entry is what the
evaluator finds when it is given far more work than usual. In FoCdle and Maxi Nerdle, the scripts
focdle_openers.py and maxi_nerdle_openers.py find it.

Naming games keeps the entries of the others. Wordle in languages other than English counts as the
game `languages`.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

import focdle_openers
import maxi_nerdle_openers

import unriddle
from unriddle.evaluate import Effort, Scope, book, evaluate
from unriddle.evaluate.effort import MAX_COMPARED_GUESSES, THOROUGH_GUESSES
from unriddle.games.words.languages import LANGUAGES
from unriddle.model import Position
from unriddle.strategies import auto
from unriddle.util.files import write_atomically
from unriddle.util.work import thread_count

# How many times its usual work the evaluator is given.
WORK = 12
# Longer words fall into so many parts that searching each would take seconds for every guess that
# a user asks about. Those parts are small, so the estimate is good.
LONGEST_SEARCHED = 6
MODES = ("normal", "hard", "strict")


def games():
    """Yield every game that has an entry in the book."""
    for mode in MODES:
        for length in range(4, 13):
            yield unriddle.game("wordle", length=length, mode=mode)
            yield unriddle.game("distinct-wordle", length=length, mode=mode)
        for length in (7, 8):
            yield unriddle.game("nerdle", length=length, mode=mode)
        for commutative in (False, True):
            yield unriddle.game("maxi-nerdle", commutative=commutative, mode=mode)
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


def group_name(game_name, has_language):
    """Return the name by which the command line chooses a game."""
    return "languages" if has_language else game_name


def entry(game):
    """Return a game's key in the book, and its entry."""
    if game.name == "focdle":
        # The race knows no guess limit, so its entry serves them all.
        openers = focdle_openers.OpenerSearch(game, threads=1).openers()
        key, found = game.fingerprint, {"openers": openers[:THOROUGH_GUESSES]}
    elif game.name == "maxi-nerdle":
        # One race serves every mode, since the first guess is free in them all.
        key, found = game.fingerprint, {"openers": maxi_nerdle_openers.openers()[:THOROUGH_GUESSES]}
    else:
        key, found = game.identity, evaluated_entry(game)
    print(game, found["openers"][0], file=sys.stderr)
    return key[: book.KEY_LENGTH], {"game": repr(game), **found}


def evaluated_entry(game):
    """Return the figures of a game's suggested openers, and of any rare word that beats them."""
    start = Position.start(game)
    searched = not game.alphabet.is_words or game.length <= LONGEST_SEARCHED
    effort = Effort(WORK if searched else 1, searches_parts=searched, uses_book=False)
    evaluation = evaluate(start, effort=effort, scope=Scope.TABLE)
    shown = auto.suggestions(start, evaluation)[:MAX_COMPARED_GUESSES]
    kept = {*shown, evaluation.ranked[0], auto.stronger_than(shown[0], start, evaluation)}
    openers = [guess for guess in evaluation.ranked if guess in kept]
    forecasts = [evaluation.forecasts[guess] for guess in openers]
    return {
        "openers": openers,
        "forecasts": [
            forecast if forecast.exact else shortened(forecast) for forecast in forecasts
        ],
        "close": [guess for guess in openers if guess not in evaluation.provisional],
        "settled": evaluation.settled,
        "searched": evaluation.method != "estimate",
    }


def shortened(estimate):
    """Return an estimate without the digits that would only make the book longer."""
    return round(estimate.expected_guesses, 5), round(estimate.win_chance, 7), False


def entries_outside(groups):
    """Return the book's present entries by their keys, but for those of the named groups."""
    entries = {}
    for line in book.PATH.read_text("utf-8").splitlines():
        key, text = line.split("\t")
        row = json.loads(text)
        # This is the game's repr, in which its name is the first quoted text.
        described = row["game"]
        if group_name(described.split("'")[1], "language=" in described) not in groups:
            entries[key] = row
    return entries


def main():
    """Work out the entries of the games that are named, or of all, and write the book."""
    grouped = [(group_name(game.name, "language" in game.options), game) for game in games()]
    chosen = sys.argv[1:] or {group for group, _ in grouped}
    entries = entries_outside(chosen)
    with ThreadPoolExecutor(thread_count(None)) as pool:
        entries.update(pool.map(entry, [game for group, game in grouped if group in chosen]))
    text = "".join(
        f"{key}\t{json.dumps(row, ensure_ascii=False, separators=(',', ':'))}\n"
        for key, row in entries.items()
    )
    write_atomically(book.PATH, text.encode())


if __name__ == "__main__":
    main()
