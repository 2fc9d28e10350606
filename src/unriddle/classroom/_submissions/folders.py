"""Lists what is in folders and zips, without following a link or showing the teacher's files."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from unriddle.classroom._submissions.archives import Unzipper, is_shortage
from unriddle.classroom._submissions.model import is_foreign
from unriddle.classroom._submissions.paths import is_clutter, is_container, is_python, is_zip
from unriddle.util.errors import UnriddleError, quoted

# How many folders or zips, one inside another, are searched.
MAX_DEPTH = 8


class Listing(NamedTuple):
    """What lies directly in a folder, sorted, apart from clutter."""

    # Its plain files and folders.
    paths: list[Path]
    # Its symbolic links, which could lead to a classmate's work or the teacher's.
    links: list[Path]
    # What the teacher has said is nobody's work.
    excluded: list[Path]


class Contents(NamedTuple):
    """All that is in a folder or zip, at any depth. Names are relative, such as "src/hw.py"."""

    files: dict[str, Path]
    # The folders and zips that could not be opened, each with the reason.
    errors: dict[Path, str]
    # Remarks on whatever else was left out.
    notes: list[str]


class Folders:
    """Opens folders and zips. It unpacks each zip only once, into a scratch folder."""

    def __init__(self, scratch: Path, exclude: Iterable[Path]) -> None:
        self._unzipper = Unzipper(scratch)
        # Messages for the teacher about entries of zips that were skipped.
        self.notices = self._unzipper.notices
        self._unpacked: dict[Path, Path | UnriddleError] = {}
        self._listings: dict[Path, Listing] = {}
        self._excluded: set[tuple[int, int]] = set()
        for path in exclude:
            with suppress(OSError):  # The folder for feedback may not exist yet.
                self._excluded.add(_identity(path))

    def is_excluded(self, path: Path) -> bool:
        """Return whether the path is one of the teacher's own, however it is spelled."""
        return bool(self._excluded) and _identity(path) in self._excluded

    def listing(self, container: Path) -> Listing:
        """Return what lies directly in a folder or zip."""
        if container not in self._listings:
            listing = Listing([], [], [])
            for path in sorted(self._as_folder(container).iterdir()):
                if is_clutter(path):
                    continue
                if path.is_symlink():
                    listing.links.append(path)
                elif self.is_excluded(path):
                    listing.excluded.append(path)
                elif path.is_file() or path.is_dir():
                    listing.paths.append(path)
            self._listings[container] = listing
        return self._listings[container]

    def try_listing(self, container: Path) -> Listing | str:
        """Return what lies directly in a folder or zip, or the reason that it cannot be opened."""
        try:
            return self.listing(container)
        except UnriddleError as error:
            return str(error)
        except OSError as error:
            if is_shortage(error):
                raise
            return f"cannot read {quoted(container.name)}: {error.strerror}"

    def contents(self, container: Path, *, unwrap: bool = False, depth: int = 0) -> Contents:
        """Return every file in a folder or zip. A zip inside it is replaced by what that holds.

        With `unwrap`, such a zip loses any folder that wraps all of its files.
        """
        listing = self.try_listing(container)
        if isinstance(listing, str):
            return Contents({}, {container: listing}, [])
        notes = [f"{link.name} is a symbolic link, and was left out" for link in listing.links]
        contents = Contents({}, {}, notes)
        # Zips come last, so that their files give way to others of the same name.
        for path in sorted(listing.paths, key=is_zip):
            if not is_container(path):
                contents.files[path.name] = path
            elif depth + 1 == MAX_DEPTH:
                notes.append(f"{path.name} is over {MAX_DEPTH} folders deep, and was left out")
            else:
                inner = self.contents(path, unwrap=unwrap, depth=depth + 1)
                files = unwrapped(inner.files) if unwrap and is_zip(path) else inner.files
                if path.is_dir() or not contents.files.keys().isdisjoint(files):
                    files = {f"{path.name}/{name}": file for name, file in inner.files.items()}
                contents.files.update(files)
                contents.errors.update(inner.errors)
                notes += inner.notes
        return contents

    def _as_folder(self, container: Path) -> Path:
        """Return a folder as it is, or the folder into which a zip was unpacked."""
        if container.is_dir():
            return container
        if container not in self._unpacked:
            try:
                self._unpacked[container] = self._unzipper.unpack(container)
            except UnriddleError as error:
                # Another try would count towards the limits again.
                self._unpacked[container] = error
        unpacked = self._unpacked[container]
        if isinstance(unpacked, UnriddleError):
            raise unpacked
        return unpacked


def unwrapped(files: dict[str, Path], known_names: Iterable[str] = ()) -> dict[str, Path]:
    """Return the files without the folders that wrap them all: "hw/Main.java" becomes "Main.java".

    It stops early if a file has one of the `known_names`, since that shows where it belongs.
    Data without code stays in its folder, where the student's code will look for it.
    """
    if not any(is_python(name) or is_foreign(name) for name in files):
        return files
    known = set(known_names)
    while known.isdisjoint(files):
        tops = {name.partition("/")[0] for name in files}
        if len(tops) != 1 or not tops.isdisjoint(files):
            break
        files = {name.partition("/")[2]: path for name, path in files.items()}
    return files


def _identity(path: Path) -> tuple[int, int]:
    """Return numbers that are the same for every path to one file."""
    status = path.stat()
    return status.st_dev, status.st_ino
