"""Makes one student's `Submission` from their uploads, in which the latest of each file counts."""

import filecmp
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from unriddle.classroom._submissions.course_sites import CANVAS, Upload
from unriddle.classroom._submissions.folders import Contents, Folders, unwrapped
from unriddle.classroom._submissions.model import Source, Submission, is_foreign
from unriddle.classroom._submissions.paths import is_container, is_course_file, is_python
from unriddle.classroom._submissions.programs import imported_by_others, is_spare, looks_like_main
from unriddle.classroom._submissions.reading import imported_names, read_source
from unriddle.classroom._submissions.stubs import sources_defining
from unriddle.util.limits import MAX_COPIED_FILES, MAX_STUDENT_BYTES, MAX_STUDENT_FILES
from unriddle.util.text import examples_and_more, join_words

_MAX_NAMES_SHOWN = 5
# What a browser or a site adds to a second file of one name, as in "hw (2).py".
_COPY_NUMBER = re.compile(r" ?\(\d\d?\)(?=\.\w+$)")
# Canvas adds "-1" or "-2" as well, and after several uploads a UUID.
_CANVAS_NUMBER = re.compile(
    r"(?: ?\(\d\d?\))?-(?:\d\d?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)"
)
_DEFINITION = re.compile(r"^(?:def|class) +(\w+)", re.MULTILINE)

_MAX_FILES_NAMED = 3


class _File(NamedTuple):
    """One of a student's files."""

    path: Path
    # The upload that it came in.
    upload: Upload
    # 0 for the student's latest upload, 1 for the one before, and so on.
    age: int


