"""Chooses which files a confined process may read: the system's programs, and Python's libraries.

The operating system is given a list of what is allowed, and has no way to make an exception within
an allowed folder. So a folder that holds something private is replaced by its other contents.
"""

import os
import re
import shutil
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from unriddle.classroom._sandbox.settings import Access

# Patterns from the root of the file system. /etc and /proc are not allowed whole, since they hold
# passwords and other programs' command lines.
_SYSTEM_PATTERNS = (
    "bin",
    "sbin",
    "lib*",
    "usr/bin",
    "usr/sbin",
    "usr/include",
    "usr/lib*",
    "usr/share",
    "usr/local/bin",
    "usr/local/include",
    "usr/local/lib*",
    "usr/local/share",
    "nix/store",
    "dev/random",
    "dev/urandom",
    "dev/zero",
    "etc/java*",
    "etc/ld.so.*",
    "etc/localtime",
    "etc/python3*",
    "etc/ssl/openssl.cnf",
    "proc/cpuinfo",
    "proc/meminfo",
    "sys/devices/system/cpu",
    # These are for macOS.
    "System/Library",
    "Library/Frameworks",
    "Library/Java",
    "opt/homebrew/Cellar",
)
# The parts of an installation such as ~/.sdkman/candidates/java/17, beside its bin folder. The
# whole of it is not allowed, because for ~/bin/tool it would be the home folder.
_INSTALLATION_PARTS = ("bin", "conf", "include", "lib", "lib64", "libexec", "release", "pyvenv.cfg")
# What stands between the words of a shell command, or between the paths of a class path.
_WORD = re.compile(r"""'([^']*)'|"([^"]*)"|([^\s;&|()<>:='"]+)""")

# Unriddle itself holds the reference solutions and the solvers. An editable installation keeps its
# compiled parts in a second folder.
_PACKAGE_FOLDERS = [Path(folder) for folder in sys.modules["unriddle"].__path__]


def choose_access(
    commands: Sequence[str], private: Iterable[Path], public: Iterable[Path]
) -> Access:
    """Return what may be read by Python code, and by these shell commands.

    Nothing at or under a `private` path is readable, even inside a system folder, unless it is
    under a `public` one or a command names it.
    """
    folders = [path for pattern in _SYSTEM_PATTERNS for path in Path("/").glob(pattern)]
    folders += _python_folders()
    for program in programs_in(commands):
        folders += _installation_of(program.resolve())
    hidden = [path.resolve() for path in (*private, *_PACKAGE_FOLDERS)]

    readable = [path.resolve() for path in public]
    # A teacher may name a driver or a library of their own by its full path.
    named = (Path(word) for word in words_in(commands))
    readable += [path.resolve() for path in named if path.is_absolute() and os.path.isfile(path)]  # noqa: PTH113
    listable: list[Path] = []
    for folder in dict.fromkeys(path.resolve() for path in folders):
        _allow_around(folder, hidden, readable, listable)
    return Access(tuple(dict.fromkeys(readable)), tuple(dict.fromkeys(listable)))


def words_in(commands: Sequence[str]) -> list[str]:
    """Return the words of some shell commands that could name a program or a file."""
    return ["".join(groups) for command in commands for groups in _WORD.findall(command)]


def programs_in(commands: Sequence[str]) -> list[Path]:
    """Return the installed programs that these shell commands seem to name."""
    found = (shutil.which(word) for word in words_in(commands))
    # A relative path is to one of the student's own files.
    return [Path(path) for path in found if path and Path(path).is_absolute()]


def _python_folders() -> Iterator[Path]:
    """Yield this Python's libraries. PYTHONPATH is left out, as it may be the teacher's."""
    for name in "stdlib", "platstdlib", "purelib", "platlib":
        yield Path(sysconfig.get_path(name))
    yield from map(Path, [*site.getsitepackages(), site.getusersitepackages()])
    for prefix in sys.prefix, sys.base_prefix:
        yield from (Path(prefix, part) for part in _INSTALLATION_PARTS)


def _installation_of(program: Path) -> list[Path]:
    """Return a program, with the folders that it may load its libraries from."""
    if program.parent.name != "bin":
        return [program]
    return [program.parent.parent / part for part in _INSTALLATION_PARTS]


def _allow_around(
    path: Path, hidden: Sequence[Path], readable: list[Path], listable: list[Path]
) -> None:
    """Add a path to `readable`. If it holds something hidden, add the rest of it in its place."""
    if path in hidden or not os.path.exists(path):  # noqa: PTH110
        return
    if not any(path in secret.parents for secret in hidden):
        readable.append(path)
        return
    # Python must list a folder to import from it.
    listable.append(path)
    for inner in path.iterdir():
        # What a link points to is allowed on its own account, or not at all.
        if not inner.is_symlink():
            _allow_around(inner, hidden, readable, listable)
