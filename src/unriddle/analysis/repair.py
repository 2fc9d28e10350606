"""What to do when no secret fits: the smallest changes to the moves, and words off the list."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import inf
from typing import Any

import numpy as np

from unriddle.model import Board, Clue, CodeSpace, Count, Game, Listing, Move, Numbers, Rule
from unriddle.search.parts import SAMPLE
from unriddle.util.limits import MAX_MOVES
from unriddle.util.text import counted, listed, some

_OFFERED = 5
_TYPOS = 2
_EXAMPLES = 3
_UNLISTED = 100
# In a game too large to list: the most rows to doubt and to sample, and clues to count.
_ROWS_DOUBTED = 8
_ROWS_SAMPLED = 3
_CLUES_COUNTED = 48
# Where several rows must change: the most clues to weigh, over all rows and secrets.
_JOINT_CLUES = 60_000


@dataclass(frozen=True)
class Change:
    # From 1.
    row: int
    clue: str
    # The guess that was meant, if that is what changes.
    guess: str | None = None
    # From 1, where there are several.
    board: int | None = None


@dataclass(frozen=True)
class Repair:
    changes: list[Change]
    # None where the secrets that it leaves could not be counted.
    remaining: int | None
    # The likeliest of those secrets.
    examples: list[str]
    text: str
    # The end of the text, for where the changes are drawn.
    outcome: str

    @property
    def unspoiled(self) -> str:
        """The text without its examples."""
        return self.text.removesuffix(f": {some(self.examples, self.remaining)}")

    @property
    def of_guess(self) -> bool:
        return self.changes[0].guess is not None


@dataclass(frozen=True)
class Diagnosis:
    # Likeliest first.
    offered: list[Repair]
    # Guessable words outside the answers that fit the clues as they are.
    unlisted: list[str]
    # What was checked, where that is less than everything.
    checked: str | None
    # What the clues show of a word that the list may lack; None if they contradict each other.
    known: str | None
    # The rows to check first. While the list may be at fault, only a guess that is no word.
    suspects: list[int]
    # Says so if the game was won by the rule of a variant. Nothing then needs repair.
    reordered: str | None = None
    # From 1, where there are several.
    board: int | None = None

    def as_dict(self) -> dict[str, Any]:
        """The keys that a contradiction adds to the JSON of `solve`."""
        kinds: dict[str, list[object]] = {"repairs": [], "joint_repairs": [], "guess_repairs": []}
        for repair in self.offered:
            changes = [{k: v for k, v in vars(c).items() if v is not None} for c in repair.changes]
            leaves = {"remaining": repair.remaining, "candidates": repair.examples}
            if len(changes) == 1:
                kinds["guess_repairs" if repair.of_guess else "repairs"].append(changes[0] | leaves)
            else:
                kinds["joint_repairs"].append({"changes": changes} | leaves)
        facts = {"unlisted": self.unlisted, "checked": self.checked, "known": self.known}
        return {**facts, "reordered": self.reordered, **kinds}


@dataclass(frozen=True)
class _Found:
    clues: dict[int, Clue]
    cost: int
    # The summed weight of the secrets left: the more there is, the likelier the true clue.
    weight: int
    # The guess that was meant, in the one row of `clues`.
    guess: str | None = None


def diagnose(board: Board) -> Diagnosis:
    """For a position that no secret fits."""
    if reordered := variant_win_explained(board):
        return Diagnosis([], [], None, None, [], reordered)
    listing = board.game.secrets.listed()
    found, checked = _search_bounded(board) if listing is None else _search(board, listing)
    found.sort(key=lambda one: (one.cost, -one.weight))
    joint = [one for one in found if len(one.clues) > 1][:_OFFERED]
    single = [one for one in found if len(one.clues) == 1 and not one.guess][:_OFFERED]
    single = [one for one in single if one.cost <= single[0].cost + 1]
    typos = [one for one in found if one.guess and one.cost <= found[0].cost + 1][:_TYPOS]
    offered = [_repair(board, one) for one in found if one in joint + single + typos]
    unlisted = list(islice(board.widened.candidates, _UNLISTED))
    known, suspects = known_of_missing(board), []
    for change in offered[0].changes if offered else ():
        if known is None or board.moves[change.row - 1].guess not in board.game.guesses:
            suspects.append(change.row)
    return Diagnosis(offered, unlisted, checked, known, suspects)


def variant_win_explained(board: Board) -> str | None:
    """Return the explanation of a win that this game does not allow, but a variant of it does."""
    win = board.game.variant_win(board.moves)
    if win is None:
        return None
    return (
        f"The clues fit {listed(win.secrets, 'or')}, so {board.moves[-1].guess} won as {win.kind}. "
        f"To play by that rule, {win.remedy}."
    )


def known_of_missing(board: Board) -> str | None:
    """What the clues show, if they fit each other in a game of words, which no list has all of."""
    game = board.game
    return game.rule.known(board.moves) if game.alphabet.words else None


def _cost(board: Board, row: int, clue: Clue) -> int:
    """Spoiling a row at all counts as one slip more, and mistaking a win as two more."""
    game, typed = board.game, board.moves[row].clue
    won = game.wins(clue) or game.wins(typed)
    return 0 if clue == typed else 1 + game.rule.slips(typed, clue) + 2 * won


def _search(board: Board, secrets: Listing) -> tuple[list[_Found], str | None]:
    game, moves = board.game, board.moves
    wrong_rows = np.zeros(len(secrets), np.uint8)
    for guess, clue in moves:
        wrong_rows += _numbers(game, guess, secrets) != game.rule.number(clue)
    near = secrets.take(wrong_rows == 1)
    found = [one for row in range(len(moves)) for one in _row_changes(board, row, near)]
    cheapest = min((one.cost for one in found), default=inf)
    found += [one for row in range(len(moves)) for one in _guess_changes(board, row, near)]
    # Each changed row costs at least 2, so only these secrets could do better.
    hopeful = np.flatnonzero((wrong_rows > 1) & (wrong_rows < cheapest / 2))
    if not len(hopeful):
        return found, None
    nearest = hopeful[np.argsort(wrong_rows[hopeful], kind="stable")[: _JOINT_CLUES // len(moves)]]
    joint = _joint_changes(board, secrets.take(np.sort(nearest)))
    checked = (
        f"Checked every change to one row, and changes to several for the {len(nearest):,} "
        f"{game.wording.code}s that fit the most rows."
    )
    found += [one for one in joint if one.cost < cheapest]
    return found, checked if len(nearest) < len(hopeful) else None


def _row_changes(board: Board, row: int, secrets: Listing) -> Iterator[_Found]:
    """Each other clue that these secrets give in this row."""
    game = board.game
    given = _numbers(game, board.moves[row].guess, secrets)
    numbers, parts = np.unique(given, return_inverse=True)
    weights = np.bincount(parts, secrets.weights, len(numbers))
    for number, weight in zip(numbers.tolist(), weights.tolist(), strict=True):
        clue = game.rule.numbered(number)
        if cost := _cost(board, row, clue):
            yield _Found({row: clue}, cost, int(weight))


def _guess_changes(board: Board, row: int, secrets: Listing) -> Iterator[_Found]:
    """Each guess one slip away that would have earned this row's clue from some of the secrets."""
    game, (typed, clue) = board.game, board.moves[row]
    secrets = secrets.take(_numbers(game, typed, secrets) != game.rule.number(clue))
    # A slip of the finger seldom makes another word.
    cost = 3 if typed in game.guesses else 1
    for guess in game.near_guesses(typed) if len(secrets) else ():
        if len(left := secrets.take(_numbers(game, guess, secrets) == game.rule.number(clue))):
            yield _Found({row: clue}, cost, left.weight, guess)


