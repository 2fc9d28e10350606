"""Writing the site into a folder that may be live, and may hold other things."""

import re
import shutil
from pathlib import Path

from builder import Files
from unriddle.util.errors import BadFile, quoted
from unriddle.util.files import make_folder, write_atomically

_OURS = re.compile(r"page-[0-9a-f]{12}|[a-z-]+-[0-9a-f]{12}\.bin")
_MARK = b"files/page-"


def prepare(folder: Path) -> None:
    """Fails before the long work."""
    for path in folder / "index.html", folder / "sw.js":
        if path.exists() and not (path.is_file() and _MARK in path.read_bytes()):
            raise BadFile(f"{quoted(path, 200)} is another site's; choose another folder")
    make_folder(folder / "files")


def write(folder: Path, files: Files) -> None:
    """The page comes after all that it names, and what it no longer names goes last."""
    for name, content in files.items():
        make_folder((folder / name).parent)
        write_atomically(folder / name, content)
    current = {name.split("/")[1] for name in files if "/" in name}
    for path in (folder / "files").iterdir():
        if _OURS.fullmatch(path.name) and path.name not in current:
            (shutil.rmtree if path.is_dir() else Path.unlink)(path)
