"""Builds the static site. scripts/build-site runs it, with the Python that Pyodide has."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
# Files by their paths, in a pack or in the site.
Files = dict[str, bytes]


def files_in(folder: Path, under: str = "") -> Files:
    found = sorted(p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
    return {under + path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
