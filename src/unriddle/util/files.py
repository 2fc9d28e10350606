"""Read and write users' files, with clear errors and without losing data.

A read has a size limit. A write goes to a temporary *draft* beside the target, which then replaces
the target in one step. Failures are raised as `BadFile`, with a message that names the path.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from unriddle.util.errors import BadFile, TooLarge, quoted

FilePath = str | os.PathLike[str]

# A name that is made from another keeps only this many of its characters. That leaves room for a
# random ending, in any script and on any file system.
_MAX_STEM_LENGTH = 50
_MAX_SUFFIX_LENGTH = 10
# The permission bits that let the owner, the group or others write.
_WRITE_BITS = 0o222


def as_paths(paths: FilePath | Iterable[FilePath]) -> list[str]:
    """Return one path, or several, as a list of strings."""
    if isinstance(paths, str | os.PathLike):
        return [os.fspath(paths)]
    return [os.fspath(path) for path in paths]


def read_bytes(path: FilePath, limit: int, what: str) -> bytes:
    """Return the content of a file. Raise `TooLarge` if it has over `limit` bytes.

    `what` is what error messages call the file, such as "word list".
    """
    try:
        with Path(path).open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            # A pipe has no size, so the read is bounded too.
            data = b"" if too_large else file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise BadFile(f"cannot read the {what} {_path_and_cause(path, error)}") from None
    if too_large or len(data) > limit:
        size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB"
        raise TooLarge(f"the {what} {quoted(path, 200)} is over the limit of {size}")
    return data


def write_atomically(path: FilePath, data: bytes) -> None:
    """Replace a file in one step, so that a crash leaves either the old content or the new.

    The file keeps its permissions. A device or a pipe is written to directly. A symbolic link is
    followed, so it is the file that it points to that is replaced.
    """
    with _target_and_draft(path) as (target, draft):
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
    """Raise `BadFile` if `path` cannot be written, or if it is one of a job's `inputs`.

    Call this before a long job, so that a mistyped path loses neither the work nor an input.
    """
    with _target_and_draft(path) as (target, draft):
        if draft is None:
            return
        if any(_is_same_file(target, Path(source)) for source in inputs):
            raise OSError("it is one of the files to be read")
        draft.touch()


def write_or_save_elsewhere(path: FilePath, data: bytes) -> None:
    """Write a long job's result. If that fails, save it elsewhere, and still raise `BadFile`."""
    try:
        write_atomically(path, data)
    except BadFile as error:
        raise save_elsewhere(path, data, str(error)) from None


def save_elsewhere(path: FilePath, data: bytes, cause: str) -> BadFile:
    """Save data that could not go to `path` under a new name, and return an error to raise.

    The folder of `path` is tried first, and then the system's temporary folder. The error gives
    `cause`, and says where the data went.
    """
    from tempfile import gettempdir

    target = Path(path)
    stem, suffix = target.stem[:_MAX_STEM_LENGTH], target.suffix[:_MAX_SUFFIX_LENGTH]
    name = f"{stem}-{os.urandom(4).hex()}{suffix}"
    folders = [Path(gettempdir())]
    # If the target is a device, its folder is no place for a file.
    if target.is_file() or not target.exists():
        folders.insert(0, target.parent)
    for folder in folders:
        with suppress(BadFile):
            write_atomically(folder / name, data)
            return BadFile(f"{cause}; the result is in {quoted(folder / name, 400)} instead")
    return BadFile(f"{cause}; nor could the result be kept anywhere else")


def make_folder(path: Path) -> None:
    """Create a folder and its parents, unless it exists."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise BadFile(f"cannot make the folder {_path_and_cause(path, error)}") from None


@contextmanager
def _target_and_draft(path: FilePath) -> Iterator[tuple[Path, Path | None]]:
    """Yield the file to write and an unused path for its draft, and remove the draft afterwards.

    The draft is None for a device or a pipe, which must not be replaced. A failure to write, here
    or within the `with` block, is raised as `BadFile`.
    """
    try:
        target = Path(path)
        if target.is_dir():
            raise OSError("it is a folder")
        if target.exists() and not target.is_file():
            yield target, None
            return
        target = target.resolve()
        _check_permissions(target)
        draft = target.with_name(f".{target.name[:_MAX_STEM_LENGTH]}.{os.urandom(4).hex()}.tmp")
        try:
            yield target, draft
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise  # The reader has gone, which ends a program quietly.
    # `resolve` raises RuntimeError for a loop of symbolic links.
    except (OSError, ValueError, RuntimeError) as error:
        raise BadFile(f"cannot write {_path_and_cause(path, error)}") from None


def _check_permissions(target: Path) -> None:
    """Raise `OSError` if a file or its folder may not be written."""
    if not os.access(target.parent, os.W_OK):
        raise OSError("its folder is missing or read-only")
    # `os.access` lets the superuser write anything, so the file's mode is checked too.
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & _WRITE_BITS):
        raise OSError("it is read-only")


def _is_same_file(target: Path, other: Path) -> bool:
    """Return whether two paths name one file, which need not exist yet. `target` is resolved."""
    if target.exists() and other.exists():
        return target.samefile(other)
    return target == other.resolve()


def _path_and_cause(path: FilePath, error: Exception) -> str:
    """Return the end of a message, such as `'words.txt': Permission denied`."""
    cause = getattr(error, "strerror", None) or error
    return f"{quoted(path, 200)}: {cause}"
