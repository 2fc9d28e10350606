"""Puts the code of a class to the search for similar work."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from unriddle.classroom._exercises.exercise import Exercise
from unriddle.classroom._similarity import CodeFile, Match, Work, find_similar
from unriddle.classroom._starter.stubs import stub_file
from unriddle.classroom._submissions.model import Submission
from unriddle.util.decoding import decode
from unriddle.util.errors import BadFile


def find_lookalikes(exercise: Exercise, submissions: Sequence[Submission]) -> list[Match]:
    """Return the pairs of students whose code is suspiciously alike, apart from the starter."""
    # Partners who handed in one submission together have the same files, and are compared once.
    by_files = {each.files or each.name: each for each in reversed(submissions)}
    if len(by_files) < 2:
        return []
    works = [Work(each.name, tuple(_code_of(each))) for each in reversed(by_files.values())]
    return find_similar(works, [CodeFile(*stub_file(exercise))])


def names_by_student(matches: Sequence[Match]) -> dict[str, tuple[str, ...]]:
    """Return, for each student who is in a match, the others whom they were matched with."""
    others: defaultdict[str, set[str]] = defaultdict(set)
    for match in matches:
        others[match.first].add(match.second)
        others[match.second].add(match.first)
    return {name: tuple(sorted(names)) for name, names in others.items()}


def _code_of(submission: Submission) -> Iterator[CodeFile]:
    """Yield each file of a student's code, as text."""
    for source in submission.sources:
        yield CodeFile(source.name, "\n".join(cell.text for cell in source.cells))
    paths = dict(submission.files)
    for name in submission.foreign_code:
        try:
            text, _, _ = decode(paths[name].read_bytes(), "file")
        except BadFile:  # It is compiled code, such as a .jar.
            continue
        yield CodeFile(name, text)
