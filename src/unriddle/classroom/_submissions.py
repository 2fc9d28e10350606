"""Who handed in what: the students in files, folders and zips."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from unriddle.classroom._archives import Unzipper
from unriddle.classroom._sources import SUFFIXES, imported_by, read_source
from unriddle.classroom._work import Source, Submission
from unriddle.util.errors import BadFile, TooLarge, UnriddleError, quoted
from unriddle.util.limits import MAX_STUDENT_FILES
from unriddle.util.text import listed, some

_COURSE_FILES = ("hidden", "markposition")
_CLUTTER = ("__MACOSX", "__pycache__", "venv", "site-packages", "node_modules")
_DEEPEST = 8
# Sites that put the whole class in one folder write the student in front of each file's name.
_SITE_PREFIXES = (
    r".+?_\d+_assignsubmission_file",  # Moodle
    r"[^_]+(?:_(?i:late))?_\d+(?=_\d+_)",  # Canvas, where the next number is the file's
    r".+?_attempt_\d{4}(?:-\d\d){5}",  # Blackboard
    r"\d+-\d+ - .+? - .+?(?= - )",  # Brightspace
)
_PREFIXED = re.compile(rf"({'|'.join(_SITE_PREFIXES)})(?:_\d+_|_| - )(.+)")
_SPARE = re.compile(r"(?<![a-z])(test|old|copy|backup|draft|template|starter|skeleton)", re.I)

_Found = tuple[list[Submission], list[str]]


class Entry(NamedTuple):
    """A student's work, and the longer names that tell it from another's of the same name."""

    work: Submission
    names: tuple[str, ...]
    path: Path


class Collector:
    def __init__(self, scratch: Path) -> None:
        self._unzipper = Unzipper(scratch)
        self.notices = self._unzipper.notices
        self._unpacked = cache(self._unzipper.unpack)
        self._read = cache(read_source)

    def collect(self, given: str, wanted: Sequence[str]) -> list[Entry]:
        """The students at a path. `wanted` names the functions that they were to write."""
        path = Path(given)
        try:
            if not given or not path.exists():
                raise BadFile(f"there is no file or folder {quoted(given, 200)}")
            if path.is_dir() or _is_zip(path):
                folder = path.absolute() if path.is_dir() else self._unpacked(path)
                found = self._class_in(folder, wanted, path)
            else:
                found = [self._loose(path.absolute(), path.parent)] if _is_code(path) else []
        except OSError as error:
            raise BadFile(f"cannot read {quoted(given, 200)}: {error.strerror}") from None
        if not any(entry.work.sources for entry in found):
            raise BadFile(
                f"{quoted(given, 200)} is not a .py file or a notebook, or a folder or zip that "
                "holds one"
            )
        return found

    def _class_in(self, folder: Path, wanted: Sequence[str], shown: Path) -> list[Entry]:
        everything = _listing(folder)
        inside = [path for path in everything if path.name[0] != "_" and _may_hold_code(path)]
        if len(inside) == 1 and (inner := self._wrapped_class(inside[0], wanted)):
            return self._class_in(inner, wanted, shown / inside[0].name)
        found = list(self._students(inside, wanted, shown))
        loose = [entry.work for entry in found if _is_code(entry.path)]
        imported = {
            name for work in loose for source in work.sources for name in imported_by(source)
        }
        imported.update(*(work.modules for work in loose))

        def is_student(work: Submission) -> bool:
            if any(source.defines(name) for source in work.sources for name in wanted):
                return True
            return work.name not in imported and bool(work.sources or not loose)

        found = [entry for entry in found if is_student(entry.work)]
        # A site's receipt stands beside the files of its student, and starts as they do.
        stems = {_by_site(entry.path)[0] for entry in found} | {*_COURSE_FILES, *imported}
        taken = {entry.path for entry in found}
        left = [
            quoted(path.name)
            for path in everything
            if path not in taken and not {path.stem, _by_site(path)[0]} & stems
        ]
        if left:
            self.notices.append(f"skipped, as no student's code: {some(left[:5], len(left))}")
        return found

    def _students(self, paths: list[Path], wanted: Sequence[str], shown: Path) -> Iterator[Entry]:
        by_student: defaultdict[str, dict[Path, str]] = defaultdict(dict)
        for path in paths:
            student, name = _by_site(path)
            by_student[student][path] = name
        for student, files in by_student.items():
            if len(files) > 1 and not self._are_rivals(files, wanted):
                yield self._own(student, files, wanted, shown)
                continue
            for path, name in files.items():
                if not _is_code(path):
                    yield self._own(
                        path.name if path.is_dir() else path.stem, {path: ""}, wanted, shown
                    )
                elif Path(name).stem not in _COURSE_FILES:
                    yield self._loose(path, shown)

    def _wrapped_class(self, path: Path, wanted: Sequence[str], depth: int = 0) -> Path | None:
        """The lone folder or zip as a folder, if it holds a class and not one student's work."""
        if _is_code(path) or depth == _DEEPEST:
            return None
        try:
            folder = path if path.is_dir() else self._unpacked(path)
        except UnriddleError:
            return None
        inside = list(filter(_may_hold_code, _listing(folder)))
        if len(inside) == 1:
            return folder if self._wrapped_class(inside[0], wanted, depth + 1) else None
        if self._are_rivals({entry: entry.name for entry in inside}, wanted):
            return folder
        if inside:
            self.notices.append(f"took all of {quoted(path.name)} as one student's work")
        return None

    def _are_rivals(self, held: dict[Path, str], wanted: Sequence[str]) -> bool:
        """Whether two of these write the same function, and so are not by one student."""
        written: Counter[str] = Counter()
        for path, name in held.items():
            sources = self._sources({path: name})
            written.update(each for each in wanted if any(s.defines(each) for s in sources))
        return max(written.values(), default=0) > 1

    def _loose(self, path: Path, shown: Path) -> Entry:
        """A file among other students' files. It may import those that are not libraries."""
        source = self._read(path, path.name, alone=True)
        modules: dict[str, Source] = {}
        waiting = [source]
        while waiting:
            for name in sorted(imported_by(waiting.pop()) - set(modules) - {path.stem}):
                neighbour = path.with_name(f"{name}.py")
                if neighbour.is_file() and not _is_library(neighbour):
                    modules[name] = self._read(neighbour, neighbour.name, alone=False)
                    waiting.append(modules[name])
        work = Submission(path.stem, (source,), modules)
        return Entry(work, (path.name, str(shown / path.name)), path)

    def _own(self, name: str, held: dict[Path, str], wanted: Sequence[str], shown: Path) -> Entry:
        """A student's several files, each under the name that the student gave it."""
        sources = self._sources(held)
        modules = {source.module: source for source in reversed(sources)}
        own = sorted((s for s in sources if s.module not in _COURSE_FILES), key=_unlikeliness)
        notes = [] if own else ["no .py file or notebook was handed in"]
        for function in wanted:
            if len(files := [source.name for source in own if source.defines(function)]) > 1:
                notes.append(f"{function} is in {listed(files)}; the first was used")
        path = next(iter(held))
        folder = own[0].path.parent if own and len(held) == 1 else None
        work = Submission(name, tuple(own), modules, folder, tuple(notes))
        return Entry(work, (name, str(shown / name)), path)

    def _sources(self, held: dict[Path, str]) -> list[Source]:
        try:
            files = []
            for file in (file for path, name in held.items() for file in self._code(path, name)):
                files.append(file)
                if len(files) > MAX_STUDENT_FILES:
                    raise TooLarge(f"the work is over the limit of {MAX_STUDENT_FILES} files")
        except (UnriddleError, OSError) as error:
            return [Source(next(iter(held)), "", (), getattr(error, "strerror", str(error)))]
        return [self._read(path, name, alone=len(files) == 1) for path, name in files]

    def _code(self, path: Path, name: str, depth: int = 0) -> Iterator[tuple[Path, str]]:
        if _is_code(path):
            yield path, name
        elif depth < _DEEPEST and (path.is_dir() or _is_zip(path)):
            within = f"{name}/" if depth and path.is_dir() else ""
            for inner in _listing(path if path.is_dir() else self._unpacked(path)):
                yield from self._code(inner, within + inner.name, depth + 1)


