"""Compiles the C++ in native/ to WebAssembly, for the static site.

Each folder there with a `module.cpp` is one Python extension, bound by nanobind. Emscripten
builds it as a "side module", which is the kind of shared library that Pyodide (the browser's
Python) can import. `tools` names the folders of the fetched packages, and of the build's cache.
"""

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

# These match how Pyodide itself is built, and add WebAssembly's vector instructions.
_TARGET_FLAGS = ["-fPIC", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm", "-msimd128"]
# These are as in CMakeLists.txt, so that doubles round as they do natively.
_ROUNDING_FLAGS = ["-fno-trapping-math", "-ffp-contract=off"]
_COMPILE_FLAGS = [*_TARGET_FLAGS, *_ROUNDING_FLAGS, "-std=c++20", "-DNDEBUG", "-fvisibility=hidden"]
_NANOBIND_FLAGS = ["-Os", "-fno-strict-aliasing", "-DNB_COMPACT_ASSERTIONS"]
# Linking has -O0, because conda-forge's Binaryen is too old to optimise what its Clang writes.
_LINK_FLAGS = [*_TARGET_FLAGS, "-O0", "-sSIDE_MODULE=2", "-Wl,--strip-all"]


def compile_extensions(tools: Tools) -> Files:
    """Return each compiled extension, under the file name by which Pyodide imports it."""
    python_config = _read_pyodide_config(tools)
    nanobind = tools.build_packages / "nanobind"
    include_folders = [
        _make_python_headers(tools, python_config),
        nanobind / "include",
        nanobind / "ext/robin_map/include",
        ROOT / "native",
    ]
    flags = [*_COMPILE_FLAGS, *(f"-I{folder}" for folder in include_folders)]
    # The output must not depend on where the tools are.
    flags.append(f"-ffile-prefix-map={tools.build_packages}=.")
    nanobind_source = nanobind / "src" / "nb_combined.cpp"
    nanobind_object = _compile_object(tools, nanobind_source, [*flags, *_NANOBIND_FLAGS])

    def build_extension(folder: Path) -> tuple[str, bytes]:
        """Compile and link one folder, and return its file's name and content."""
        name = f"_{folder.name}"
        sources = sorted(folder.glob("*.cpp"))
        objects = [_compile_object(tools, source, [*flags, "-O3"]) for source in sources]
        target = tools.cache / f"{name}.wasm"
        command = ["em++", *_LINK_FLAGS, f"-sEXPORTED_FUNCTIONS=_PyInit_{name}", "-o", str(target)]
        subprocess.run([*command, nanobind_object, *objects], check=True)
        return name + python_config["EXT_SUFFIX"], target.read_bytes()

    folders = [path.parent for path in sorted(ROOT.glob("native/*/module.cpp"))]
    with ThreadPoolExecutor(thread_count(None)) as pool:
        return dict(pool.map(build_extension, folders))


def _compile_object(tools: Tools, source: Path, flags: list[str]) -> Path:
    """Return a source's object file, which is compiled only if the cache lacks it.

    The key is a hash of the command and the preprocessed source, so it covers the headers.
    """
    command = ["em++", *flags, str(source)]
    preprocessed = subprocess.run([*command, "-E", "-P"], check=True, stdout=subprocess.PIPE).stdout
    digest = hashlib.sha256(str(command).encode() + preprocessed).hexdigest()
    object_file = tools.cache / f"{digest[:20]}.o"
    if not object_file.exists():
        # An interrupted build must not leave half a file under the final name.
        partial = object_file.with_suffix(".part")
        subprocess.run([*command, "-c", "-o", partial], check=True)
        partial.replace(object_file)
    return object_file


def _read_pyodide_config(tools: Tools) -> dict[str, Any]:
    """Return the variables with which Pyodide's Python was configured, as `sysconfig` has them."""
    with zipfile.ZipFile(tools.pyodide / "python_stdlib.zip") as stdlib:
        (name,) = (name for name in stdlib.namelist() if name.startswith("_sysconfigdata"))
        module_path = stdlib.extract(name, tools.cache)
    return dict(runpy.run_path(module_path)["build_time_vars"])


def _make_python_headers(tools: Tools, python_config: dict[str, Any]) -> Path:
    """Return a folder with the C headers of Pyodide's Python, which its package lacks.

    They differ from this Python's only in pyconfig.h, so that is rewritten with Pyodide's values.
    """
    folder = tools.cache / "include"
    shutil.copytree(sysconfig.get_path("include"), folder, dirs_exist_ok=True)
    pyconfig = folder / "pyconfig.h"
    macro_names = dict.fromkeys(re.findall(r"# *(?:define|undef) (\w+)", pyconfig.read_text()))
    lines = []
    for name in macro_names:
        value = python_config.get(name)
        # `sysconfig` gives 0 for a macro that is not defined.
        if isinstance(value, int) and value != 0:
            lines.append(f"#define {name} {value}\n")
    pyconfig.write_text("".join(lines))
    return folder
