"""Makes puzzles: every sum of words from a list that has exactly one solution."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from unriddle.alphametics import grading
from unriddle.alphametics.solving import Solution, solve
from unriddle.alphametics.typed import one_case
from unriddle.kernels.alphametics import Vocabulary
from unriddle.util.errors import BadOption, Malformed, TooLarge, check_number, quoted
from unriddle.util.files import FilePath
from unriddle.util.limits import MAX_BASE, MAX_LENGTH, MAX_LETTERS
from unriddle.util.text import is_letter, tidy
from unriddle.util.work import Progress, thread_count

MAX_ADDENDS = 100
_FIRSTS_PER_THREAD = 8
_BATCH = 256
# About a second of grading, before which starting processes would not pay.
_GRADED_ALONE = 300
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
    not be among them. Puzzles come lazily, one total after another.
    """
    # Late, since solving never needs them.
    from unriddle.reading.columns import NONE, Columns
    from unriddle.reading.wordlists import Reading, read_words

    base = check_number("the base", base, 2, MAX_BASE)
    addends = check_number("the number of addends", addends, 2, MAX_ADDENDS)
    workers = thread_count(threads)
    read = read_words(words, how=Reading(columns=Columns(weight=NONE))).short()
    listed = _in_one_case([*read.words, *([] if result is None else [_checked(result)])])
    totals = list(dict.fromkeys(listed if result is None else listed[-1:]))
    place = {word: n for n, word in enumerate(dict.fromkeys(listed))}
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

    def candidates() -> Iterator[list[str]]:
        # A few first addends at a time, so that puzzles appear while a long search goes on.
        count = _FIRSTS_PER_THREAD * workers
        for done, total in enumerate(totals):
            start, firsts = 0, 1
            while start < firsts:
                job = number[total], addends, base, lone_zero, start, count, workers
                rows, firsts = vocabulary.sums(*job, partial(report, done))
                spelled = ([by_length[n] for n in row] for row in sorted(rows))
                sums = (sorted(parts, key=place.__getitem__) for parts in spelled)
                while texts := [f"{' + '.join(parts)} = {total}" for parts in islice(sums, _BATCH)]:
                    yield texts
                start += count
                report(done, min(1, start / max(1, firsts)))

    def graded() -> Iterator[Composed]:
        count = 0
        for texts in candidates():
            # This also judges the sums that were too long for the native test.
            found = {t: list(islice(solve(t, base=base, lone_zero=lone_zero), 2)) for t in texts}
            unique = [text for text in texts if len(found[text]) == 1]
            count += len(unique)
            grades = grading.grades(
                unique, base, lone_zero, workers if count > _GRADED_ALONE else 1
            )
            for text, grade in zip(unique, grades, strict=True):
                yield Composed(text, found[text][0], grade)

    return graded()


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
