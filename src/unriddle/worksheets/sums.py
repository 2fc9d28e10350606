"""Alphametics for a worksheet."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb

from unriddle.alphametics.composing import Composed, compose
from unriddle.alphametics.explaining import explain
from unriddle.games.registry import game
from unriddle.util.draws import seed_of, shuffled
from unriddle.util.text import is_right_to_left
from unriddle.worksheets.choosing import Order, choose
from unriddle.worksheets.vocabulary import familiar

_DIGITS = 10
_LENGTHS = 4, 5, 6
# For each number of addends: how many words are tried with one total.
_POOLS = {2: 40, 3: 24, 4: 18, 5: 16}
_MOST_WORDS = 2000
_CHOICES = 4
# Longer explanations are all alike too long.
_MOST_STEPS = 100
# Work counts the sets of addends that are tried. Grading a sum costs as much as many.
_WORK, _WORK_A_PUZZLE, _GRADING = 400_000, 100_000, 200


@dataclass(frozen=True)
class WordSum:
    puzzle: str
    grade: str
    solution: dict[str, int]

    @property
    def answer(self) -> str:
        return self.puzzle

    @property
    def words(self) -> list[str]:
        return self.puzzle.split()[::2]

    @cached_property
    def effort(self) -> int:
        return len(explain(self.puzzle, max_steps=_MOST_STEPS).steps)

    def as_dict(self) -> dict[str, object]:
        return {"puzzle": self.puzzle, "grade": self.grade}


def word_sums(order: Order, words: Sequence[str] | None = None) -> list[WordSum]:
    """From these words, or else from familiar English ones."""
    # Sorted, so that the order of a file does not matter.
    listed = sorted(_everyday() if words is None else words)
    drawn = [_as_written(listed[at]) for at in shuffled(len(listed), order.seed)[:_MOST_WORDS]]
    searches = (_search(drawn, addends, order) for addends in _POOLS)
    advice = "more words, of like lengths and with many letters in common"
    return choose(order, searches, "another seed" if words is None else advice, _CHOICES)


def _as_written(word: str) -> str:
    """Its letters from left to right, as digits run even where words do not."""
    return word[::-1] if is_right_to_left(word) else word


def _everyday() -> Iterator[str]:
    for length in _LENGTHS:
        hosted = game("wordle", length=length).hosted
        listing = hosted and hosted.listed()
        assert listing
        yield from familiar(listing)


def _search(words: list[str], addends: int, order: Order) -> Iterator[WordSum]:
    """The totals take turns, so that no word crowds out the rest."""
    work, letters = _WORK + _WORK_A_PUZZLE * order.count, {word: set(word) for word in words}

    def making(total: str) -> Iterator[Composed]:
        nonlocal work
        fitting = [
            word
            for word in words
            if word != total
            and len(word) <= len(total)
            and len(letters[word] | letters[total]) <= _DIGITS
        ]
        # Shared letters are what leave one solution, and give a way in.
        mixed = [fitting[at] for at in shuffled(len(fitting), seed_of(order.seed, total))]
        pool = sorted(mixed, key=lambda word: len(letters[word] - letters[total]))
        pool = pool[: _POOLS[addends]]
        work -= comb(len(pool), addends) + len(words)
        if len(pool) >= addends:
            yield from compose(pool, addends=addends, result=total, threads=1)

    turns = deque(map(making, words))
    while turns and work > 0:
        if found := next(turn := turns.popleft(), None):
            turns.append(turn)
            work -= _GRADING
            assert found.grade  # Only a product has none.
            yield WordSum(found.puzzle, found.grade, dict(found.solution))
