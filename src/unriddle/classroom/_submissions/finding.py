"""Works out who handed in what, from the files, folders and zips that a teacher names.

Within the folder or zip of a class, a student is one of these:

    ann.py                               a loose file, among the files of other students
    bob/ or bob.zip                      a folder or zip of their own
    cy_12_7_hw.py, cy_12_8_helper.py     files that a course site marked with the same student

The class itself may be wrapped in further folders or zips. Where the layout could be either one
student or several, the code decides: two files that define the same wanted function are taken to be
by different students. Throughout, `wanted` names the functions that the students were to write.

A `Submission` is all of one student's code, and has a `Source` for each script or notebook. A
*course site* is one such as Moodle or Canvas, which puts the student in front of each file's name;
`split_name` takes the two apart.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from unriddle.classroom._submissions.archives import Unzipper
from unriddle.classroom._submissions.model import Source, Submission
from unriddle.classroom._submissions.paths import (
    is_code,
    is_container,
    list_folder,
    may_hold_code,
    shadows_library,
    split_name,
)
from unriddle.classroom._submissions.reading import imported_names, read_source
from unriddle.util.errors import BadFile, TooLarge, UnriddleError, quoted
from unriddle.util.limits import MAX_STUDENT_FILES
from unriddle.util.text import examples_and_more, join_words

# Modules that a course supplies. A copy of one may be imported, but is nobody's own work.
_COURSE_MODULES = ("hidden", "markposition")
# How many folders or zips, one inside another, are searched.
_MAX_DEPTH = 8
_MAX_SKIPPED_SHOWN = 5
# Words in a file's name which suggest that it is not the version to mark.
_SPARE_FILE_WORDS = re.compile(
    r"(?<![a-z])(test|old|copy|backup|draft|template|starter|skeleton)", re.IGNORECASE
)

# Files, folders or zips on disk, each with the name that the student gave it.
_NamedPaths = dict[Path, str]


class FoundSubmission(NamedTuple):
    """A student's submission, with where it was found."""

    submission: Submission
    # Ever longer names, to tell it from another of the same name: ("hw.py", "monday/hw.py").
    longer_names: tuple[str, ...]
    # Its file, folder or zip. If it has several, this is the first.
    path: Path


@contextmanager
def find_submissions(
    paths: Iterable[str], wanted: Sequence[str]
) -> Iterator[tuple[list[Submission], list[str]]]:
    """Yield the submission of every student at these paths, and any notices for the teacher.

    A student is named after their folder or the stem of their file, or by a longer name if two
    would be alike. Files that were unpacked from zips last until the `with` block ends.
    """
    with open_finder() as finder:
        # A student who is reached through two of the paths counts once.
        by_path = {found.path: found for path in paths for found in finder.find(path, wanted)}
        students = by_path.values()
        names = unique_names([(found.submission.name, *found.longer_names) for found in students])
        submissions = [
            found.submission._replace(name=name)
            for found, name in zip(students, names, strict=True)
        ]
        yield submissions, finder.notices


@contextmanager
def open_finder() -> Iterator["SubmissionFinder"]:
    """Yield a finder whose unpacked files are deleted when the `with` block ends."""
    with TemporaryDirectory(prefix="unriddle-", ignore_cleanup_errors=True) as scratch:
        yield SubmissionFinder(Path(scratch))


def unique_names(choices: Sequence[Sequence[str]]) -> list[str]:
    """Return, for each student, the first of their possible names that no other student has.

    A student who shares all of their names gets the last.
    """
    owners = Counter(name for names in choices for name in set(names))
    return [next((name for name in names if owners[name] == 1), names[-1]) for names in choices]


