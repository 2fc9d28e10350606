"""Reading and writing users' files without losing anything."""

import os
from pathlib import Path

from unriddle.util.errors import BadFile, TooLarge, quoted

FilePath = str | os.PathLike[str]


def read_bytes(path: FilePath, limit: int, what: str) -> bytes:
    """The whole file, unless it has over `limit` bytes. `what` names it in errors."""
    try:
        with Path(path).open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            # A pipe has no size, so the read is bounded too.
            data = b"" if too_large else file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise BadFile(f"cannot read the {what} {_cause(path, error)}") from None
    if too_large or len(data) > limit:
        size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB"
        raise TooLarge(f"the {what} {quoted(path, 200)} is over the limit of {size}")
    return data


def write_atomically(path: FilePath, data: bytes) -> None:
    """Replaces the file in one step, so that a crash leaves the old content or the new."""
    try:
        target = Path(path)
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # A device or pipe must not be replaced by a file.
            return
        target = target.resolve()
        draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise BadFile(f"cannot write {_cause(path, error)}") from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise BadFile(f"cannot make the folder {_cause(path, error)}") from None


def check_writable(path: FilePath) -> None:
    """Fails now, so that a long search is not lost to a mistyped path."""
    target = Path(path)
    if target.is_dir():
        raise BadFile(f"cannot write {quoted(path, 200)}: it is a folder")
    if not target.exists() and not os.access(target.parent, os.W_OK):
        raise BadFile(f"cannot write {quoted(path, 200)}: its folder is missing or read-only")


def _cause(path: FilePath, error: Exception) -> str:
    return f"{quoted(path, 200)}: {getattr(error, 'strerror', None) or error}"
