"""Works out who handed in what, from the files, folders and zips that a teacher names.

Within the folder or zip of a class, a student is one of these:

    ann.py                               a loose file, among the files of other students
    bob/ or bob.zip                      a folder or zip of their own
    cy_12_7_hw.py, cy_12_8_helper.py     all that a course site marked with the same student

The class itself may be wrapped in further folders or zips. Throughout, `wanted` names the functions
that the students were to write. It is empty if they were to write a whole program.

A `Submission` is all of one student's work, and has a `Source` for each script or notebook. A
*course site* is one such as Moodle or Canvas, whose export says whose each file is.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from unriddle.classroom._submissions.archives import is_shortage
from unriddle.classroom._submissions.course_sites import (
    BRIGHTSPACE,
    CANVAS,
    GRADESCOPE,
    INDEX_FILES,
    Claim,
    SiteReader,
    Upload,
)
from unriddle.classroom._submissions.folders import MAX_DEPTH, Folders
from unriddle.classroom._submissions.layout import Layout
from unriddle.classroom._submissions.model import Submission, is_foreign
from unriddle.classroom._submissions.neighbours import Neighbours, note_missing_helpers
from unriddle.classroom._submissions.own_work import WorkReader
from unriddle.classroom._submissions.paths import is_container, is_course_file, is_python
from unriddle.classroom._submissions.programs import is_whole_program
from unriddle.util.errors import BadFile, quoted
from unriddle.util.option_names import option_name
from unriddle.util.text import examples_and_more

_MAX_NAMES_SHOWN = 5


class FoundSubmission(NamedTuple):
    """A student's submission, with where it was found."""

    submission: Submission
    # Ever longer names, to tell it from another of the same name: ("hw.py", "monday/hw.py"), or
    # ("Ann Lee", "Ann Lee (12)") for a student of a course site.
    longer_names: tuple[str, ...]
    # What tells this student from all others, however they were reached. It is their first file or
    # folder. Partners share a folder, so on a course site the student's key is added to it.
    path: Path


@contextmanager
def find_submissions(
    paths: Iterable[str],
    wanted: Sequence[str],
    *,
    any_language: bool = False,
    exclude: Iterable[Path] = (),
    scratch: Path | None = None,
) -> Iterator[tuple[list[Submission], list[str]]]:
    """Yield the submission of every student at these paths, and any notices for the teacher.

    A student has the name that the course site gives, or else that of their folder or the stem of
    their file. They get a longer name if two would be alike. Files that were unpacked from zips
    last until the `with` block ends. The keywords are those of `open_finder`.
    """
    with open_finder(any_language=any_language, exclude=exclude, scratch=scratch) as finder:
        # A student who is reached through two of the paths counts once.
        by_path = {found.path: found for path in paths for found in finder.find(path, wanted)}
        students = by_path.values()
        if not students:
            raise BadFile("there is no student's work to mark, only the teacher's own files")
        names = unique_names([(found.submission.name, *found.longer_names) for found in students])
        submissions = [
            found.submission._replace(name=name)
            for found, name in zip(students, names, strict=True)
        ]
        yield submissions, finder.notices


@contextmanager
def open_finder(
    *, any_language: bool = False, exclude: Iterable[Path] = (), scratch: Path | None = None
) -> Iterator["SubmissionFinder"]:
    """Yield a finder whose unpacked files are deleted when the `with` block ends.

    With `any_language`, code in languages other than Python counts as work. `exclude` gives files
    and folders that are nobody's work. Zips are unpacked under `scratch`, or else under the
    system's temporary folder.
    """
    with TemporaryDirectory(prefix="unriddle-", dir=scratch, ignore_cleanup_errors=True) as folder:
        yield SubmissionFinder(Path(folder).resolve(), any_language=any_language, exclude=exclude)


def unique_names(choices: Sequence[Sequence[str]]) -> list[str]:
    """Return, for each student, the first of their possible names that no other student has.

    A student who shares all of their names gets the last.
    """
    owners = Counter(name for names in choices for name in set(names))
    return [next((name for name in names if owners[name] == 1), names[-1]) for names in choices]


