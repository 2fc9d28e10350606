"""Makes puzzles: every sum of words from a list that has exactly one solution."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from unriddle.alphametics.grading import Graders
from unriddle.alphametics.puzzle import require_within
from unriddle.alphametics.solving import Solution, solve
from unriddle.alphametics.typed import is_letter, one_case
from unriddle.core.errors import BadOption, Malformed, TooLarge, quoted
from unriddle.core.files import FilePath
from unriddle.core.limits import MAX_BASE, MAX_LENGTH, MAX_LETTERS
from unriddle.core.work import Progress, thread_count
from unriddle.kernels.alphametics import Vocabulary
from unriddle.reading.text import tidy

MAX_ADDENDS = 100
_BATCH = 256
_PROGRESS_STEPS = 1000


@dataclass(frozen=True)
class Composed:
    puzzle: str
    solution: Solution
    grade: str


def compose(
    words: FilePath | Iterable[str],
    *,
    addends: int = 2,
    result: str | None = None,
    base: int = 10,
    lone_zero: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Iterator[Composed]:
    """Every sum of different words that makes another word in exactly one way, graded.

    `words` is a path or the words themselves. `result`, if given, is the only total tried, and need
    not be among them. Puzzles come lazily, in the order of the list.
    """
    from unriddle.reading.wordlists import read_words  # It loads NumPy, which solving never needs.

    require_within("the base", base, 2, MAX_BASE)
    require_within("the number of addends", addends, 2, MAX_ADDENDS)
    workers = thread_count(threads)
    listed = [*read_words(words).words, *([] if result is None else [_checked(result)])]
    listed = _in_one_case(listed)
    totals = list(dict.fromkeys(listed if result is None else listed[-1:]))
    listed = list(dict.fromkeys(listed))
    place = {word: n for n, word in enumerate(listed)}
    if len(place) <= addends:
        raise BadOption(
            f"{addends} addends and a total need more than {len(place)} different words"
        )
    alphabet = {ord(letter): n for n, letter in enumerate(sorted(set().union(*place)))}
    if len(alphabet) > MAX_LETTERS:
        raise TooLarge(f"the words have over the limit of {MAX_LETTERS} different letters")
    by_length = sorted(place, key=len, reverse=True)
    number = {word: n for n, word in enumerate(by_length)}
    vocabulary = Vocabulary([word.translate(alphabet).encode("latin-1") for word in by_length])

    def report(done: int, share: float) -> None:
        if progress:
            progress(int((done + share) / len(totals) * _PROGRESS_STEPS), _PROGRESS_STEPS)

    def found(done: int, total: str, graders: Graders) -> Iterator[Composed]:
        # The search counts as the first half of the work on a total, and grading as the second.
        rows = vocabulary.sums(
            number[total], addends, base, lone_zero, workers, lambda share: report(done, share / 2)
        )
        sums = sorted(sorted(place[by_length[n]] for n in row) for row in rows)
        for start in range(0, len(sums), _BATCH):
            unique: dict[str, Solution] = {}
            for parts in sums[start : start + _BATCH]:
                text = f"{' + '.join(listed[n] for n in parts)} = {total}"
                # This also judges the sums that were too long for the native test.
                solutions = list(islice(solve(text, base=base, lone_zero=lone_zero), 2))
                if len(solutions) == 1:
                    unique[text] = solutions[0]
            yield from map(Composed, unique, unique.values(), graders.grades(list(unique)))
            report(done, (1 + start / len(sums)) / 2)
        report(done, 1)

    def every() -> Iterator[Composed]:
        with Graders(workers, base, lone_zero) as graders:
            for done, total in enumerate(totals):
                yield from found(done, total, graders)

    return every()


def _checked(result: object) -> str:
    word = tidy(result).strip() if isinstance(result, str) else ""
    if not word or not all(map(is_letter, word)):
        raise Malformed(f"the result must be one word, not {quoted(result)}")
    if len(word) > MAX_LENGTH:
        raise TooLarge(f"the result is over the limit of {MAX_LENGTH} letters")
    return word


def _in_one_case(words: list[str]) -> list[str]:
    table = one_case(set().union(*words))
    return [word.translate(table) for word in words]
