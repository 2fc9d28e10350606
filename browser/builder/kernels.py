"""Compiles native/ to WebAssembly modules that Pyodide can import."""

import hashlib
import re
import runpy
import shutil
import subprocess
import sysconfig
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from builder import ROOT, Files
from builder.tools import Tools
from unriddle.util.work import thread_count

_TARGET = ["-fPIC", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm", "-msimd128"]
# As in CMakeLists.txt, so that doubles round as they do natively.
_ROUNDING = ["-fno-trapping-math", "-ffp-contract=off"]
_COMPILE = [*_TARGET, *_ROUNDING, "-std=c++20", "-DNDEBUG", "-fvisibility=hidden"]
# conda-forge's Binaryen is too old to optimise what its Clang writes.
_LINK = [*_TARGET, "-O0", "-sSIDE_MODULE=2", "-Wl,--strip-all"]


def compiled(tools: Tools) -> Files:
    """Each extension, by its file's name."""
    tools.objects.mkdir(exist_ok=True)
    settings, nanobind = _python_settings(tools), tools.host / "nanobind"
    folders = _headers(tools, settings), nanobind / "include", nanobind / "ext/robin_map/include"
    flags = [*_COMPILE, *(f"-I{folder}" for folder in (*folders, ROOT / "native"))]
    flags.append(f"-ffile-prefix-map={tools.host}=.")
    binder = "-Os", "-fno-strict-aliasing", "-DNB_COMPACT_ASSERTIONS"
    shared = _object(tools, nanobind / "src" / "nb_combined.cpp", [*flags, *binder])

    def linked(folder: Path) -> tuple[str, bytes]:
        name = f"_{folder.name}"
        own = [_object(tools, source, [*flags, "-O3"]) for source in sorted(folder.glob("*.cpp"))]
        target = tools.objects / f"{name}.wasm"
        command = ["em++", *_LINK, f"-sEXPORTED_FUNCTIONS=_PyInit_{name}", "-o", str(target)]
        subprocess.run([*command, shared, *own], check=True)
        return name + settings["EXT_SUFFIX"], target.read_bytes()

    with ThreadPoolExecutor(thread_count(None)) as pool:
        return dict(pool.map(linked, (p.parent for p in sorted(ROOT.glob("native/*/module.cpp")))))


def _object(tools: Tools, source: Path, flags: list[str]) -> Path:
    command = ["em++", *flags, str(source)]
    text = subprocess.run([*command, "-E", "-P"], check=True, stdout=subprocess.PIPE).stdout
    kept = tools.objects / f"{hashlib.sha256(str(command).encode() + text).hexdigest()[:20]}.o"
    if not kept.exists():
        subprocess.run([*command, "-c", "-o", kept.with_suffix(".part")], check=True)
        kept.with_suffix(".part").replace(kept)
    return kept


def _python_settings(tools: Tools) -> dict[str, Any]:
    """How Pyodide's Python was configured."""
    with zipfile.ZipFile(tools.pyodide / "python_stdlib.zip") as library:
        (name,) = (name for name in library.namelist() if name.startswith("_sysconfigdata"))
        return dict(runpy.run_path(library.extract(name, tools.objects))["build_time_vars"])


def _headers(tools: Tools, settings: dict[str, Any]) -> Path:
    """Pyodide's package has none. They differ from this Python's only in pyconfig.h."""
    folder = tools.objects / "include"
    shutil.copytree(sysconfig.get_path("include"), folder, dirs_exist_ok=True)
    config = folder / "pyconfig.h"
    names = dict.fromkeys(re.findall(r"# *(?:define|undef) (\w+)", config.read_text()))
    defined = (name for name in names if settings.get(name) and isinstance(settings[name], int))
    config.write_text("".join(f"#define {name} {settings[name]}\n" for name in defined))
    return folder
