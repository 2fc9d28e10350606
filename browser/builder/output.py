"""Writes the static site into a folder, which may be live and may hold other things.

The site is `index.html`, `sw.js`, and entries of `files/` that have a hash in their names.
"""

import re
import shutil
from pathlib import Path

from builder import Files
from unriddle.util.errors import BadFile, quoted
from unriddle.util.files import make_folder, write_atomically

# The names that a build gives to the entries of `files/`: the page's folder, and the archives.
_BUILT_NAME = re.compile(r"page-[0-9a-f]{12}|[a-z-]+-[0-9a-f]{12}\.bin")
# Every `index.html` and `sw.js` that a build has written contains this.
_SIGNATURE = b"files/page-"


def prepare_folder(folder: Path) -> None:
    """Make the folder, or raise `BadFile` if it holds another site, before any long work."""
    for path in folder / "index.html", folder / "sw.js":
        is_ours = path.is_file() and _SIGNATURE in path.read_bytes()
        if path.exists() and not is_ours:
            # The message shortens a path of over 200 characters.
            raise BadFile(f"{quoted(path, 200)} is another site's; choose another folder")
    make_folder(folder / "files")


def write_site(folder: Path, files: Files) -> None:
    """Write the files in their order, and then remove what earlier builds left.

    If each file names only those before it, a visitor never meets a link to a missing one.
    """
    for name, content in files.items():
        path = folder / name
        make_folder(path.parent)
        write_atomically(path, content)

    current_names = {name.split("/")[1] for name in files if name.startswith("files/")}
    for path in (folder / "files").iterdir():
        if path.name in current_names or not _BUILT_NAME.fullmatch(path.name):
            continue
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