class SubmissionFinder:
    """Finds the students at a path.

    It remembers the students of course sites. One who is found again has the same `path` as before,
    and a submission that takes in all of their uploads so far.

    A parameter called `shown_as` is a path as the teacher would write it. That differs from the
    path on disk if it came out of a zip.
    """

    def __init__(
        self, scratch: Path, *, any_language: bool = False, exclude: Iterable[Path] = ()
    ) -> None:
        self._any_language = any_language
        self._folders = Folders(scratch, exclude)
        self._sites = SiteReader()
        self._reader = WorkReader(self._folders, any_language=any_language)
        # Messages for the teacher about what was skipped or assumed. Unpacking adds its own.
        self.notices = self._folders.notices
        # Each student's claims by their path, under the student's site and key.
        self._claims: defaultdict[tuple[str, str], dict[Path, Claim]] = defaultdict(dict)
        self._export_numbers = count()

    def find(self, given: str, wanted: Sequence[str]) -> list[FoundSubmission]:
        """Return the students at the path that the teacher gave, or raise BadFile if none has code.

        An excluded path has no students, and raises nothing. A full disk raises OSError.
        """
        shown_as = Path(given)
        layout = Layout(
            self._folders, self._sites, self._reader, wanted, any_language=self._any_language
        )
        try:
            if not given or not shown_as.exists():
                raise BadFile(f"there is no file or folder {quoted(given, 200)}")
            # A link that the teacher names is followed, and a file keeps the name that they gave.
            if shown_as.is_dir():
                path = shown_as.resolve()
            else:
                path = shown_as.parent.resolve() / shown_as.name
            is_excluded = self._folders.is_excluded(path)
            # Feedback may be written into the class's own folder, so a folder is still searched.
            if is_excluded and not path.is_dir():
                return []
            notice_count = len(self.notices)
            students = self._find_given(path, layout, shown_as)
            if any(self._has_code(found.submission) for found in students):
                return students
            if is_excluded:
                del self.notices[notice_count:]
                return []
            raise self._why_no_code(path, given)
        except OSError as error:
            if is_shortage(error):
                raise
            raise BadFile(f"cannot read {quoted(given, 200)}: {error.strerror}") from None

    def _has_code(self, submission: Submission) -> bool:
        return bool(submission.sources or (self._any_language and submission.foreign_code))

    def _why_no_code(self, path: Path, given: str) -> BadFile:
        """Return the error for a path at which nobody has code."""
        names = self._folders.contents(path).files if is_container(path) else [path.name]
        foreign = next(filter(is_foreign, names), None)
        if foreign and not self._any_language:
            return BadFile(
                f"{quoted(given, 200)} has no Python, only code such as {quoted(foreign)}; to run "
                f"whole programs in another language, use {option_name('run')} for marking "
                f"or {option_name('program')} for ranking"
            )
        code = "a program's source file" if self._any_language else "a .py file or a notebook"
        return BadFile(f"{quoted(given, 200)} is not {code}, or a folder or zip that holds one")

    def _find_given(self, path: Path, layout: Layout, shown_as: Path) -> list[FoundSubmission]:
        """Return the students at a path, which may be a single file or upload."""
        claims = layout.claims([path])
        if claims and claims[0].student.site == CANVAS:
            # Other paths may have shown that such names are not from Canvas after all.
            earlier = self._claims.get((CANVAS, claims[0].student.key), {})
            together = self._sites.claims(list(earlier))
            is_class = is_container(path) and layout.holds_class(path)
            if is_class or layout.is_canvas_by_chance([*together, *claims], alone=False):
                claims = []

        if claims:
            students = self._from_claims(claims, layout, shown_as.parent)
        elif is_container(path):
            return self._find_class(path, layout, shown_as)
        elif path.is_file() and (is_python(path.name) or layout.is_code(path.name)):
            students = [self._from_path(path, layout, shown_as)]
        else:
            return []
        if is_container(path):
            return students
        return [
            found._replace(submission=note_missing_helpers(found.submission, path.parent))
            for found in students
        ]

    def _find_class(
        self, container: Path, layout: Layout, shown_as: Path, depth: int = 0
    ) -> list[FoundSubmission]:
        """Return the students in a class's folder or zip, with a notice of what else is there."""
        listing = self._folders.listing(container)
        paths = listing.paths
        absentees = self._sites.absentees(paths)
        claims = layout.claims(paths) + absentees
        if not claims and layout.is_one_program(container):
            self.notices.append(f"took all of {quoted(container.name)} as one student's work")
            return [self._from_path(container, layout, shown_as)]
        self._notice("did not follow these symbolic links", [link.name for link in listing.links])
        absent_names = [claim.student.name for claim in absentees]
        self._notice("listed by Gradescope, but with no folder in the export", absent_names)

        claimed = {claim.path for claim in claims}
        unclaimed = [path for path in layout.candidates(paths) if path not in claimed]
        is_lone = len(unclaimed) == 1 and not claims
        holds_students = layout.holds_class if is_lone else layout.holds_export
        inner_classes = [
            path
            for path in unclaimed
            if depth < MAX_DEPTH and is_container(path) and holds_students(path)
        ]
        others = {
            path: self._from_path(path, layout, shown_as / path.name)
            for path in unclaimed
            if path not in inner_classes
        }
        if is_lone and not inner_classes:
            self._notice_if_several_parts(unclaimed[0], layout)

        neighbours = Neighbours(listing, claimed, layout.wanted, self._reader)
        from_site = self._from_claims(claims, layout, shown_as, neighbours)
        others = self._students_among(others, neighbours, layout, has_site=bool(claims))
        helpers = sorted(path.name for path in neighbours.helpers - others.keys())
        self._notice("taken as helpers, which are no student's work", helpers)
        accounted_for = {*claimed, *inner_classes, *others, *neighbours.imported}
        skipped = [
            path.name
            for path in paths
            if path not in accounted_for
            and not is_course_file(path.name)
            and not (claims and path.name in INDEX_FILES)
        ]
        self._notice("skipped, as no student's code", skipped)

        students = [*from_site, *others.values()]
        for path in inner_classes:
            students += self._find_class(path, layout, shown_as / path.name, depth + 1)
        return list({found.path: found for found in students}.values())

    def _students_among(
        self,
        candidates: dict[Path, FoundSubmission],
        neighbours: Neighbours,
        layout: Layout,
        *,
        has_site: bool,
    ) -> dict[Path, FoundSubmission]:
        """Return those loose files, folders and zips that are students, each with its helpers."""
        loose = {
            path: found._replace(submission=neighbours.add_helpers(found.submission))
            for path, found in candidates.items()
            if not is_container(path)
        }

        def is_student(path: Path, submission: Submission) -> bool:
            if not is_container(path):
                return path not in neighbours.helpers
            if any(source.defines(name) for source in submission.sources for name in layout.wanted):
                return True
            if path in neighbours.imported and not any(map(is_whole_program, submission.sources)):
                return False
            # Beside loose files or a site's uploads, a folder without code is data. Among folders
            # alone, it is a student who handed in no code.
            return self._has_code(submission) or not (loose or has_site)

        return {
            path: loose.get(path, found)
            for path, found in candidates.items()
            if is_student(path, found.submission)
        }

    def _from_path(self, path: Path, layout: Layout, shown_as: Path) -> FoundSubmission:
        """Return the submission of a student who has one file, folder or zip."""
        name = path.name if path.is_dir() else path.stem
        submission = self._reader.submission(name, [Upload(path, path.name)], layout.wanted)
        if is_container(path):
            return FoundSubmission(submission, (name, str(shown_as.parent / name)), path)
        # The file is named for its student, so if that is random.py, it still imports the library.
        return FoundSubmission(submission._replace(modules={}), (path.name, str(shown_as)), path)

    def _from_claims(
        self,
        claims: list[Claim],
        layout: Layout,
        shown_as: Path,
        neighbours: Neighbours | None = None,
    ) -> list[FoundSubmission]:
        """Return a submission for each student in one folder of a course site's export."""
        groups: defaultdict[tuple[str, str], list[Claim]] = defaultdict(list)
        for claim in self._with_distinct_keys(claims):
            groups[claim.student.site, claim.student.key].append(claim)
        # Of two uploads that the site does not put in order, the one given later counts.
        export_number = next(self._export_numbers)
        students = []
        found_again = []
        unordered = []
        unnamed = []
        for key, group in groups.items():
            known = self._claims[key]
            student = group[-1].student
            if known and any(claim.path not in known for claim in group):
                found_again.append(student.name)
            for claim in group:
                order = (*(claim.upload.order or (0,)), export_number)
                upload = claim.upload._replace(order=order)
                known.setdefault(claim.path, claim._replace(upload=upload))
            if student.site == BRIGHTSPACE and _has_unknown_order(group):
                unordered.append(student.name)
            if student.site == GRADESCOPE and student.id is None:
                unnamed.append(student.name)
            found = self._from_uploads(list(known.values()), layout, shown_as)
            if neighbours and not all(is_container(claim.path) for claim in group):
                found = found._replace(submission=neighbours.add_helpers(found.submission))
            students.append(found)
        self._notice("found more than once, so the latest of each file counts", found_again)
        self._notice("cannot read the dates, so check which upload was marked for", unordered)
        self._notice("no student ID from Gradescope for", unnamed)
        guessed = sorted({claim.student.name for claim in claims if claim.is_guess})
        self._notice("Blackboard's receipts are missing, so check these usernames", guessed)
        return students

    def _with_distinct_keys(self, claims: list[Claim]) -> list[Claim]:
        """Return the claims, with the name added to any key that one folder gives to two people."""
        students = {claim.student for claim in claims}
        owners = Counter((student.site, student.key) for student in students)
        sharing = {student for student in students if owners[student.site, student.key] > 1}
        names = sorted(student.name for student in sharing)
        self._notice("kept apart, although they share an ID", names)
        renamed = {
            student: student._replace(key=f"{student.key} {student.name}") for student in sharing
        }
        return [
            claim._replace(student=renamed.get(claim.student, claim.student)) for claim in claims
        ]

    def _from_uploads(self, claims: list[Claim], layout: Layout, shown_as: Path) -> FoundSubmission:
        """Return the submission of a course site's student, from all of their claims."""
        site, name, site_id, key = claims[-1].student
        uploads = [claim.upload for claim in claims]
        submission = self._reader.submission(name, uploads, layout.wanted, site)
        first = claims[0].path
        labels = [site_id] if site_id else [first.stem, str(shown_as / first.stem)]
        longer_names = (name, *(f"{name} ({label})" for label in (*labels, f"{site} {key}")))
        path = first / key.replace("/", " ")
        return FoundSubmission(submission._replace(id=site_id), longer_names, path)

    def _notice_if_several_parts(self, path: Path, layout: Layout) -> None:
        """Say that the only folder or zip of a class is one student's, if that is in doubt."""
        if is_container(path):
            names = self._folders.contents(path).files
            if sum(map(layout.is_code, names)) > 1:
                self.notices.append(f"took all of {quoted(path.name)} as one student's work")

    def _notice(self, what: str, names: Sequence[str]) -> None:
        """Add a notice about these files or students, if there are any."""
        if names:
            shown = [quoted(name) for name in names[:_MAX_NAMES_SHOWN]]
            self.notices.append(f"{what}: {examples_and_more(shown, len(names))}")


def _has_unknown_order(claims: list[Claim]) -> bool:
    """Return whether a student uploaded at several times, and one of those cannot be read."""
    prefixes = {claim.path.name.removesuffix(claim.upload.name) for claim in claims}
    return len(prefixes) > 1 and not all(claim.upload.order for claim in claims)
