"""Says whose work each file or folder is, in the export of a course site.

    Canvas       leeann_[LATE_]USERID_FILEID_hw.py, or [LATE_]anon_CODE_FILEID_hw.py
    Moodle       Ann Lee_ID_assignsubmission_file/hw.py, or with _ for the slash
    Brightspace  USERID-FOLDERID - Ann Lee - Sep 24, 2024 926 PM/hw.py, or with " - " for the slash
    Blackboard   Title_username_attempt_2026-09-24-21-26-01_hw.py, beside a receipt
    Gradescope   submission_N/hw.py, beside submission_metadata.yml

An *upload* is one such file or folder. A student may have many.
"""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from unriddle.classroom._submissions.paths import is_zip
from unriddle.classroom._submissions.site_records import Receipt, read_receipt, read_submitters
from unriddle.classroom._submissions.upload_times import read_time

CANVAS = "Canvas"
BRIGHTSPACE = "Brightspace"
GRADESCOPE = "Gradescope"
_METADATA = "submission_metadata.yml"
# What sites write about the whole export.
INDEX_FILES = (_METADATA, "index.html")

# Canvas writes a page of its own for a student who handed in text or a link.
_CANVAS_FILE = r"(?:(?P<number>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_CANVAS_ANONYMOUS = re.compile(rf"(?:LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]+))_{_CANVAS_FILE}")
# A group's name may end in a small number, as in "team_1", which the long IDs after it give away.
_CANVAS_NAMED = re.compile(
    r"(?P<name>.+?(?:_\d\d?(?=_\d{4,}_\d{5,}_))?)"
    rf"(?:_(?i:late))?_(?P<id>[1-9]\d*)_{_CANVAS_FILE}"
)
# The default group has no ID.
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?__?assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?"
)
_BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ - (?P<rest>.+)")
# Some schools' exports have no space before the dash that follows the name.
_BRIGHTSPACE_FIELD = re.compile(r" ?- (?=(?P<time>.+?)(?: - (?P<file>.+))?$)")
_BLACKBOARD = re.compile(
    r"(?P<attempt>(?P<owner>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5}))"
    r"(?:_(?P<file>.+)|(?P<receipt>\.txt))?"
)
_GRADESCOPE = re.compile(r"submission_(?P<number>\d+)")


class Student(NamedTuple):
    """Somebody whom a course site names, or a group that it treats as one."""

    site: str
    name: str
    # What the site's gradebook knows them by.
    id: str | None
    # What tells them from everyone else on the site. It is the ID, if they have one.
    key: str


class Upload(NamedTuple):
    """A file, folder or zip of one student's."""

    # None if the student is on record, but there is no work.
    path: Path | None
    # What the student called it. It is empty for a folder that the site made.
    name: str = ""
    # Numbers that are larger for a later upload. They are empty if the site does not tell.
    order: tuple[int, ...] = ()


class Claim(NamedTuple):
    """A path in an export, and a student to whom it belongs."""

    path: Path
    student: Student
    upload: Upload
    # Whether the ID had to be guessed, from a name that can be split in several ways.
    is_guess: bool = False


