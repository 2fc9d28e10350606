"""What comes from PyPI and npm. Each folder is fetched again only if its command changes."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

from builder import ROOT

# These three belong together: a new Pyodide may need another platform, and another Emscripten.
PYODIDE = "pyodide@314.0.8"
PLATFORM = "pyemscripten_2026_0_wasm32"
NUMPY = "numpy>=2.6.0rc1,<2.7"  # No earlier one has a wheel for the platform.
# Of the project's dependencies, those that `api` needs beside NumPy.
LIBRARIES = (
    *("annotated-types", "cachetools", "chardet"),
    *("platformdirs", "typing-extensions", "wcwidth"),
)


class Tools(NamedTuple):
    pyodide: Path
    # Python packages, for the browser and for this machine.
    libraries: Path
    host: Path
    # Compiled kernels, kept between builds.
    objects: Path


def fetch(folder: Path) -> Tools:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--root-user-action=ignore", "--no-compile", "--only-binary=:all:", "--target=."]
    npm = [
        "npm",
        "install",
        "--prefix=.",
        "--no-save",
        "--no-audit",
        "--no-fund",
        "--loglevel=error",
    ]
    libraries = [*pip, f"--platform={PLATFORM}", NUMPY, *_required(*LIBRARIES)]
    host = [*pip, *_required("nanobind", "numpy", "wordfreq", *LIBRARIES)]
    return Tools(
        _fetched(folder / "npm", [*npm, PYODIDE]) / "node_modules" / "pyodide",
        _fetched(folder / "libraries", libraries),
        _fetched(folder / "host", host),
        folder / "objects",
    )


def _required(*names: str) -> list[str]:
    """With the versions that the project asks for."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    project = settings["project"]
    listed = settings["build-system"]["requires"] + project["dependencies"]
    listed += project["optional-dependencies"]["languages"]
    by_name = {re.split("[<>=]", each)[0]: each for each in listed}
    return [by_name[name] for name in names]


def _fetched(folder: Path, command: list[str]) -> Path:
    stamp = folder.with_suffix(".fetched")
    if not (stamp.exists() and folder.exists() and stamp.read_text() == str(command)):
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        subprocess.run(command, cwd=folder, check=True)
        stamp.write_text(str(command))
    return folder
