"""Deduction puzzles: a few guesses with their clues, one secret that fits, and no row to spare."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from functools import reduce
from itertools import count
from math import isqrt
from operator import and_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from unriddle.alphametics.composing import words_from
from unriddle.games.game_type import GameType
from unriddle.model import Codes, Game, Move, Position
from unriddle.reading.wordlists import Source
from unriddle.util.draws import draw, seed_of
from unriddle.util.errors import BadOption, TooLarge, UnriddleError
from unriddle.util.limits import MAX_LISTED
from unriddle.util.text import counted
from unriddle.worksheets.choosing import Order, choose
from unriddle.worksheets.logic import as_set
from unriddle.worksheets.methods import Clued, PuzzleMethod, Riddle, methods_for

_WORDS = "answers"
_MOST_ROWS = 7
_GUESSES = 40
# Each row is the most telling of so many guesses or, for a longer puzzle, if negative the least.
_TASTES = 1, 2, 3, 4, 6, -2, -4
# Work counts comparisons of two small sets of codes.
_WORK, _WORK_A_PUZZLE = 6_000_000, 1_500_000
_SMALL_SET, _ATTEMPT = 10_000, 4000
# A longer list is a dictionary, and keeps the game's usual length.
_SPELLING_LIST = 500


def words_option(kind: GameType, given: Container[str]) -> str:
    """The option through which a game takes a teacher's words, beside those already `given`."""
    if all(option.name != _WORDS for option in kind.options):
        raise BadOption(f"{kind.name} takes no words of your own")
    if _WORDS in given:
        raise BadOption("your own words are the game's answers, so give only one of the two")
    return _WORDS


def commonest_length(kind: GameType, options: Mapping[str, Any], source: Source) -> dict[str, int]:
    """The option that keeps the most of a spelling list, unless the `options` set a length."""
    if options.get("length") or options.get("pattern"):
        return {}
    # The game reads the list again, and names any fault in it.
    with suppress(UnriddleError):
        words = words_from(source, options.get("encoding"), options.get("word_column")).words
        if 0 < len(words) <= _SPELLING_LIST:
            lengths = Counter(int(next(iter(kind.sizes(options, w)))["length"]) for w in words)
            return {"length": max(sorted(lengths), key=lengths.__getitem__)}
    return {}


def deductions(game: Game, order: Order) -> list[Riddle]:
    _ = Position.start(game).board  # It refuses several.
    if game.mode != "normal":
        raise BadOption(f"a puzzle's rows have no order for {game.mode} mode; use normal mode")
    if (secrets := game.secrets.listed()) is None:
        raise TooLarge(
            f"a worksheet needs every secret listed, and this game's are over the limit of "
            f"{MAX_LISTED:,}; use a shorter length"
        )
    size = f" of {counted(game.length, game.wording.symbol)}" * game.alphabet.words
    advice = f"more {game.wording.code}s{size}" if game.own_lists else "other options for the game"
    return choose(order, (_search(method, order) for method in methods_for(game, secrets)), advice)


def _search(method: PuzzleMethod, order: Order) -> Iterator[Riddle]:
    size = 1 + len(method.codes) // _SMALL_SET
    # A user's clue function is slow, but each pair is scored only once.
    each = _ATTEMPT * isqrt(method.game.rule.cost)
    for attempt in count() if len(method.usable) > method.fewest_rows else ():
        if (attempt * each + method.work) * size > _WORK + _WORK_A_PUZZLE * order.count:
            return
        seed = seed_of(order.seed, attempt)
        secret = method.usable.codes[draw(1, len(method.usable), seed)[0]]
        guesses = method.guesses.codes[draw(1 + _GUESSES, len(method.guesses), seed)[1:]]
        puzzle = _clued(method, secret, guesses, _TASTES[attempt % len(_TASTES)])
        if puzzle and (found := method.solved(puzzle, seed)):
            yield found


def _clued(method: PuzzleMethod, secret: Codes, guesses: Codes, taste: int) -> Clued | None:
    """Adds rows until one code is left, and then drops the spare ones."""
    game, chosen = method.game, list[Codes]()
    # With the secret put first, each guess is scored in one call.
    left = everything = np.concatenate([secret[None], method.codes.codes])

    def fitting(guess: Codes, codes: Codes) -> NDArray[np.bool_]:
        clues = game.rule.numbers(guess, codes)
        return np.asarray(clues == clues[0])

    for start in range(0, len(guesses), abs(taste)):
        tried = [(guess, fitting(guess, left)) for guess in guesses[start : start + abs(taste)]]
        may_end = len(chosen) + 1 >= method.fewest_rows
        for guess, fits in sorted(tried, key=lambda pair: taste * np.count_nonzero(pair[1])):
            if not fits.all() and (may_end or np.count_nonzero(fits[1:]) > 1):
                chosen, left = [*chosen, guess], left.compress(fits, axis=0)
                break
        if len(left[1:]) == 1:
            break
    else:
        return None
    rows = {game.alphabet.decode(g): as_set(fitting(g, everything)[1:]) for g in chosen}
    for name in list(rows):
        others = [rows[other] for other in rows if other != name]
        if others and reduce(and_, others).bit_count() == 1:
            del rows[name]
    answer = game.alphabet.decode(secret)
    moves = [Move(name, game.clue_for(name, answer)) for name in rows]
    fair = method.fewest_rows <= len(rows) <= _MOST_ROWS
    if not fair or any(game.wins(move.clue) for move in moves):
        return None
    return Clued(answer, moves, list(rows.values()))
