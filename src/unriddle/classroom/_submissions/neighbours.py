"""Decides which of the files around a loose file it may import.

A *loose* file lies in the folder of the whole class. A *helper* is a loose script that is nobody's
submission, and that any loose file may import. No other neighbour gets into a submission.
"""

from collections.abc import Sequence
from pathlib import Path

from unriddle.classroom._submissions.folders import Listing
from unriddle.classroom._submissions.model import Source, Submission
from unriddle.classroom._submissions.own_work import WorkReader, within_limits
from unriddle.classroom._submissions.paths import is_course_file, shadows_library
from unriddle.classroom._submissions.programs import is_whole_program
from unriddle.classroom._submissions.reading import imported_names


class Neighbours:
    """The files and folders of one class, as its loose files see them.

    `claimed` are those of its paths that are known to be a student's.
    """

    def __init__(
        self, listing: Listing, claimed: set[Path], wanted: Sequence[str], reader: WorkReader
    ) -> None:
        self._claimed = claimed
        self._excluded = set(listing.excluded)
        self._wanted = wanted
        self._reader = reader
        self._by_module = {path.name: path for path in listing.paths if path.is_dir()}
        self._by_module |= {
            path.stem: path
            for path in (*listing.paths, *listing.links, *listing.excluded)
            if path.suffix == ".py" and not is_course_file(path.name)
        }
        # The neighbours that were imported so far, and those of them that were given as helpers.
        self.imported: set[Path] = set()
        self.helpers: set[Path] = set()

    def add_helpers(self, submission: Submission) -> Submission:
        """Return the work with the helpers that it imports, and a note for each other neighbour."""
        helpers: dict[str, Source] = {}
        notes = []
        seen = _own_modules(submission)
        unsearched = list(submission.sources)
        while unsearched:
            for name in sorted(imported_names(unsearched.pop()) - seen):
                seen.add(name)
                path = self._by_module.get(name)
                # If a neighbour is named like a library, the import surely means the library.
                if path is None or shadows_library(path):
                    continue
                self.imported.add(path)
                if objection := self._objection(path):
                    notes.append(f"the work imports {name}, which {objection}, so it was left out")
                else:
                    self.helpers.add(path)
                    helpers[name] = self._read(path)
                    unsearched.append(helpers[name])
        files = submission.files
        if helpers:
            helper_files = [(helper.name, helper.path) for helper in helpers.values()]
            files, limit_notes = within_limits([*files, *helper_files])
            notes += limit_notes
        return submission._replace(
            modules=submission.modules | helpers, notes=(*submission.notes, *notes), files=files
        )

    def _objection(self, path: Path) -> str | None:
        """Return why a neighbour is no helper, or None if it is one."""
        if path in self._claimed:
            return "is another student's"
        if path in self._excluded:
            return "is the teacher's"
        if path.is_symlink():
            return "is a symbolic link"
        if path.is_dir():
            return "is a folder outside the student's own work"
        if path.name.startswith("_"):
            return "is private, as its name starts with _"
        source = self._read(path)
        if any(map(source.defines, self._wanted)) if self._wanted else is_whole_program(source):
            return "is another student's"
        return None

    def _read(self, path: Path) -> Source:
        return self._reader.read_source(path, path.name, only_file=False)


def note_missing_helpers(submission: Submission, folder: Path) -> Submission:
    """Return the work of a file that was given by itself, with a note on each neighbour it imports.

    `folder` is where it lies. The teacher did not give that, so nothing is taken from it.
    """
    names = {name for source in submission.sources for name in imported_names(source)}
    neighbours = [folder / f"{name}.py" for name in sorted(names - _own_modules(submission))]
    notes = [
        f"the work imports {path.stem}, which was left out; give its folder to include {path.name}"
        for path in neighbours
        if path.is_file() and not is_course_file(path.name) and not shadows_library(path)
    ]
    return submission._replace(notes=(*submission.notes, *notes))


def _own_modules(submission: Submission) -> set[str]:
    """Return the names by which an import would mean one of the student's own files."""
    return {*submission.modules, *(Path(source.name).stem for source in submission.sources)}
