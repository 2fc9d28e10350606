"""Judges whether a folder holds one student's work or a class's, where its names leave that open.

The code decides. *Rivals* are files or folders that cannot be parts of one piece of work: they
define the same wanted function, or each is a whole program.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from unriddle.classroom._submissions.course_sites import CANVAS, Claim, SiteReader, Upload
from unriddle.classroom._submissions.folders import MAX_DEPTH, Folders
from unriddle.classroom._submissions.model import is_foreign
from unriddle.classroom._submissions.own_work import WorkReader, unnumbered
from unriddle.classroom._submissions.paths import is_container, is_course_file, is_python
from unriddle.classroom._submissions.programs import (
    imported_by_others,
    is_header,
    is_one_foreign_program,
    is_spare,
)


class Layout:
    """Answers questions about the folders of a class that was to write the `wanted` functions."""

    def __init__(
        self,
        folders: Folders,
        sites: SiteReader,
        reader: WorkReader,
        wanted: Sequence[str],
        *,
        any_language: bool,
    ) -> None:
        self.wanted = wanted
        self._folders = folders
        self._sites = sites
        self._reader = reader
        self._any_language = any_language

    def is_code(self, name: str) -> bool:
        """Return whether a file of this name could be all of a student's work."""
        if self._any_language and is_foreign(name):
            return not is_header(name)
        return is_python(name) and not is_course_file(name)

    def candidates(self, paths: Sequence[Path]) -> list[Path]:
        """Return the paths that may be a student's work. A name that starts with _ never is."""
        return [
            path
            for path in paths
            if not path.name.startswith("_") and (is_container(path) or self.is_code(path.name))
        ]

    def claims(self, paths: Sequence[Path]) -> list[Claim]:
        """Return the course sites' claims to one folder's paths, but for those that are chance."""
        claims = self._sites.claims(paths)
        on_canvas: defaultdict[str, list[Claim]] = defaultdict(list)
        for claim in claims:
            if claim.student.site == CANVAS:
                on_canvas[claim.student.key].append(claim)
        # Pictures have names such as IMG_20260924_212601_1.jpg, and make no export by themselves.
        has_code = any(
            _may_hold_code(claim.path) for group in on_canvas.values() for claim in group
        )
        by_chance = {
            claim.path
            for group in on_canvas.values()
            if not has_code or self.is_canvas_by_chance(group, alone=len(on_canvas) == 1)
            for claim in group
        }
        return [claim for claim in claims if claim.path not in by_chance]

    def is_canvas_by_chance(self, claims: Sequence[Claim], *, alone: bool) -> bool:
        """Return whether names with one Canvas ID only look so, as ann_1_2_hw.py may.

        `alone` says that no other ID is in their folder.
        """
        if len({claim.student.name for claim in claims}) > 1:
            return True
        files = [claim for claim in claims if claim.upload.order and claim.path.is_file()]
        numbered_names = {(claim.upload.order, claim.upload.name) for claim in files}
        if len({number for number, _ in numbered_names}) < len(numbered_names):
            return True
        if not alone:
            return False
        if len(claims) == 1:  # It may be the zip of a whole class, such as cs_101_2026_fall.zip.
            return is_container(claims[0].path) and self.holds_export(claims[0].path)
        # A class's files may all start alike, as in hw_1_20261234_ann.py. Two rivals under a longer
        # number are more likely one student's versions.
        named = {unnumbered(claim.upload.name): claim.path for claim in files}
        if self._any_language and is_one_foreign_program(named):
            return False
        rivals = self._count_rivals(named)
        return rivals > (1 if len(claims[0].student.key) == 1 else 2)

    def holds_export(self, container: Path) -> bool:
        """Return whether a folder or zip holds a course site's export with several students."""
        paths = self._innermost(container)
        claims = self._sites.claims(paths)
        if not any(_may_hold_code(claim.path) for claim in claims):
            return False
        names = {claim.student.name for claim in claims}
        ids = {claim.student.id for claim in claims}
        return len(names) > 1 and len(ids) > 1 and self._are_mostly_claimed(paths, claims)

    def holds_class(self, container: Path) -> bool:
        """Return whether the only folder or zip in a class's folder wraps the class itself."""
        paths = self._innermost(container)
        if self._are_mostly_claimed(paths, self.claims(paths)):
            return True
        if not paths or self.is_one_program(paths[0].parent):
            return False
        return self._count_rivals({path.name: path for path in self.candidates(paths)}) > 1

    def is_one_program(self, container: Path) -> bool:
        """Return whether a folder or zip is plainly one program in another language."""
        if not self._any_language:
            return False
        return is_one_foreign_program(self._folders.contents(container).files)

    def _are_mostly_claimed(self, paths: Sequence[Path], claims: Sequence[Claim]) -> bool:
        """Return whether a course site named more of the paths than could be other students'."""
        claimed = {claim.path for claim in claims}
        return len(claimed) > len(set(self.candidates(paths)) - claimed)

    def _innermost(self, container: Path) -> list[Path]:
        """Return what is in a folder or zip, below any that do no more than wrap another."""
        paths: list[Path] = []
        for _ in range(MAX_DEPTH):
            listing = self._folders.try_listing(container)
            if isinstance(listing, str):
                return []
            paths = listing.paths
            inner = self.candidates(paths)
            if len(inner) != 1 or not is_container(inner[0]) or self._sites.claims(paths):
                break
            if self.is_one_program(container):
                break
            container = inner[0]
        return paths

    def _count_rivals(self, paths: dict[str, Path]) -> int:
        """Return the size of the largest group of rivals among these named files and folders."""
        works = {
            name: self._reader.submission(name, [Upload(path, name)], self.wanted)
            for name, path in paths.items()
        }
        definitions = Counter(
            function
            for work in works.values()
            for function in self.wanted
            if any(source.defines(function) for source in work.sources)
        )
        loose = [
            source
            for name, work in works.items()
            for source in work.sources
            if not is_container(paths[name])
        ]
        imported = imported_by_others(loose)
        programs = 0
        for name, work in works.items():
            has_python = not self.wanted and bool(work.sources)
            has_foreign_code = self._any_language and bool(work.foreign_code)
            is_part = is_spare(name) or Path(name).stem in imported
            programs += (has_python or has_foreign_code) and not is_part
        return max([programs, *definitions.values()])


def _may_hold_code(path: Path) -> bool:
    """Return whether the path is a folder, a zip, or code in any language."""
    return is_python(path.name) or is_foreign(path.name) or is_container(path)
