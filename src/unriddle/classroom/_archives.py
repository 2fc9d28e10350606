"""Zips, as course sites export them and as students hand them in."""

import lzma
import shutil
import zipfile
import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path

from unriddle.util.errors import BadFile, TooLarge, quoted
from unriddle.util.limits import MAX_ZIP_BYTES, MAX_ZIP_ENTRIES

# RuntimeError is for a password, and for a method of compression that Python lacks.
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.error, zlib.error, lzma.LZMAError)
_NAME_IS_UTF8 = 1 << 11


class Unzipper:
    """Unpacks into a scratch folder. The limits are on all that it unpacks, zips in zips too."""

    def __init__(self, scratch: Path) -> None:
        self.notices: list[str] = []
        self._folders = (scratch / str(number) for number in count())
        self._bytes, self._entries = 0, 0

    def unpack(self, path: Path) -> Path:
        folder, named = next(self._folders), quoted(path.name, 200)
        try:
            folder.mkdir()
            with zipfile.ZipFile(path) as archive:
                self._admit(archive.infolist(), named)
                for entry in archive.infolist():
                    self._write(archive, entry, folder)
        except TooLarge:
            raise
        except _DAMAGE as error:
            cause = "it needs a password" if "password" in str(error) else str(error)
            cause = getattr(error, "strerror", None) or cause
            raise BadFile(f"cannot unpack {named}: {cause}") from None
        return folder

    def _admit(self, entries: list[zipfile.ZipInfo], named: str) -> None:
        # zipfile gives no more of an entry than the size that the entry states.
        size = self._bytes + sum(entry.file_size for entry in entries)
        if size > MAX_ZIP_BYTES:
            raise TooLarge(f"unpacked, {named} passes the limit of {MAX_ZIP_BYTES // 10**6} MB")
        if self._entries + len(entries) > MAX_ZIP_ENTRIES:
            raise TooLarge(f"unpacked, {named} passes the limit of {MAX_ZIP_ENTRIES:,} files")
        self._bytes, self._entries = size, self._entries + len(entries)

    def _write(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, folder: Path) -> None:
        name = entry.filename.replace("\\", "/")
        if not entry.flag_bits & _NAME_IS_UTF8:
            with suppress(UnicodeError):  # macOS and Info-ZIP write UTF-8 without saying so.
                name = name.encode("cp437").decode()
        target = folder / name
        if ".." in name.split("/") or not target.is_relative_to(folder):
            self.notices.append(f"skipped {quoted(name, 200)}, which points outside its zip")
        elif name.endswith("/"):
            target.mkdir(parents=True, exist_ok=True)
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.exists():  # Two students' files may have one name.
                target = target.with_stem(f"{target.stem} ({entry.header_offset})")
            # Always a plain file, so that no later entry can leave by a link.
            with archive.open(entry) as packed, target.open("xb") as file:
                shutil.copyfileobj(packed, file)
