"""Searches for deduction puzzles: a few guesses with their clues, which only one secret fits.

A *row* is one guess with its clue, and a *code* is anything that could be the secret, such as a
word or some pegs. Each attempt draws a secret and some guesses at random, adds rows until one code
is left, and drops any row that is not needed. A method from `methods` then solves the puzzle as a
pupil would, which gives its explanation and its grade.

A *clue* is the game's feedback on a guess. `Codes` are arrays of symbol numbers, with one code in
each row. Of a method's lists, `codes` has every answer that a pupil might give, `printable` those
that may be a puzzle's secret, and `guesses` those that may be a row's guess. A *bit set* is a whole
number with one bit for each of `codes`.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import count
from math import isqrt
from operator import and_

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Codes, Game, Move, Position
from unriddle.util.errors import BadOption, TooLarge
from unriddle.util.limits import MAX_LISTED
from unriddle.util.seeded_random import random_integers, stable_hash
from unriddle.util.text import pluralize
from unriddle.worksheets.logic import as_bitset
from unriddle.worksheets.methods import DeductionPuzzle, Draft, SolvingMethod, methods_for
from unriddle.worksheets.selection import SheetRequest, select_puzzles

_MAX_ROWS = 7
# An attempt draws so many guesses, and picks its rows from among them.
_GUESSES_PER_ATTEMPT = 40
# Attempts take these in turn, to vary the puzzles. With n, each row is picked from a batch of n
# guesses, as the one that leaves the fewest codes. With -n it is the one that leaves the most,
# which makes a longer puzzle.
_ROW_POLICIES = 1, 2, 3, 4, 6, -2, -4

# A search stops when its budget is spent. Work is counted in comparisons of two small sets of
# codes, and larger sets cost in proportion.
_BASE_BUDGET = 6_000_000
_BUDGET_PER_PUZZLE = 1_500_000
_CODES_IN_SMALL_SET = 10_000
_ATTEMPT_COST = 4000


def find_deduction_puzzles(game: Game, request: SheetRequest) -> list[DeductionPuzzle]:
    """Return the puzzles for a sheet, or raise an error if the game cannot give enough of them."""
    _ = Position.start(game).board  # This refuses a game with several secrets, like Quordle.
    if game.needs_seed or game.adversary:
        raise BadOption(
            "a worksheet needs a fixed secret and true clues, with no adversary, no given row and "
            "no matter of chance"
        )
    if game.mode != "normal":
        raise BadOption(f"a puzzle's rows have no order for {game.mode} mode; use normal mode")
    secrets = game.secrets.to_listing()
    if secrets is None:
        raise TooLarge(
            f"a worksheet needs every secret listed, and this game's are over the limit of "
            f"{MAX_LISTED:,}; use a shorter length, or a smaller game"
        )
    searches = (_search(method, request) for method in methods_for(game, secrets))
    return select_puzzles(request, searches, _advice_if_too_few(game))


def _advice_if_too_few(game: Game) -> str:
    """Return what to suggest if too few puzzles are found, such as "more words of 5 letters"."""
    if not game.own_lists:  # The words are built in, so the teacher cannot add any.
        return "other options for the game"
    advice = f"more {game.wording.code}s"
    if game.alphabet.is_words:
        advice += f" of {pluralize(game.length, game.wording.symbol)}"
    return advice


def _search(method: SolvingMethod, request: SheetRequest) -> Iterator[DeductionPuzzle]:
    """Yield puzzles that the method can solve, from seeded attempts, until the budget is spent."""
    if len(method.printable) <= method.min_rows:
        return
    budget = _BASE_BUDGET + _BUDGET_PER_PUZZLE * request.count
    set_size_factor = 1 + len(method.codes) // _CODES_IN_SMALL_SET
    # `scoring_cost` is the work of one clue, where native code's is 1. A user's clue function costs
    # far more, but each pair is scored only once, hence the square root.
    attempt_cost = _ATTEMPT_COST * isqrt(method.game.rule.scoring_cost)
    for attempt in count():
        if (attempt * attempt_cost + method.work) * set_size_factor > budget:
            return
        seed = stable_hash(request.seed, attempt)
        secret = method.printable.codes[random_integers(1, len(method.printable), seed)[0]]
        # The first number from this seed has picked the secret.
        guess_indexes = random_integers(1 + _GUESSES_PER_ATTEMPT, len(method.guesses), seed)[1:]
        policy = _ROW_POLICIES[attempt % len(_ROW_POLICIES)]
        draft = _draft_puzzle(method, secret, method.guesses.codes[guess_indexes], policy)
        if draft and (puzzle := method.solve(draft, seed)):
            yield puzzle


def _draft_puzzle(
    method: SolvingMethod, secret: Codes, guesses: Codes, policy: int
) -> Draft | None:
    """Return some of the guesses as rows that leave only the secret, with none to spare.

    Return None if they leave several codes, if there are too few or too many, or if one wins.
    `secret` has the shape (length,) and `guesses` has (count, length).
    """
    game = method.game
    # With the secret put in front, one call scores a guess against it and against every code.
    secret_and_codes = np.concatenate([secret[None], method.codes.codes])
    chosen = _choose_guesses(method, secret_and_codes, guesses, policy)
    if chosen is None:
        return None

    fitting_by_guess = {
        game.alphabet.decode(guess): as_bitset(_same_clue(game, guess, secret_and_codes)[1:])
        for guess in chosen
    }
    _drop_spare_rows(fitting_by_guess)
    answer = game.alphabet.decode(secret)
    moves = [Move(guess, game.clue_for(guess, answer)) for guess in fitting_by_guess]
    if not method.min_rows <= len(moves) <= _MAX_ROWS:
        return None
    if any(game.is_win(move.clue) for move in moves):
        return None
    return Draft(answer, moves, list(fitting_by_guess.values()))


def _choose_guesses(
    method: SolvingMethod, secret_and_codes: Codes, guesses: Codes, policy: int
) -> list[Codes] | None:
    """Take at most one guess from each batch until one code is left; None if they run out first.

    A guess must rule out some code, and may not leave just one before there are `min_rows` rows.
    """
    chosen: list[Codes] = []
    remaining = secret_and_codes  # The extra copy of the secret always stays in front.
    batch_size = abs(policy)
    for start in range(0, len(guesses), batch_size):
        batch = guesses[start : start + batch_size]
        scored = [(guess, _same_clue(method.game, guess, remaining)) for guess in batch]
        scored.sort(key=lambda pair: policy * np.count_nonzero(pair[1]))
        may_be_last = len(chosen) + 1 >= method.min_rows
        for guess, fits in scored:
            rules_out_some = not fits.all()
            if rules_out_some and (may_be_last or np.count_nonzero(fits[1:]) > 1):
                chosen.append(guess)
                remaining = remaining.compress(fits, axis=0)
                break
        if len(remaining[1:]) == 1:
            return chosen
    return None


def _same_clue(game: Game, guess: Codes, codes: Codes) -> NDArray[np.bool_]:
    """Return, for each code, whether it gives the guess the same clue as the first code does."""
    clues = game.rule.score_many(guess, codes)
    return np.asarray(clues == clues[0])


def _drop_spare_rows(fitting_by_guess: dict[str, int]) -> None:
    """Delete, in order, each row without which only one code still fits. Values are bit sets."""
    for guess in list(fitting_by_guess):
        others = [fitting for other, fitting in fitting_by_guess.items() if other != guess]
        if others and reduce(and_, others).bit_count() == 1:
            del fitting_by_guess[guess]