def _joint_changes(board: Board, secrets: Listing) -> list[_Found]:
    """The cheapest ways to make one of these secrets fit, however many rows they touch."""
    game = board.game
    costs = np.zeros(len(secrets), np.int64)
    for row, (guess, _) in enumerate(board.moves):
        numbers, parts = np.unique(_numbers(game, guess, secrets), return_inverse=True)
        clues = map(game.rule.numbered, numbers.tolist())
        costs += np.array([_cost(board, row, clue) for clue in clues])[parts]
    cheapest = secrets.take(costs == costs.min())
    columns = [_numbers(game, guess, cheapest).tolist() for guess, _ in board.moves]
    weights: dict[tuple[int, ...], int] = defaultdict(int)
    for at, true_clues in enumerate(zip(*columns, strict=True)):
        weights[true_clues] += 1 if cheapest.weights is None else int(cheapest.weights[at])
    found = []
    for true_clues in sorted(weights, key=lambda key: -weights[key])[:_OFFERED]:
        clues = map(game.rule.numbered, true_clues)
        changed = {row: clue for row, clue in enumerate(clues) if clue != board.moves[row].clue}
        found.append(_Found(changed, int(costs.min()), weights[true_clues]))
    return found


def _search_bounded(board: Board) -> tuple[list[_Found], str]:
    """Doubts one row at a time, from the first that leaves nothing back towards the start."""
    game, moves = board.game, board.moves
    rows = range(len(moves))
    left = (Board(game, moves[: row + 1]).candidates.rough_count() for row in rows)
    breaking = next((row for row, count in enumerate(left) if count == Count(0)), rows[-1])
    found: list[_Found] = []
    wholly: list[int] = []
    partly: dict[int, CodeSpace] = {}
    budget = _CLUES_COUNTED
    # Each count costs more the more moves there are.
    for row in rows[breaking::-1][: min(_ROWS_DOUBTED, MAX_MOVES // len(moves))]:
        others = Board(game, moves[:row] + moves[row + 1 :]).candidates
        if others.rough_count().exact and (listing := others.listed()) is not None:
            found += _row_changes(board, row, listing)
            wholly.append(row)
        elif len(clues := _one_slip(game.rule, moves[row].clue)) <= budget:
            budget -= len(clues)
            found += _counted_changes(board, row, others, clues)
            partly[row] = others
    tried = [f"every other clue for {_rows(wholly)}"] if wholly else []
    tried += [f"every single slip in {_rows(partly)}"] if partly else []
    if partly and not found:
        sampled = list(partly)[:_ROWS_SAMPLED]
        for row in sampled:
            drawn = Listing(game.alphabet, partly[row].sample(SAMPLE, board.seed))
            found += _row_changes(board, row, drawn)
        tried.append(f"the clues that a sample gives in {_rows(sampled)}")
    return found, (
        f"This game is too large to list. Checked, one row at a time: "
        f"{'; '.join(tried) or 'nothing'}. Nothing fits from row {breaking + 1} on."
    )


def _counted_changes(
    board: Board, row: int, others: CodeSpace, clues: Sequence[Clue]
) -> Iterator[_Found]:
    for clue in clues:
        left = others.narrow(board.game.rule, Move(board.moves[row].guess, clue))
        size = left.rough_count().size
        if size:
            yield _Found({row: clue}, _cost(board, row, clue), size)


def _one_slip(rule: Rule, typed: Clue) -> list[Clue]:
    return [clue for clue in rule.near(typed) if rule.slips(typed, clue) == 1]


def _repair(board: Board, found: _Found) -> Repair:
    game = board.game
    say, shown = game.rule.say, game.alphabet.shown
    moves = list(board.moves)
    for row, clue in found.clues.items():
        moves[row] = Move(found.guess or moves[row].guess, clue)
    left = Board(game, tuple(moves)).candidates
    count = left.count()
    if (listing := left.listed()) is None:
        drawn = left.sample(_EXAMPLES, board.seed)
        examples = sorted({game.alphabet.decode(code) for code in drawn})
    else:
        examples = [listing[index] for index in listing.likeliest(_EXAMPLES)]
    remaining = count.size if count.exact else None
    changes = " and ".join(
        f"row {row + 1} with the guess {shown(found.guess)} instead of {shown(typed.guess)}"
        if found.guess
        else f"row {row + 1} ({shown(typed.guess)}) as {say(clue)} instead of {say(typed.clue)}"
        for row, clue in found.clues.items()
        for typed in [board.moves[row]]
    )
    noun = game.wording.code
    leaves = counted(count.size, noun) if count.exact else f"{count} {noun}s"
    outcome = f"leaves {leaves}" + f": {some(examples, remaining)}" * bool(examples)
    rows = [Change(row + 1, str(clue), found.guess) for row, clue in found.clues.items()]
    return Repair(rows, remaining, examples, f"R{changes[1:]} {outcome}", outcome)


def _numbers(game: Game, guess: str, secrets: Listing) -> Numbers:
    return game.rule.numbers(game.alphabet.encode(guess), secrets.codes)


def _rows(rows: Collection[int]) -> str:
    return f"row{'s' * (len(rows) > 1)} " + ", ".join(str(row + 1) for row in sorted(rows))