@contextmanager
def submissions(paths: Iterable[str], wanted: Sequence[str]) -> Iterator[_Found]:
    """Each student's work, by the stem of its file or by its folder, and any notices."""
    with collecting() as collector:
        entries = {e.path: e for path in paths for e in collector.collect(path, wanted)}.values()
        names = told_apart([(entry.work.name, *entry.names) for entry in entries])
        works = [entry.work._replace(name=name) for entry, name in zip(entries, names, strict=True)]
        yield works, collector.notices


@contextmanager
def collecting() -> Iterator[Collector]:
    """What was unpacked lasts as long as the block."""
    with TemporaryDirectory(prefix="unriddle-", ignore_cleanup_errors=True) as scratch:
        yield Collector(Path(scratch))


def told_apart(choices: Sequence[Sequence[str]]) -> list[str]:
    """For each student, the first of their names that no other student shares."""
    used = Counter(name for each in choices for name in set(each))
    return [next((name for name in each if used[name] == 1), each[-1]) for each in choices]


def _listing(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.iterdir())
        if path.name[0] != "." and path.name not in _CLUTTER
        if not (path.is_dir() and (path / "pyvenv.cfg").exists())
    ]


def _is_code(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and path.is_file()


def _is_library(path: Path) -> bool:
    """Whether an installed module has this file's name."""
    spec = PathFinder.find_spec(path.stem)
    return path.stem in sys.stdlib_module_names or bool(spec and spec.origin != str(path))


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def _by_site(path: Path) -> tuple[str, str]:
    """Whose file this is, and what they called it."""
    prefixed = None if path.is_dir() else _PREFIXED.fullmatch(path.name)
    return (prefixed[1], prefixed[2]) if prefixed else (path.name, path.name)


def _may_hold_code(path: Path) -> bool:
    return path.is_dir() or _is_zip(path) or _is_code(path)


def _unlikeliness(source: Source) -> tuple[bool, int, int]:
    length = sum(len(cell.text) for cell in source.cells)
    return bool(_SPARE.search(source.name)), source.name.count("/"), -length