class SubmissionFinder:
    """Finds the students at a path. It unpacks each zip only once, into a scratch folder.

    A parameter called `shown_as` is the class's folder as the teacher would write it. That differs
    from the path on disk if the folder came out of a zip.
    """

    def __init__(self, scratch: Path) -> None:
        unzipper = Unzipper(scratch)
        # Messages for the teacher about what was skipped or assumed. The unzipper adds its own.
        self.notices = unzipper.notices
        self._unpack = cache(unzipper.unpack)
        self._read_source = cache(read_source)

    def find(self, given: str, wanted: Sequence[str]) -> list[FoundSubmission]:
        """Return the students at the path that the teacher gave, or raise BadFile if none is."""
        path = Path(given)
        try:
            if not given or not path.exists():
                raise BadFile(f"there is no file or folder {quoted(given, 200)}")
            if is_container(path):
                students = self._find_class(self._as_folder(path.absolute()), wanted, path)
            elif is_code(path):
                students = [self._from_loose_file(path.absolute(), path.parent)]
            else:
                students = []
        except OSError as error:
            raise BadFile(f"cannot read {quoted(given, 200)}: {error.strerror}") from None
        if not any(found.submission.sources for found in students):
            raise BadFile(
                f"{quoted(given, 200)} is not a .py file or a notebook, or a folder or zip that "
                "holds one"
            )
        return students

    def _as_folder(self, container: Path) -> Path:
        """Return a folder as it is, or the folder into which a zip was unpacked."""
        return container if container.is_dir() else self._unpack(container)

    def _find_class(
        self, folder: Path, wanted: Sequence[str], shown_as: Path
    ) -> list[FoundSubmission]:
        """Return the students in a class's folder, and add a notice of what else is there."""
        contents = list_folder(folder)
        # A name that starts with _, such as __init__.py, is never taken for a student.
        paths = [path for path in contents if not path.name.startswith("_") and may_hold_code(path)]
        if len(paths) == 1:
            inner_folder = self._unwrap_class(paths[0], wanted)
            if inner_folder:
                return self._find_class(inner_folder, wanted, shown_as / paths[0].name)

        candidates = list(self._group_by_student(paths, wanted, shown_as))
        loose = [found.submission for found in candidates if is_code(found.path)]
        imported = _names_imported_by(loose)

        def is_student(submission: Submission) -> bool:
            if any(source.defines(name) for source in submission.sources for name in wanted):
                return True
            if submission.name in imported:  # It is a helper module of some loose file.
                return False
            # Beside loose files, a folder without code is data. Among folders alone, it is a
            # student who handed in no code.
            return bool(submission.sources) or not loose

        students = [found for found in candidates if is_student(found.submission)]
        self._notice_skipped(contents, students, imported)
        return students

    def _notice_skipped(
        self, contents: list[Path], students: list[FoundSubmission], imported: set[str]
    ) -> None:
        """Add a notice of the paths in a class's folder that no student's work accounts for."""
        # A course site may add a text file about each submission. Its name starts as the student's
        # files do, and it is not worth a notice.
        known_names = {split_name(found.path).student for found in students}
        known_names |= {*_COURSE_MODULES, *imported}
        used_paths = {found.path for found in students}
        skipped = [
            quoted(path.name)
            for path in contents
            if path not in used_paths
            and known_names.isdisjoint((path.stem, split_name(path).student))
        ]
        if skipped:
            examples = examples_and_more(skipped[:_MAX_SKIPPED_SHOWN], len(skipped))
            self.notices.append(f"skipped, as no student's code: {examples}")

    def _group_by_student(
        self, paths: list[Path], wanted: Sequence[str], shown_as: Path
    ) -> Iterator[FoundSubmission]:
        """Yield a submission for each path, or for each group that a course site marked as one."""
        groups: defaultdict[str, _NamedPaths] = defaultdict(dict)
        for path in paths:
            student, original_name = split_name(path)
            groups[student][path] = original_name
        for student, group in groups.items():
            # Names such as hw_1_1_a.py and hw_1_2_b.py look like one student's by accident.
            if len(group) > 1 and not self._have_different_authors(group, wanted):
                yield self._from_own_files(student, group, wanted, shown_as)
                continue
            for path, original_name in group.items():
                if not is_code(path):
                    name = path.name if path.is_dir() else path.stem
                    yield self._from_own_files(name, {path: ""}, wanted, shown_as)
                elif Path(original_name).stem not in _COURSE_MODULES:
                    yield self._from_loose_file(path, shown_as)

    def _unwrap_class(self, path: Path, wanted: Sequence[str], depth: int = 0) -> Path | None:
        """Return the only item of a folder as a folder, if a whole class is inside it.

        Return None if the item is one student's work.
        """
        if is_code(path) or depth == _MAX_DEPTH:
            return None
        try:
            folder = self._as_folder(path)
        except UnriddleError:
            return None
        inner_paths = list(filter(may_hold_code, list_folder(folder)))
        if len(inner_paths) == 1:
            return folder if self._unwrap_class(inner_paths[0], wanted, depth + 1) else None
        if self._have_different_authors({inner: inner.name for inner in inner_paths}, wanted):
            return folder
        if inner_paths:
            self.notices.append(f"took all of {quoted(path.name)} as one student's work")
        return None

    def _have_different_authors(self, paths: _NamedPaths, wanted: Sequence[str]) -> bool:
        """Return whether two of the paths define the same wanted function."""
        definitions: Counter[str] = Counter()
        for path, name in paths.items():
            sources = self._read_all({path: name})
            for function in wanted:
                if any(source.defines(function) for source in sources):
                    definitions[function] += 1
        return any(count > 1 for count in definitions.values())

    def _from_loose_file(self, path: Path, shown_as: Path) -> FoundSubmission:
        """Return the submission of a student whose one file lies among other students' files.

        It includes the neighbouring scripts that the file imports, directly or not. A neighbour
        that is named like a library is left out, since the import surely means the library.
        """
        source = self._read_source(path, path.name, only_file=True)
        modules: dict[str, Source] = {}
        unsearched = [source]
        while unsearched:
            new_names = imported_names(unsearched.pop()) - set(modules) - {path.stem}
            for name in sorted(new_names):
                neighbour = path.with_name(f"{name}.py")
                if neighbour.is_file() and not shadows_library(neighbour):
                    modules[name] = self._read_source(neighbour, neighbour.name, only_file=False)
                    unsearched.append(modules[name])
        submission = Submission(path.stem, (source,), modules, notes=source.notes)
        return FoundSubmission(submission, (path.name, str(shown_as / path.name)), path)

    def _from_own_files(
        self, student: str, paths: _NamedPaths, wanted: Sequence[str], shown_as: Path
    ) -> FoundSubmission:
        """Return the submission of a student who has a folder, a zip or several files."""
        all_sources = self._read_all(paths)
        # The order is reversed so that, of two files with one module name, the first is kept.
        modules = {source.module_name: source for source in reversed(all_sources)}
        sources = [source for source in all_sources if source.module_name not in _COURSE_MODULES]
        sources.sort(key=_search_order)

        notes = [] if sources else ["no .py file or notebook was handed in"]
        notes += [note for source in all_sources for note in source.notes]
        for function in wanted:
            defining_files = [source.name for source in sources if source.defines(function)]
            if len(defining_files) > 1:
                notes.append(f"{function} is in {join_words(defining_files)}; the first was used")

        # Several paths lie in the folder of the whole class, which is not the student's own.
        folder = sources[0].path.parent if sources and len(paths) == 1 else None
        submission = Submission(student, tuple(sources), modules, folder, tuple(notes))
        return FoundSubmission(submission, (student, str(shown_as / student)), next(iter(paths)))

    def _read_all(self, paths: _NamedPaths) -> list[Source]:
        """Read every script and notebook at or under one student's paths.

        If they are too many or cannot be listed, return one empty source that says why.
        """
        files = []
        try:
            for path, name in paths.items():
                for file in self._walk_code(path, name):
                    files.append(file)
                    if len(files) > MAX_STUDENT_FILES:
                        raise TooLarge(f"the work is over the limit of {MAX_STUDENT_FILES} files")
        except (UnriddleError, OSError) as error:
            cause = getattr(error, "strerror", str(error))
            return [Source(next(iter(paths)), "", (), read_error=cause)]
        return [self._read_source(path, name, only_file=len(files) == 1) for path, name in files]

    def _walk_code(self, path: Path, name: str, depth: int = 0) -> Iterator[tuple[Path, str]]:
        """Yield each script and notebook at or under a path, with a name such as "src/hw.py"."""
        if is_code(path):
            yield path, name
        elif depth < _MAX_DEPTH and is_container(path):
            # A name is relative to the student's own folder, or to the zip that holds the file.
            prefix = f"{name}/" if depth > 0 and path.is_dir() else ""
            for inner in list_folder(self._as_folder(path)):
                yield from self._walk_code(inner, prefix + inner.name, depth + 1)


def _names_imported_by(submissions: Iterable[Submission]) -> set[str]:
    """Return the names of the modules that any of these submissions imports or may import."""
    names: set[str] = set()
    for submission in submissions:
        names.update(submission.modules)
        for source in submission.sources:
            names.update(imported_names(source))
    return names


def _search_order(source: Source) -> tuple[bool, int, int]:
    """Return a sort key that puts a student's main file first.

    Files that are named like spares come last. Otherwise the least nested, then the longest, wins.
    """
    is_spare = bool(_SPARE_FILE_WORDS.search(source.name))
    depth = source.name.count("/")
    length = sum(len(cell.text) for cell in source.cells)
    return is_spare, depth, -length
