"""Builds the static site: the page, with Unriddle's Python and C++ made to run in a browser.

The site runs on Pyodide, which is Python compiled to WebAssembly. scripts/build-site runs this
package with the version of Python that Pyodide has, so that the bytecode that it compiles and the
C headers that it uses will suit. `__main__` has the steps, and docs/site.md describes the result.
"""

from pathlib import Path

# The repository's top folder.
ROOT = Path(__file__).parents[2]
# The content of some files by their paths, in the site or in a pack (one of its archives).
Files = dict[str, bytes]


def read_folder(folder: Path, prefix: str = "") -> Files:
    """Return a folder's files, sorted and without bytecode, with `prefix` before each path."""
    files = {}
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            files[prefix + path.relative_to(folder).as_posix()] = path.read_bytes()
    return files
