"""Searches a list of words for the alphametics of a worksheet, such as SEND + MORE = MONEY.

Trying every set of words would take too long. So each word in turn is taken as the total, and is
tried with only a small *pool* of addends: the words that bring in the fewest new letters.

`compose` finds the sums of a pool that have exactly one solution, and grades their difficulty.
`select_puzzles` picks the sheet from those, and prefers a low `effort`: few steps of explanation.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb

from unriddle.alphametics import compose, explain
from unriddle.alphametics.composition.word_search import ComposedPuzzle
from unriddle.games.registry import game
from unriddle.util.seeded_random import random_permutation, stable_hash
from unriddle.util.text import is_right_to_left
from unriddle.worksheets.selection import SheetRequest, select_puzzles
from unriddle.worksheets.vocabulary import familiar_words

# There are ten digits, so a sum can have no more different letters.
_MAX_LETTERS = 10
# The lengths of the English words that are used if the teacher gives none.
_BUILT_IN_LENGTHS = 4, 5, 6
# The size of the pool for each number of addends. More addends are tried only if fewer fall short.
_POOL_SIZES = {2: 40, 3: 24, 4: 18, 5: 16}
# A longer list is sampled.
_MAX_WORDS = 2000
# So many sums are collected for each one printed, so that short explanations can be preferred.
_CHOICES_PER_PUZZLE = 4
# Longer explanations are all alike too long, so their steps need not be counted.
_MAX_STEPS_COUNTED = 100

# Work is counted in sets of addends that are tried.
_BASE_BUDGET = 400_000
_BUDGET_PER_PUZZLE = 100_000
_GRADING_COST = 200


@dataclass(frozen=True)
class WordSum:
    """An alphametic with its grade and only solution. It is a `selection.GradedPuzzle`."""

    puzzle: str  # Such as "SEND + MORE = MONEY".
    grade: str
    solution: dict[str, int]

    @property
    def answer(self) -> str:
        return self.puzzle

    @property
    def words(self) -> list[str]:
        return self.puzzle.split()[::2]  # Words and signs take turns.

    @cached_property
    def effort(self) -> int:
        return len(explain(self.puzzle, max_steps=_MAX_STEPS_COUNTED).steps)

    def as_dict(self) -> dict[str, object]:
        """Return the puzzle as `unriddle worksheet --json` prints it."""
        return {"puzzle": self.puzzle, "grade": self.grade}


def find_word_sums(request: SheetRequest, words: Sequence[str] | None = None) -> list[WordSum]:
    """Return the sums for a sheet, made from these words or else from familiar English ones."""
    # They are sorted before they are shuffled, so that the order of a file does not matter.
    if words is None:
        in_order = sorted(_built_in_words())
        advice = "another seed"
    else:
        in_order = sorted(words)
        advice = "more words, of like lengths and with many letters in common"
    indexes = random_permutation(len(in_order), request.seed)[:_MAX_WORDS]
    sample = [_left_to_right(in_order[index]) for index in indexes]
    searches = (_search(sample, addends, request) for addends in _POOL_SIZES)
    return select_puzzles(request, searches, advice, _CHOICES_PER_PUZZLE)


def _left_to_right(word: str) -> str:
    """Reverse a right-to-left word, such as a Hebrew one, since its digits run left to right."""
    return word[::-1] if is_right_to_left(word) else word


def _built_in_words() -> Iterator[str]:
    """Yield the familiar English words among those that Wordle picks its secrets from."""
    for length in _BUILT_IN_LENGTHS:
        secrets = game("wordle", length=length).host_secrets
        listing = secrets and secrets.to_listing()
        assert listing
        yield from familiar_words(listing)


def _search(words: list[str], addends: int, request: SheetRequest) -> Iterator[WordSum]:
    """Yield sums with so many addends, until there are no more or the budget is spent.

    The totals take turns at giving one sum each, so that no word crowds out the rest.
    """
    budget = _BASE_BUDGET + _BUDGET_PER_PUZZLE * request.count
    letters_of = {word: set(word) for word in words}

    def sums_that_make(total: str) -> Iterator[ComposedPuzzle]:
        nonlocal budget
        pool = _addend_pool(total, letters_of, words, request.seed)[: _POOL_SIZES[addends]]
        budget -= comb(len(pool), addends) + len(words)
        if len(pool) >= addends:
            yield from compose(pool, addends=addends, result=total, threads=1)

    queue = deque(map(sums_that_make, words))
    while queue and budget > 0:
        sums = queue.popleft()
        found = next(sums, None)
        if found is None:
            continue
        queue.append(sums)
        budget -= _GRADING_COST
        assert found.grade  # Only a product has none.
        yield WordSum(found.puzzle, found.grade, dict(found.solution))


def _addend_pool(
    total: str, letters_of: dict[str, set[str]], words: list[str], seed: int
) -> list[str]:
    """Return the words that could be addends of the total, those with the fewest new letters first.

    Shared letters are what leave a sum one solution, and give a pupil a way in. Ties are random.
    """
    total_letters = letters_of[total]
    possible = [
        word
        for word in words
        if word != total
        and len(word) <= len(total)
        and len(letters_of[word] | total_letters) <= _MAX_LETTERS
    ]
    in_random_order = [
        possible[index] for index in random_permutation(len(possible), stable_hash(seed, total))
    ]
    return sorted(in_random_order, key=lambda word: len(letters_of[word] - total_letters))
