"""Fetches what the static site's build needs from PyPI and npm.

The files in browser/pins give the exact version of every package, dependencies included. Each group
of packages has a folder of its own, which is fetched again only if its pins change.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from builder import ROOT

# The tag of the wheels that Pyodide can load. A new Pyodide may need another one.
_PYODIDE_PLATFORM = "pyemscripten_2026_0_wasm32"
_PIP_INSTALL = [
    *(sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"),
    *("--root-user-action=ignore", "--no-compile", "--only-binary=:all:", "--target=."),
    # Nothing may come in that is not pinned.
    "--no-deps",
]
_NPM_INSTALL = [
    *("npm", "install", "--prefix=.", "--no-save"),
    *("--no-audit", "--no-fund", "--loglevel=error"),
]


class Tools(NamedTuple):
    """The folders that the build works from."""

    # The conda environment that scripts/build-site made, with Emscripten and Python.
    compilers: Path
    # The npm package of Pyodide, which is the Python that runs in a browser.
    pyodide: Path
    # The Python packages that go into the site.
    site_packages: Path
    # The Python packages that the build itself imports, made for this machine.
    build_packages: Path
    # Compiled C++ and the prepared word lists of other languages, kept between builds.
    cache: Path


def fetch_tools(folder: Path) -> Tools:
    """Install whatever the folder of tools lacks, and return where everything is."""
    site_pins = _read_pins("pypi-site.txt")
    # The build imports Unriddle, so it needs the site's packages too.
    build_pins = site_pins + _read_pins("pypi-build.txt")
    tools = Tools(
        compilers=folder / "compilers",
        pyodide=folder / "npm" / "node_modules" / "pyodide",
        site_packages=folder / "libraries",
        build_packages=folder / "host",
        cache=folder / "objects",
    )
    _install_once(folder / "npm", [*_NPM_INSTALL, *_read_pins("npm.txt")])
    platform = f"--platform={_PYODIDE_PLATFORM}"
    _install_once(tools.site_packages, [*_PIP_INSTALL, platform, *site_pins])
    _install_once(tools.build_packages, [*_PIP_INSTALL, *build_pins])
    tools.cache.mkdir(exist_ok=True)
    return tools


def _read_pins(name: str) -> list[str]:
    """Return the lines of a file of pins, without its comments."""
    lines = (ROOT / "browser" / "pins" / name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _install_once(folder: Path, command: list[str]) -> None:
    """Run a command in an emptied folder, unless the same command has already filled it."""
    stamp = folder.with_suffix(".fetched")
    if stamp.exists() and folder.exists() and stamp.read_text() == str(command):
        return
    stamp.unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    subprocess.run(command, cwd=folder, check=True)
    stamp.write_text(str(command))
