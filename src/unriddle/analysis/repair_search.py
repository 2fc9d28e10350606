"""Searching for the typing mistakes that would explain why no secret fits a board's clues.

A user copies each *row* (a guess and its clue) from a game played elsewhere, and may get one wrong.
A *correction* changes the clues of some rows, or one guess, so that some secret fits again.
`analysis.repair` chooses among the corrections found here, and puts them into words.

Each correction has a cost, and the cheapest is the likeliest. A *slip* is one small mistake in a
clue, such as one wrong tile or two neighbours swapped. Typing GY--- for YG--- spoils one row with
one slip, so correcting it costs 2. In general:

    cost = rows changed + slips + 2 for each clue that becomes a win or ceases to be one

Rows count from 0 here, except in text for the user.

A `CodeSpace` is a set of secrets. Its `rough_count` is a quick `Count` that may be an estimate, and
`Count(0)` is an exact zero. `to_listing` gives the set as a `Listing`, or None if it is too large.
That is an array of secrets, whose `weights` are None if all are equally likely.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from math import inf

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Board, Clue, ClueNumbers, CodeSpace, Count, Game, Listing, Move, Rule
from unriddle.search.parts import CandidateSample
from unriddle.util.limits import MAX_MOVES

# The most corrections of several rows at once that a search returns.
MAX_JOINT_CORRECTIONS = 5

_ROW_COST = 1
_MISTAKEN_WIN_COST = 2
# Changing a row takes at least one slip.
_LEAST_COST_PER_ROW = _ROW_COST + 1
# The cost of changing a guess, by whether the one that was typed is on the game's list. A slip of
# the finger seldom makes another listed word, so a listed guess is less suspect.
_UNLISTED_GUESS_COST = 1
_LISTED_GUESS_COST = 3
# Weights are rounded to this many places, so that floating-point noise does not break their ties.
_WEIGHT_DECIMALS = 3

# The most clues (rows times secrets) to examine when looking for corrections of several rows.
_MAX_JOINT_CLUES = 60_000
# In a game too large to list: the most rows to check, the most rows to draw a sample of secrets
# for, and the most clues to count the secrets of.
_MAX_ROWS_CHECKED = 8
_MAX_ROWS_SAMPLED = 3
_MAX_CLUES_COUNTED = 48


@dataclass(frozen=True)
class Correction:
    """A change to the moves after which at least one secret fits."""

    # The true clue of each row that changes.
    clues: dict[int, Clue]
    cost: int
    # The secrets that then fit, each counted by how likely it is, or as 1 if all are equally so.
    # The more there is, the likelier the change.
    weight: float
    # If a guess was mistyped, the one that was meant. `clues` then has that row's clue, unchanged.
    guess: str | None = None


def find_corrections(board: Board) -> tuple[list[Correction], str | None]:
    """Return corrections for a board that no secret fits, and a sentence on what was checked.

    The corrections are not sorted. The sentence is None if the search was complete.
    """
    secrets = board.game.secrets.to_listing()
    if secrets is None:
        return _search_large_game(board)
    return _search_listed_game(board, secrets)


def _clue_change_cost(board: Board, row: int, true_clue: Clue) -> int:
    """Return the cost of replacing a row's clue, which is 0 if it stays the same."""
    game = board.game
    typed_clue = board.moves[row].clue
    if true_clue == typed_clue:
        return 0
    cost = _ROW_COST + game.rule.count_slips(typed_clue, true_clue)
    if game.is_win(true_clue) or game.is_win(typed_clue):
        cost += _MISTAKEN_WIN_COST
    return cost


