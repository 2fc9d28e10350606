"""Reading and writing users' files without losing anything."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from unriddle.util.errors import BadFile, TooLarge, quoted

FilePath = str | os.PathLike[str]

# So many characters of a name leave room for more, in any script and file system.
_KEPT_NAME = 50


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
    with _writing(path) as (target, draft):
        if draft is None:
            target.write_bytes(data)
            return
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)


def check_writable(path: FilePath, inputs: Iterable[FilePath] = ()) -> None:
    """Fails now, so that neither long work nor one of its `inputs` is lost to a mistyped path."""
    with _writing(path) as (target, draft):
        if draft is None:
            return
        if any(_same(target, Path(each)) for each in inputs):
            raise OSError("it is one of the files to be read")
        draft.touch()


def write_or_keep(path: FilePath, data: bytes) -> None:
    """For the result of long work, which a failure must not lose."""
    try:
        write_atomically(path, data)
    except BadFile as error:
        raise kept_elsewhere(path, data, str(error)) from None


def kept_elsewhere(path: FilePath, data: bytes, cause: str) -> BadFile:
    """Saves what could not go to `path` under a new name. The error says why, and where."""
    from tempfile import gettempdir

    target = Path(path)
    name = f"{target.stem[:_KEPT_NAME]}-{os.urandom(4).hex()}{target.suffix[:10]}"
    beside = [target.parent] * (target.is_file() or not target.exists())  # Never among devices.
    for folder in (*beside, Path(gettempdir())):
        with suppress(BadFile):
            write_atomically(folder / name, data)
            return BadFile(f"{cause}; the result is in {quoted(folder / name, 400)} instead")
    return BadFile(f"{cause}; nor could the result be kept anywhere else")


@contextmanager
def _writing(path: FilePath) -> Iterator[tuple[Path, Path | None]]:
    """The file and a name for its draft. A device or pipe has none: it must not be replaced."""
    try:
        target = Path(path)
        if target.is_dir():
            raise OSError("it is a folder")
        if target.exists() and not target.is_file():
            yield target, None
            return
        target = target.resolve()
        if not os.access(target.parent, os.W_OK):
            raise OSError("its folder is missing or read-only")
        # Root may write anything, so the mode is asked too.
        if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise OSError("it is read-only")
        draft = target.with_name(f".{target.name[:_KEPT_NAME]}.{os.urandom(4).hex()}.tmp")
        try:
            yield target, draft
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    # A loop of links is a RuntimeError.
    except (OSError, ValueError, RuntimeError) as error:
        raise BadFile(f"cannot write {_cause(path, error)}") from None


def _same(target: Path, other: Path) -> bool:
    """A checkpoint may not exist yet."""
    return (
        target.samefile(other) if target.exists() and other.exists() else target == other.resolve()
    )


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise BadFile(f"cannot make the folder {_cause(path, error)}") from None


def _cause(path: FilePath, error: Exception) -> str:
    return f"{quoted(path, 200)}: {getattr(error, 'strerror', None) or error}"