class WorkReader:
    """Reads students' files. With `any_language`, code in other languages counts as work too."""

    def __init__(self, folders: Folders, *, any_language: bool) -> None:
        self._folders = folders
        self._any_language = any_language
        self.read_source = cache(read_source)

    def submission(
        self, name: str, uploads: Sequence[Upload], wanted: Sequence[str], site: str | None = None
    ) -> Submission:
        """Return the work in these uploads, which came from a course `site` or from none."""
        files, errors, notes = self._overlay(uploads)
        if site:
            files, version_notes = self._without_copy_numbers(files, site)
            notes += version_notes
        scripts = [script for script in files if is_python(script)]
        if len(scripts) > MAX_STUDENT_FILES:
            error = f"the work is over the limit of {MAX_STUDENT_FILES} files"
            return Submission(name, (Source(files[scripts[0]].path, scripts[0], (), error),), {})

        all_sources = [
            self.read_source(files[script].path, script, only_file=len(scripts) == 1)
            for script in scripts
        ]
        ages = {script: files[script].age for script in scripts}
        sources = [source for source in all_sources if not _is_supplied(source)]
        if wanted:
            sources = _by_functions(sources, ages, wanted, dated=site != CANVAS)
        else:
            sources = _main_script_first(sources, ages)
        modules = _modules([*sources, *filter(_is_supplied, all_sources)], ages)

        has_foreign_code = self._any_language and any(map(is_foreign, files))
        if sources or has_foreign_code:
            notes += errors.values()
        elif errors:
            sources = [Source(path, "", (), error) for path, error in errors.items()]
        else:
            notes.insert(0, self._no_code_note(list(files)))
        notes += [note for source in all_sources for note in source.notes]
        for function in wanted:
            defining_files = [source.name for source in sources_defining(function, sources)]
            if len(defining_files) > 1:
                notes.append(f"{function} is in {join_words(defining_files)}; the first was used")
        copied, limit_notes = within_limits((name, file.path) for name, file in files.items())

        all_notes = tuple(dict.fromkeys(notes + limit_notes))
        return Submission(name, tuple(sources), modules, all_notes, files=copied)

    def _no_code_note(self, names: Sequence[str]) -> str:
        """Return the note for a student who handed in these files, and no code of their own."""
        note = f"no {'code' if self._any_language else '.py file or notebook'} was handed in"
        # Only a file that is named like code could leave the student wondering why.
        near_misses = [name for name in names if ".py" in name.lower()]
        if near_misses:
            note += f", as {join_words(near_misses[:_MAX_FILES_NAMED])} does not count"
        return note

    def _overlay(
        self, uploads: Sequence[Upload]
    ) -> tuple[dict[str, _File], dict[Path, str], list[str]]:
        """Return the latest file of each name, what could not be opened and why, and any notes."""
        uploads = sorted((u for u in uploads if u.path), key=lambda upload: upload.order)
        orders = sorted({upload.order for upload in uploads}, reverse=True)
        ages = {order: age for age, order in enumerate(orders)}
        # One version may be wrapped in a folder and the next not, yet their files must line up.
        unwrap = self._any_language or (len(orders) > 1 and self._share_a_file(uploads))
        files: dict[str, _File] = {}
        errors: dict[Path, str] = {}
        notes: list[str] = []
        for upload in uploads:
            age = ages[upload.order]
            contents = self._contents(upload, unwrap=unwrap)
            errors |= contents.errors
            notes += contents.notes
            new = unwrapped(contents.files, files) if unwrap else contents.files
            for name, path in new.items():
                earlier = files.get(name)
                files[name] = _File(path, upload, age)
                if earlier is None or filecmp.cmp(earlier.path, path, shallow=False):
                    continue
                if earlier.age == age:  # They came in together, so neither replaces the other.
                    files[f"{earlier.upload.name or 'other'}.files/{name}"] = earlier
                elif _are_different_zips(earlier.upload, upload):
                    notes.append(f"{name} in {upload.name} replaces that in {earlier.upload.name}")
        return dict(sorted(files.items())), errors, notes

    def _contents(self, upload: Upload, *, unwrap: bool) -> Contents:
        """Return the files of an upload, which may be a single one."""
        if upload.path is None:
            return Contents({}, {}, [])
        if is_container(upload.path):
            return self._folders.contents(upload.path, unwrap=unwrap)
        return Contents({upload.name: upload.path}, {}, [])

    def _share_a_file(self, uploads: Sequence[Upload]) -> bool:
        """Return whether two uploads have a file of the same name, in whichever folder."""
        counts: Counter[str] = Counter()
        for upload in uploads:
            names = self._contents(upload, unwrap=False).files
            counts.update({unnumbered(PurePosixPath(name).name) for name in names})
        return any(count > 1 for count in counts.values())

    def _without_copy_numbers(
        self, files: dict[str, _File], site: str
    ) -> tuple[dict[str, _File], list[str]]:
        """Return the files with the latest of "hw.py" and "hw-1.py" as "hw.py", and any notes."""
        versions: defaultdict[str, dict[str, _File]] = defaultdict(dict)
        for name, file in files.items():
            # Canvas renames an upload, but not the files inside it.
            is_canvas_name = site == CANVAS and file.path == file.upload.path
            plain_name = unnumbered(name) if is_canvas_name else _COPY_NUMBER.sub("", name)
            versions[plain_name][name] = file

        kept: dict[str, _File] = {}
        notes = []
        for plain_name, group in versions.items():
            if list(group) == [plain_name] or self._are_own_numbers(plain_name, group, files):
                kept |= group
                continue
            latest = min(group, key=lambda name: files[name].age)
            kept[plain_name] = files[latest]
            if self._are_unrelated(group):
                others = join_words(name for name in group if name != latest)
                notes.append(f"{latest} was taken as a later version of {others}, and replaces it")
        return dict(sorted(kept.items())), notes

    def _are_own_numbers(
        self, plain_name: str, group: dict[str, _File], files: dict[str, _File]
    ) -> bool:
        """Return whether files such as "task-1.py" and "task-2.py" were numbered by the student."""
        ages = [file.age for file in group.values()]
        if ages.count(min(ages)) > 1:
            return True
        if is_python(plain_name):
            return plain_name not in group and self._are_unrelated(group)
        # The student's code would open a data file by the name that they gave it.
        code = [self._text(name, file) for name, file in files.items() if is_python(name)]
        return any(name in text for name in group.keys() - {plain_name} for text in code)

    def _are_unrelated(self, files: dict[str, _File]) -> bool:
        """Return whether these are scripts that each define something, but nothing in common."""
        defined = [
            set(_DEFINITION.findall(self._text(name, file))) - {"main"}
            for name, file in files.items()
            if is_python(name)
        ]
        return len(defined) > 1 and all(defined) and not set.intersection(*defined)

    def _text(self, name: str, file: _File) -> str:
        source = self.read_source(file.path, name, only_file=False)
        return "\n".join(cell.text for cell in source.cells)