def _search_listed_game(board: Board, secrets: Listing) -> tuple[list[Correction], str | None]:
    """Find every correction of one row, and any of several rows that are cheaper."""
    game, moves = board.game, board.moves
    # For each secret, count the rows whose clue it would not have given.
    wrong_rows = np.zeros(len(secrets), np.uint8)
    for move in moves:
        wrong_rows += ~_fit(game, move, secrets)

    one_row_off = secrets.take(wrong_rows == 1)
    corrections: list[Correction] = []
    for row in range(len(moves)):
        corrections += _clue_corrections(board, row, one_row_off)
    cost_to_beat = min((correction.cost for correction in corrections), default=inf)
    for row in range(len(moves)):
        corrections += _guess_corrections(board, row, one_row_off)

    # Only these secrets are wrong in few enough rows to give a cheaper correction.
    contenders = np.flatnonzero(
        (wrong_rows > 1) & (wrong_rows < cost_to_beat / _LEAST_COST_PER_ROW)
    )
    if not len(contenders):
        return corrections, None
    nearest_first = contenders[np.argsort(wrong_rows[contenders], kind="stable")]
    examined = nearest_first[: _MAX_JOINT_CLUES // len(moves)]
    joint = _joint_corrections(board, secrets.take(np.sort(examined)))
    corrections += [correction for correction in joint if correction.cost < cost_to_beat]
    if len(examined) == len(contenders):
        return corrections, None
    return corrections, (
        f"Checked every change to one row, and changes to several for the {len(examined):,} "
        f"{game.wording.code}s that fit the most rows."
    )


def _clue_corrections(board: Board, row: int, secrets: Listing) -> Iterator[Correction]:
    """Yield a correction for each clue, other than the typed one, that these secrets give in a row.

    The caller ensures that any of them which does not fit this row fits all the other rows.
    """
    move = board.moves[row]
    secrets = secrets.take(~_fit(board.game, move, secrets))
    parts = CandidateSample(board, secrets.codes, secrets.weights, sampled=False).split(move.guess)
    encode, total_weight = board.game.rule.encode_clue, secrets.total_weight
    for part in sorted(parts.parts, key=lambda part: encode(part.clue)):
        weight = round(part.chance * total_weight, _WEIGHT_DECIMALS)
        yield Correction({row: part.clue}, _clue_change_cost(board, row, part.clue), weight)


def _guess_corrections(board: Board, row: int, secrets: Listing) -> Iterator[Correction]:
    """Yield each guess, one slip from a row's own, that would have earned the row's clue.

    Each of `secrets` must be wrong in exactly one row. Only those wrong in this row are used.
    """
    game = board.game
    typed_guess, clue = board.moves[row]
    secrets = secrets.take(~_fit(game, board.moves[row], secrets))
    if not len(secrets):
        return
    cost = _LISTED_GUESS_COST if typed_guess in game.guesses else _UNLISTED_GUESS_COST
    for guess in game.near_guesses(typed_guess):
        chances = game.rule.chances(Move(guess, clue), secrets.codes).astype(float)
        if chances.any():
            weight = chances.sum() if secrets.weights is None else chances @ secrets.weights
            yield Correction({row: clue}, cost, round(float(weight), _WEIGHT_DECIMALS), guess)


def _joint_corrections(board: Board, secrets: Listing) -> list[Correction]:
    """Return the cheapest ways to make one of these secrets fit, however many rows they change."""
    game = board.game
    # For each secret, add up the cost of changing every row to the clue that it would give.
    costs = np.zeros(len(secrets), np.int64)
    rows = range(len(board.moves))
    for row in rows:
        clue_numbers = _nearest_clues(board, row, secrets)
        distinct_numbers, group_of_secret = np.unique(clue_numbers, return_inverse=True)
        distinct_clues = map(game.rule.decode_clue, distinct_numbers.tolist())
        group_costs = np.array([_clue_change_cost(board, row, clue) for clue in distinct_clues])
        costs += group_costs[group_of_secret]
    least_cost = int(costs.min())
    cheapest = secrets.take(costs == least_cost)

    # Secrets that give the same clue in every row call for the same correction.
    numbers_by_row = [_nearest_clues(board, row, cheapest).tolist() for row in rows]
    weights: dict[tuple[int, ...], int] = defaultdict(int)
    for index, true_numbers in enumerate(zip(*numbers_by_row, strict=True)):
        weights[true_numbers] += 1 if cheapest.weights is None else int(cheapest.weights[index])

    corrections = []
    heaviest_first = sorted(weights, key=lambda numbers: -weights[numbers])
    for true_numbers in heaviest_first[:MAX_JOINT_CORRECTIONS]:
        true_clues = map(game.rule.decode_clue, true_numbers)
        changed = {
            row: clue for row, clue in enumerate(true_clues) if clue != board.moves[row].clue
        }
        corrections.append(Correction(changed, least_cost, weights[true_numbers]))
    return corrections


def _search_large_game(board: Board) -> tuple[list[Correction], str]:
    """Find corrections of one clue, within a budget, in a game with too many secrets to list.

    Rows are checked one at a time, from the first that leaves no secret back towards the start.
    If the other rows leave few enough secrets to list, every clue is tried for the row. Otherwise
    only single slips are. If that finds nothing, samples of the secrets suggest further clues.
    """
    game, moves = board.game, board.moves
    first_impossible_row = _first_impossible_row(board)
    # Counting secrets costs more the more moves there are, so a long game checks fewer rows.
    max_rows = min(_MAX_ROWS_CHECKED, MAX_MOVES // len(moves))
    rows_to_check = range(first_impossible_row, -1, -1)[:max_rows]

    corrections: list[Correction] = []
    fully_checked: list[int] = []
    # For each row in which only single slips were tried, the secrets that fit the other rows.
    partly_checked: dict[int, CodeSpace] = {}
    clue_budget = _MAX_CLUES_COUNTED
    for row in rows_to_check:
        fit_other_rows = Board(game, moves[:row] + moves[row + 1 :]).candidates
        listing = fit_other_rows.to_listing() if fit_other_rows.rough_count().exact else None
        if listing is not None:
            corrections += _clue_corrections(board, row, listing)
            fully_checked.append(row)
            continue
        near_clues = _clues_one_slip_away(game.rule, moves[row].clue)
        if len(near_clues) <= clue_budget:
            clue_budget -= len(near_clues)
            corrections += _counted_corrections(board, row, fit_other_rows, near_clues)
            partly_checked[row] = fit_other_rows

    checks = []
    if fully_checked:
        checks.append(f"every other clue for {_name_rows(fully_checked)}")
    if partly_checked:
        checks.append(f"every single slip in {_name_rows(partly_checked)}")
    if partly_checked and not corrections:
        sampled_rows = list(partly_checked)[:_MAX_ROWS_SAMPLED]
        for row in sampled_rows:
            space = partly_checked[row]
            sample = Listing(game.alphabet, space.sample(space.sample_size, board.seed))
            corrections += _clue_corrections(board, row, sample)
        checks.append(f"the clues that a sample gives in {_name_rows(sampled_rows)}")
    return corrections, (
        f"This game is too large to list. Checked, one row at a time: "
        f"{'; '.join(checks) or 'nothing'}. Nothing fits from row {first_impossible_row + 1} on."
    )


def _first_impossible_row(board: Board) -> int:
    """Return the first row after which a quick count proves that nothing fits, or else the last."""
    for row in range(len(board.moves)):
        candidates = Board(board.game, board.moves[: row + 1]).candidates
        if candidates.rough_count() == Count(0):
            return row
    return len(board.moves) - 1


def _counted_corrections(
    board: Board, row: int, fit_other_rows: CodeSpace, clues: Sequence[Clue]
) -> Iterator[Correction]:
    """Try each of these clues in a row, and yield a correction for those that leave some secret."""
    guess = board.moves[row].guess
    for clue in clues:
        fitting = fit_other_rows.narrow(board.game.rule, Move(guess, clue))
        count = fitting.rough_count().size
        if count:
            yield Correction({row: clue}, _clue_change_cost(board, row, clue), count)


def _clues_one_slip_away(rule: Rule, typed_clue: Clue) -> list[Clue]:
    """Return the clues that a single slip would have turned into the typed one."""
    return [
        clue for clue in rule.nearby_clues(typed_clue) if rule.count_slips(typed_clue, clue) == 1
    ]


def _fit(game: Game, move: Move, secrets: Listing) -> NDArray[np.bool_]:
    """Return, for each secret, whether it could have given the move's guess the move's clue."""
    return game.rule.chances(move, secrets.codes).astype(bool)


def _nearest_clues(board: Board, row: int, secrets: Listing) -> ClueNumbers:
    """Return the clue that each secret gives in a row, encoded as an integer.

    Where a secret may give several by chance, this is the one that is nearest to the typed clue.
    """
    game, rule = board.game, board.game.rule
    true_clues = rule.score_many(game.alphabet.encode(board.moves[row].guess), secrets.codes)
    if not rule.by_chance:
        return true_clues
    shown, chances = rule.outcomes(true_clues)
    possible = chances > 0
    numbers, index_in_numbers = np.unique(shown[possible], return_inverse=True)
    clues = map(rule.decode_clue, numbers.tolist())
    costs = np.full(shown.shape, inf)
    costs[possible] = np.array([_clue_change_cost(board, row, clue) for clue in clues])[
        index_in_numbers
    ]
    return np.asarray(shown[np.arange(len(shown)), costs.argmin(axis=1)])


def _name_rows(rows: Collection[int]) -> str:
    """Return text such as "row 2" or "rows 1, 3", which counts from 1."""
    noun = "rows" if len(rows) > 1 else "row"
    numbers = ", ".join(str(row + 1) for row in sorted(rows))
    return f"{noun} {numbers}"
