"""Saves each student's feedback as a text file, and never over a file that anyone else wrote.

Each file ends with a *seal*: a line with a digest of the text above it. A file whose seal is intact
is earlier feedback that nobody has added to, and only such a file is replaced.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from unriddle.util.decoding import decode
from unriddle.util.errors import BadFile, TooLarge
from unriddle.util.files import check_writable, make_folder, read_bytes, write_atomically
from unriddle.util.limits import MAX_NOTEBOOK_BYTES
from unriddle.util.terminal import escape_controls

# A feedback file is named after at most this many characters of the student's name.
_MAX_NAME_LENGTH = 60
# What Windows forbids in a file's name, and the ~ that is kept for numbering names that clash.
_RESERVED_CHARACTERS = re.compile(r'[<>:"/\\|?*~\n]')
_SEAL = "[Marked by Unriddle, {}]"
_DIGEST_LENGTH = 8
# The seal of an HTML file is a comment.
_SEAL_LINE = re.compile(r"(?:<!-- )?\[Marked by Unriddle, (\w+)\](?: -->)?\s*\Z")


def choose_files(folder: Path, names: Sequence[str], suffix: str) -> tuple[list[Path], list[Path]]:
    """Make the folder, and return a path in it for each name, and the files that were left alone.

    A name that is taken gets a number, as in "ann~2". Some file systems ignore case, so "Ann" and
    "ann" count as one name. Raise BadFile if a path cannot be written.
    """
    make_folder(folder)
    files, kept = [], []
    taken: set[str] = set()
    for name in names:
        for file in _possible_files(folder, name, suffix):
            if file.name.casefold() in taken:
                continue
            taken.add(file.name.casefold())
            if _may_write(file):
                check_writable(file)
                files.append(file)
                break
            kept.append(file)
    return files, kept


def write_sealed(file: Path, text: str) -> None:
    """Write a text with its seal. Raise BadFile if someone else's file has appeared at the path."""
    if not _may_write(file):
        raise BadFile(f"{file.name} was changed during the marking, so it was left as it is")
    seal = _SEAL.format(_digest(text))
    if file.suffix == ".html":
        seal = f"<!-- {seal} -->"
    write_atomically(file, f"{text}\n{seal}\n".encode(errors="replace"))


def _possible_files(folder: Path, name: str, suffix: str) -> Iterator[Path]:
    stem = _RESERVED_CHARACTERS.sub("_", escape_controls(name))
    stem = stem.lstrip(".")[:_MAX_NAME_LENGTH] or "_"  # A leading dot would hide the file.
    yield folder / f"{stem}{suffix}"
    for number in count(2):
        yield folder / f"{stem}~{number}{suffix}"


def _may_write(file: Path) -> bool:
    """Return whether there is nothing at a path, or only a file of ours with its seal intact."""
    if file.is_symlink() or not file.is_file():
        return not file.is_symlink() and not file.exists()
    try:
        text, _, _ = decode(read_bytes(file, MAX_NOTEBOOK_BYTES, "file"), "file")
    except (BadFile, TooLarge):
        return False
    seal = _SEAL_LINE.search(text)
    return bool(seal and seal[1] == _digest(text[: seal.start()]))


def _digest(text: str) -> str:
    """Return a digest of a text's words, which an editor keeps even as it changes the line ends."""
    words = " ".join(text.lstrip("\ufeff").split())
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:_DIGEST_LENGTH]
