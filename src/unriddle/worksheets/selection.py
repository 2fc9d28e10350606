"""What a teacher asks for, and how a worksheet's puzzles are picked from those that are found.

A search yields puzzles of whatever grade it happens on. `select_puzzles` reads it until it has
enough of each grade, and then picks those with short explanations and few repeated words.

A *grade* is a level of difficulty. The puzzles are alphametic sums, or sets of guesses with their
feedback from a game such as Wordle.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import SystemRandom
from typing import Protocol, TypeVar

from unriddle.alphametics.explanation.grading import MAX_CASES_BY_GRADE
from unriddle.util.errors import Impossible, check_choice, check_number
from unriddle.util.limits import MAX_WORKSHEET_PUZZLES
from unriddle.util.text import join_words, pluralize

# "easy", "medium" and "hard". A sum can be harder still, but is then never put on a sheet.
GRADES = tuple(MAX_CASES_BY_GRADE)
DEFAULT_COUNT = 6

# JavaScript, and so the web page, can hold no larger whole number.
_MAX_SEED = 2**53 - 1
# A seed that is picked for the user is below this, so that it is easy to copy from paper.
_PICKED_SEED_LIMIT = 10**6
# Once a search has yielded this many puzzles for each one wanted, a grade that is still short is
# too rare to wait for, and other grades take its place in a mixed sheet.
_FOUND_PER_WANTED = 15
# A word that a sheet has used once is as unwelcome as so many more steps of explanation.
_REPEATED_WORD_COST = 10


@dataclass(frozen=True)
class SheetRequest:
    """How many puzzles a teacher wants, how hard, and the seed that decides which they are."""

    count: int
    grade: str | None  # None for a mix.
    seed: int

    @classmethod
    def checked(cls, count: int, grade: str | None, seed: int | None) -> "SheetRequest":
        """Return a request from a user's options, with a random seed if none is given."""
        if grade is not None:
            check_choice("the grade", grade, GRADES)
        if seed is None:
            seed = SystemRandom().randrange(_PICKED_SEED_LIMIT)
        count = check_number("the count", count, 1, MAX_WORKSHEET_PUZZLES)
        seed = check_number("the seed", seed, 0, _MAX_SEED)
        return cls(count, grade, seed)

    @property
    def grades(self) -> Sequence[str]:
        """The grades that the sheet may have."""
        return [self.grade] if self.grade else GRADES


class GradedPuzzle(Protocol):
    """What the selection needs to know of a puzzle, of either kind."""

    @property
    def grade(self) -> str: ...

    @property
    def answer(self) -> str:
        """A text that no two puzzles of a sheet may share."""

    @property
    def words(self) -> Sequence[str]:
        """The words that it uses, which a sheet should not keep repeating."""

    @property
    def effort(self) -> int:
        """How many steps its explanation takes, or 0 if its grade says enough about that."""


PuzzleT = TypeVar("PuzzleT", bound=GradedPuzzle)


def select_puzzles(
    request: SheetRequest,
    searches: Iterable[Iterable[PuzzleT]],
    advice: str,
    choices_per_puzzle: int = 1,
) -> list[PuzzleT]:
    """Return the puzzles for a sheet, easiest first.

    A later search is begun only if those before it found too few. It tries to collect
    `choices_per_puzzle` for each one wanted, to have some to choose from. If all the searches find
    too few, it raises Impossible, with `advice` as the last of the things to try.
    """
    wanted_grades = list(islice(cycle(request.grades), request.count))
    enough_by_grade = Counter(wanted_grades * choices_per_puzzle)
    found: dict[tuple[str, str], PuzzleT] = {}  # The first with each answer and grade.
    found_by_grade = Counter[str]()
    usable_answers = set[str]()
    for search in searches:
        for index, puzzle in enumerate(search):
            key = puzzle.answer, puzzle.grade
            if key not in found:
                found[key] = puzzle
                found_by_grade[puzzle.grade] += 1
            if puzzle.grade in request.grades:
                usable_answers.add(puzzle.answer)
            has_full_mix = found_by_grade >= enough_by_grade
            out_of_patience = index >= _FOUND_PER_WANTED * request.count
            if len(usable_answers) >= request.count and (has_full_mix or out_of_patience):
                break

        if len(usable_answers) >= request.count:
            usable = [puzzle for puzzle in found.values() if puzzle.grade in request.grades]
            rarest_first = sorted(wanted_grades, key=found_by_grade.__getitem__)
            picked = _pick_varied(usable, rarest_first)
            return sorted(picked, key=lambda puzzle: GRADES.index(puzzle.grade))
    raise _too_few(request, len(usable_answers), found_by_grade, advice)


def _pick_varied(puzzles: list[PuzzleT], grades: list[str]) -> list[PuzzleT]:
    """Pick greedily a puzzle for each of the grades, or of another grade where one has run out."""
    word_uses = Counter[str]()

    def cost(puzzle: PuzzleT) -> int:
        repetition = sum(word_uses[word] ** 2 for word in puzzle.words)
        return puzzle.effort + _REPEATED_WORD_COST * repetition

    picked = []
    for grade in grades:
        of_grade = [puzzle for puzzle in puzzles if puzzle.grade == grade]
        best = min(of_grade or puzzles, key=cost)
        picked.append(best)
        word_uses.update(best.words)
        puzzles = [puzzle for puzzle in puzzles if puzzle.answer != best.answer]
    return picked


def _too_few(
    request: SheetRequest, usable_count: int, found_by_grade: Counter[str], advice: str
) -> Impossible:
    """Return the error that says what was found, and what the teacher could try."""
    noun = f"{request.grade} puzzle" if request.grade else "puzzle"
    message = f"found {pluralize(usable_count, noun)} of the {request.count} wanted"
    of_other_grades = [
        f"{found_by_grade[grade]:,} {grade}"
        for grade in GRADES
        if found_by_grade[grade] and grade not in request.grades
    ]
    remedies = []
    if usable_count:
        remedies.append("a lower count")
    if of_other_grades:
        message += f", besides {join_words(of_other_grades)}"
        remedies.append("another grade")
    remedies.append(advice)
    return Impossible(f"{message}; try {join_words(remedies, 'or')}")
