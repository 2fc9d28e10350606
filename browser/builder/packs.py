"""The engine's files, in packs. They come compressed, since a host may not compress anything."""

import gzip
import importlib.util
import io
import json
import marshal
import subprocess
import tempfile
import zipfile
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, NamedTuple

from builder import ROOT, Files, files_in
from builder.tools import Tools

LIBRARY = "/lib/python3.14/"
PACKAGES = f"{LIBRARY}site-packages/"
_OURS = f"{PACKAGES}unriddle/"
# What no question can need.
_LEFT_OUT = {
    LIBRARY: "_pyrepl concurrent/interpreters dbm doctest.py http mailbox.py multiprocessing "
    "pdb.py pydoc.py unittest wsgiref xml xmlrpc",
    PACKAGES: "bin *.dist-info *.pyi */tests *.a *.h *.c *.pxd *.yaml",
    f"{PACKAGES}numpy/": "f2py fft polynomial random testing */*_tests.* _core/_simd.*",
    _OURS: "classroom cli envs notebook web kernels/*.so kernels/*.pyd",
}


class Pack(NamedTuple):
    title: str
    paths: list[str]
    content: bytes
    # Fetched only by those who use it.
    optional: bool = False

    @classmethod
    def of(cls, title: str, files: Files, optional: bool = False) -> "Pack":
        return cls(title, list(files), _packed(files, 6 if optional else 9), optional)


def _packed(files: Files, effort: int) -> bytes:
    """In the form that python.js reads."""
    sizes = json.dumps({path: len(content) for path, content in files.items()})
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), effort, mtime=0)


def engine_files(tools: Tools, kernels: Files) -> Files:
    with zipfile.ZipFile(tools.pyodide / "python_stdlib.zip") as library:
        files = {LIBRARY + n: library.read(n) for n in library.namelist() if not n.endswith("/")}
    files |= files_in(tools.libraries, PACKAGES) | files_in(ROOT / "browser" / "python", PACKAGES)
    files |= files_in(ROOT / "src" / "unriddle", _OURS)
    unwanted = [under + each for under, listed in _LEFT_OUT.items() for each in listed.split()]
    unwanted += [f"{each}/*" for each in unwanted]
    kept = (path for path in files if not any(fnmatch(path, each) for each in unwanted))
    built = {f"{_OURS}kernels/{name}": content for name, content in kernels.items()}
    return dict(_compiled(path, files[path]) for path in kept) | built


def _compiled(path: str, content: bytes) -> tuple[str, bytes]:
    """A browser would otherwise compile every module at every visit."""
    if not path.endswith(".py"):
        return path, content
    code = compile(content, path, "exec", dont_inherit=True, optimize=2)
    return f"{path}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def rehearse(tools: Tools, files: Files, spanish: Pack) -> tuple[set[str], list[Any]]:
    """The files that a newcomer needs, and the replies that draw empty boards."""
    with tempfile.TemporaryDirectory() as scratch:
        given = {"engine": _packed(files, 0), "es": spanish.content, "empty.zip": _empty_zip()}
        for name, content in given.items():
            Path(scratch, name).write_bytes(content)
        command = [
            "node",
            str(Path(__file__).with_name("rehearsal.js")),
            str(tools.pyodide),
            scratch,
        ]
        seen = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return set(seen["opened"]), seen["boards"]


def engine_packs(tools: Tools, files: Files, opened: set[str]) -> tuple[dict[str, Pack], Pack]:
    """Those that an engine starts from, and the rest. Most updates change only `unriddle`."""
    names = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
    runtime = {name: (tools.pyodide / name).read_bytes() for name in names}
    runtime |= {"python_stdlib.zip": _empty_zip(), "pyodide-lock.json": _no_packages(tools)}
    ours = {
        path: content
        for path, content in files.items()
        if path.startswith(_OURS) and (path in opened or not path.endswith(".gz"))
    }
    libraries = {path: files[path] for path in files if path in opened and path not in ours}
    rest = {path: files[path] for path in files if path not in ours and path not in libraries}
    first = {"python": runtime, "libraries": libraries, "unriddle": ours}
    packs = {name: Pack.of("the engine", each) for name, each in first.items()}
    return packs, Pack.of("the rest of the engine", rest)


def _empty_zip() -> bytes:
    """Pyodide insists on one, but its modules can be loaded in parts only as files."""
    zipfile.ZipFile(file := io.BytesIO(), "w").close()
    return file.getvalue()


def _no_packages(tools: Tools) -> bytes:
    """Pyodide would fetch those that it lists from another site."""
    listed = json.loads((tools.pyodide / "pyodide-lock.json").read_bytes())
    return json.dumps({**listed, "packages": {}}).encode()
