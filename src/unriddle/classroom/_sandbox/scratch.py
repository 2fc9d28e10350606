"""Fills and deletes the scratch folders in which confined processes work."""

import os
import shutil
import stat
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

# The files of a scratch folder, by their names within it. Each is a file to copy, or the content.
Files = Mapping[str, Path | bytes]


def fill_folder(folder: Path, files: Files) -> int:
    """Write the files under a folder, and return their size in bytes."""
    total = 0
    folder.mkdir()
    for name, source in files.items():
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(source, bytes):
            target.write_bytes(source)
        else:
            shutil.copyfile(source, target)
        # A zip loses the right to run a file, and a command such as ./play needs it.
        target.chmod(stat.S_IRWXU)
        total += target.stat().st_size
    return total


def delete_folder(folder: Path) -> None:
    """Delete a scratch folder, whatever a process has left in it."""
    try:
        shutil.rmtree(folder)
    except (OSError, RecursionError):
        if sys.platform != "win32" and folder.exists():
            # These cope with folders that are locked, or are nested thousands deep.
            for command in ["chmod", "-R", "u+rwx"], ["rm", "-rf"]:
                subprocess.run([*command, folder], capture_output=True, env={"PATH": os.defpath})