def within_limits(
    files: Iterable[tuple[str, Path]],
) -> tuple[tuple[tuple[str, Path], ...], list[str]]:
    """Return the files that can be copied for a student, and notes on those that cannot.

    Code comes before data, and small files before large ones.
    """
    # The only link that gets this far is a file that the teacher named.
    paths = {name: path.resolve() if path.is_symlink() else path for name, path in files}
    sizes = {name: path.stat().st_size for name, path in paths.items()}
    folders = {str(folder) for name in paths for folder in PurePosixPath(name).parents}
    notes = [f"{name} was left out, as a folder has its name" for name in paths if name in folders]

    def priority(name: str) -> tuple[bool, bool, int]:
        return not (is_python(name) or is_foreign(name)), _is_notebook(name), sizes[name]

    kept: list[str] = []
    left_out = []
    room = MAX_STUDENT_BYTES
    for name in sorted((name for name in paths if name not in folders), key=priority):
        if sizes[name] <= room and len(kept) < MAX_COPIED_FILES:
            kept.append(name)
            room -= sizes[name]
        elif not _is_notebook(name):  # A notebook runs from its cells, and needs no copy.
            left_out.append(name)
    if left_out:
        examples = examples_and_more(left_out[::-1][:_MAX_NAMES_SHOWN], len(left_out))
        limits = f"{MAX_STUDENT_BYTES // 10**6} MB or {MAX_COPIED_FILES:,} files"
        notes.append(f"left out, as the work is over the limit of {limits}: {examples}")
    return tuple((name, paths[name]) for name in sorted(kept)), notes


def unnumbered(name: str) -> str:
    """Return the name of an upload to Canvas without the number that a later version gets."""
    return _COPY_NUMBER.sub("", _CANVAS_NUMBER.sub("", name))


def _are_different_zips(first: Upload, second: Upload) -> bool:
    are_zips = all(upload.name.lower().endswith(".zip") for upload in (first, second))
    return are_zips and unnumbered(first.name) != unnumbered(second.name)


def _is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def _is_supplied(source: Source) -> bool:
    return is_course_file(f"{source.module_name}.py")


def _by_functions(
    sources: list[Source], ages: dict[str, int], wanted: Sequence[str], *, dated: bool
) -> list[Source]:
    """Return the files in the order in which to look for the wanted functions.

    Later uploads come first, and spares last. If the uploads are not `dated`, a later one may have
    come in at the same time, so it does not put a spare ahead.
    """

    def key(source: Source) -> tuple[int, ...]:
        age, spare = ages[source.name], is_spare(source.name)
        has_none = not any(map(source.defines, wanted))
        return has_none, age if dated else 0, spare, age, *_prominence(source)

    return sorted(sources, key=key)


def _main_script_first(sources: list[Source], ages: dict[str, int]) -> list[Source]:
    """Return the files of a whole program, starting with the one to run."""
    imported = imported_by_others(sources)
    by_module = {source.module_name: source for source in sources}

    def key(source: Source) -> tuple[int, ...]:
        # A main script may do no more than call a function that it imports.
        parts = [by_module[name] for name in imported_names(source) if name in by_module]
        is_passive = not any(map(looks_like_main, [source, *parts]))
        is_imported = source.module_name in imported
        age = ages[source.name]
        return is_spare(source.name), is_imported, is_passive, age, *_prominence(source)

    return sorted(sources, key=key)


def _prominence(source: Source) -> tuple[int, int]:
    """Return a sort key that puts the least nested file first, and then the longest."""
    return source.name.count("/"), -sum(len(cell.text) for cell in source.cells)


def _modules(sources: list[Source], ages: dict[str, int]) -> dict[str, Source]:
    """Return the file that each import means: the latest, and one of exactly that name if any."""

    def key(source: Source) -> tuple[int, bool]:
        return ages[source.name], PurePosixPath(source.name).stem != source.module_name

    modules: dict[str, Source] = {}
    for source in sorted(sources, key=key):
        modules.setdefault(source.module_name, source)
    return modules
