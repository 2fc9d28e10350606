"""Unpacks the zips that course sites export and that students hand in.

A zip is not trusted. Its size and its number of files are limited, and no entry can be written
outside the scratch folder.
"""

import errno
import lzma
import shutil
import zipfile
import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path

from unriddle.util.errors import BadFile, TooLarge, quoted
from unriddle.util.limits import MAX_ZIP_BYTES, MAX_ZIP_ENTRIES

# What a damaged zip can raise. RuntimeError is for a method of compression that Python lacks.
_UNPACKING_ERRORS = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    zipfile.error,
    zlib.error,
    lzma.LZMAError,
)
# Two of the flags that the zip format gives each entry.
_ENCRYPTED_FLAG = 1 << 0
_UTF8_NAME_FLAG = 1 << 11
# The errors that say that this machine has run out of space, memory or open files.
_SHORTAGES = (errno.ENOSPC, errno.EDQUOT, errno.ENOMEM, errno.EMFILE, errno.ENFILE)


def is_shortage(error: BaseException) -> bool:
    """Return whether an error, such as a full disk, is the machine's fault and not a file's."""
    return isinstance(error, OSError) and error.errno in _SHORTAGES


class Unzipper:
    """Unpacks zips into numbered folders inside one scratch folder.

    The limits apply to the sum of all that it unpacks, so zips inside zips cannot get round them.
    """

    def __init__(self, scratch: Path) -> None:
        # A message for the teacher about each entry that was skipped.
        self.notices: list[str] = []
        self._unused_folders = (scratch / str(number) for number in count())
        self._total_bytes = 0
        self._total_entries = 0

    def unpack(self, path: Path) -> Path:
        """Unpack a zip into a new folder, and return that folder.

        Raise TooLarge if it passes a limit, and BadFile if it is damaged or needs a password.
        A full disk raises OSError.
        """
        folder = next(self._unused_folders)
        # Messages show at most 200 characters of a name.
        quoted_name = quoted(path.name, 200)
        try:
            folder.mkdir()
            with zipfile.ZipFile(path) as archive:
                self._count_towards_limits(archive.infolist(), quoted_name)
                for entry in archive.infolist():
                    self._extract(archive, entry, folder)
        except TooLarge:  # It is a ValueError, which the next clause would reword.
            raise
        except _UNPACKING_ERRORS as error:
            if is_shortage(error):
                raise
            cause = getattr(error, "strerror", None) or str(error)
            raise BadFile(f"cannot unpack {quoted_name}: {cause}") from None
        return folder

    def _count_towards_limits(self, entries: list[zipfile.ZipInfo], quoted_name: str) -> None:
        """Add a zip's entries to the running totals, or raise TooLarge if they would not fit."""
        # The stated sizes can be relied on: zipfile gives no more of an entry than it states.
        total_bytes = self._total_bytes + sum(entry.file_size for entry in entries)
        total_entries = self._total_entries + len(entries)
        if total_bytes > MAX_ZIP_BYTES:
            megabytes = MAX_ZIP_BYTES // 10**6
            raise TooLarge(f"unpacked, {quoted_name} passes the limit of {megabytes} MB")
        if total_entries > MAX_ZIP_ENTRIES:
            raise TooLarge(f"unpacked, {quoted_name} passes the limit of {MAX_ZIP_ENTRIES:,} files")
        self._total_bytes = total_bytes
        self._total_entries = total_entries

    def _extract(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, folder: Path) -> None:
        """Write one entry under `folder`, or add a notice if its path leads outside."""
        name = _entry_name(entry)
        target = folder / name
        if ".." in name.split("/") or not target.is_relative_to(folder):
            self.notices.append(f"skipped {quoted(name, 200)}, which points outside its zip")
            return
        if name.endswith("/"):
            target.mkdir(parents=True, exist_ok=True)
            return
        if entry.flag_bits & _ENCRYPTED_FLAG:
            raise BadFile("it needs a password")
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists():  # Two students' files may have one name. Their offsets always differ.
            target = target.with_stem(f"{target.stem} ({entry.header_offset})")
        # Even a link is written as a plain file, so that no later entry can leave through it.
        with archive.open(entry) as packed, target.open("xb") as file:
            shutil.copyfileobj(packed, file)


def _entry_name(entry: zipfile.ZipInfo) -> str:
    """Return an entry's path within its zip, with forward slashes and the right accents."""
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & _UTF8_NAME_FLAG:
        # zipfile has read the name as code page 437, but macOS and Info-ZIP write UTF-8 without
        # setting the flag.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name