class SiteReader:
    """Reads the names in exports, and the sites' records that lie beside them."""

    def __init__(self) -> None:
        self._read_submitters = cache(read_submitters)
        self._read_receipt = cache(read_receipt)

    def claims(self, paths: Sequence[Path]) -> list[Claim]:
        """Return whose each path is, for those of one folder's paths that a course site named.

        Partners on Gradescope each have a claim to the same path.
        """
        claims = list(self._blackboard(paths))
        claimed = {claim.path for claim in claims}
        for path in paths:
            if path not in claimed:
                # Canvas comes last, since the other sites' names may happen to fit its form.
                claims += (
                    _moodle(path) or _brightspace(path) or self._gradescope(path) or _canvas(path)
                )
        return claims

    def absentees(self, paths: Sequence[Path]) -> list[Claim]:
        """Return the students whom Gradescope lists for a folder that is not among the paths."""
        metadata = next((path for path in paths if path.name == _METADATA), None)
        if metadata is None:
            return []
        present = {path.stem for path in paths}
        return [
            Claim(metadata.with_name(folder), student, Upload(None))
            for folder in self._read_submitters(metadata)
            if _GRADESCOPE.fullmatch(folder) and folder not in present
            for student in self._submitters(metadata.with_name(folder))
        ]

    def _gradescope(self, path: Path) -> list[Claim]:
        match = _GRADESCOPE.fullmatch(path.stem if is_zip(path) else path.name)
        if not match or not (path.is_dir() or is_zip(path)):
            return []
        students = self._submitters(path) or [Student(GRADESCOPE, path.stem, None, str(path))]
        upload = Upload(path, "", (int(match["number"]),))
        return [Claim(path, student, upload) for student in students]

    def _submitters(self, folder: Path) -> list[Student]:
        """Return the students whom the metadata beside a Gradescope folder lists for it."""
        metadata = folder.with_name(_METADATA)
        if not _is_plain_file(metadata):
            return []
        students = []
        for name, sid, email in self._read_submitters(metadata).get(folder.stem, []):
            key = sid or email or str(folder / name)
            shown = _tidy(name) or email or sid or folder.stem
            students.append(Student(GRADESCOPE, shown, sid or None, key))
        return students

    def _blackboard(self, paths: Sequence[Path]) -> Iterator[Claim]:
        """Yield the claims to Blackboard's files, whose *owner* is the "Title_username" in them."""
        matches = {path: match for path in paths if (match := _BLACKBOARD.fullmatch(path.name))}
        receipts = {}
        for path, match in matches.items():
            receipt_path = path.with_name(f"{match['attempt']}.txt")
            if _is_plain_file(receipt_path):
                receipts[path] = self._read_receipt(receipt_path, match["owner"])
        named = {
            matches[path]["owner"]: receipt for path, receipt in receipts.items() if receipt.name
        }
        username_of = _username_reader({match["owner"] for match in matches.values()}, named)

        for path, match in matches.items():
            owner = match["owner"]
            username = username_of(owner)
            name = _tidy(named[owner].name) if owner in named else username
            original_names = receipts[path].original_names if path in receipts else {}
            file = original_names.get(path.name) or match["file"] or ""
            time = tuple(map(int, match["time"].split("-")))
            is_work = bool(file) or path.is_dir()
            upload = Upload(path if is_work else None, file, time)
            is_guess = not named and owner.count("_") > 1
            yield Claim(path, Student("Blackboard", name, username, username), upload, is_guess)


def _username_reader(owners: set[str], receipts: dict[str, Receipt]) -> Callable[[str], str]:
    """Return a function that takes the username from Blackboard's "Title_username".

    Both parts may have underscores. The student's receipt settles it. Failing that, the title is
    the one in classmates' receipts, or else the start that all the owners share.
    """
    titles = {owner.removesuffix(receipt.username) for owner, receipt in receipts.items()}
    if not titles and len(owners) > 1:
        shared_start = os.path.commonprefix(list(owners))  # noqa: RUF071 (these are not paths)
        titles = {shared_start.rpartition("_")[0] + "_"}

    def username_of(owner: str) -> str:
        if owner in receipts:
            return receipts[owner].username
        title = max(filter(owner.startswith, titles), key=len, default="")
        return owner.removeprefix(title) if title else owner.rpartition("_")[2]

    return username_of


def _canvas(path: Path) -> list[Claim]:
    match = _CANVAS_ANONYMOUS.fullmatch(path.name) or _CANVAS_NAMED.fullmatch(path.name)
    # Canvas makes no folders, but the teacher may have unpacked a student's zip where it lay.
    if not match or (path.is_dir() and not is_zip(path.with_name(f"{path.name}.zip"))):
        return []
    student = Student(CANVAS, _tidy(match["name"]), match["id"], match["id"])
    order = (int(match["number"]),) if match["number"] else ()
    return [Claim(path, student, Upload(path, match["file"] or match["page"], order))]


def _moodle(path: Path) -> list[Claim]:
    match = _MOODLE.fullmatch(path.name)
    if not match and is_zip(path):
        match = _MOODLE.fullmatch(path.stem)
    if not match or not (match["file"] or path.is_dir() or is_zip(path)):
        return []
    name = _tidy(match["name"])
    if name == "Participant" and match["id"]:  # Blind marking gives everyone this name.
        name = f"Participant {match['id']}"
    student = Student("Moodle", name, match["id"], match["id"] or name)
    return [Claim(path, student, Upload(path, match["file"] or ""))]


def _brightspace(path: Path) -> list[Claim]:
    match = _BRIGHTSPACE.fullmatch(path.name)
    if not match:
        return []
    # The names of the student and the file may have dashes too, so the time is what parts them.
    fields = [
        field
        for field in _BRIGHTSPACE_FIELD.finditer(match["rest"])
        if re.search(r"\d", field["time"]) and (field["file"] or path.is_dir())
    ]
    if not fields:
        return []
    field = next((field for field in fields if read_time(field["time"])), fields[0])
    student = Student(BRIGHTSPACE, _tidy(match["rest"][: field.start()]), match["id"], match["id"])
    upload = Upload(path, field["file"] or "", read_time(field["time"]) or ())
    return [Claim(path, student, upload)]


def _tidy(name: str) -> str:
    """Return a name with single spaces, and with the accents that macOS splits off put back."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def _is_plain_file(path: Path) -> bool:
    return not path.is_symlink() and path.is_file()
