"""Judges from its text where a whole program starts, in Python or another language.

A *main* file is one at which a program starts. A *spare* is named like a test or an old version.
"""

import re
from collections.abc import Collection, Iterable
from pathlib import Path, PurePosixPath

from unriddle.classroom._submissions.model import Source, is_foreign
from unriddle.classroom._submissions.paths import is_course_file, is_python
from unriddle.classroom._submissions.reading import imported_names
from unriddle.util.limits import MAX_SCRIPT_BYTES

_SPARE_FILE_WORDS = re.compile(
    r"(?<![a-z])(test|old|copy|backup|draft|template|starter|skeleton)", re.IGNORECASE
)
_READS_INPUT = re.compile(r"\b(?:raw_)?input *\(|\bstdin\b")
_MAIN_GUARD = re.compile(r"^if\b.*__name__", re.MULTILINE)
# A loop, a prompt, or a call such as main(), at the left margin.
_STARTS_ITSELF = re.compile(r"^(?:while\b|for\b|\w+\(|\w+ *=.*\binput *\()", re.MULTILINE)

# Where a program starts in the languages that descend from C, and in Scala and Haskell.
_FOREIGN_MAIN = re.compile(
    r"\b(?:void|int|fun|fn|func|def|Task)\s+[Mm]ain\s*\(|@main\b|\bextends\s+App\b|^main\s*(?:::|=)",
    re.MULTILINE,
)
# No student is called by one of these, so a file that is has been named for its part.
_MAIN_STEMS = ("main", "program", "app", "index")
_BUILD_FILES = (
    *("pom.xml", "build.xml", "build.gradle", "build.gradle.kts", "build.sbt", "makefile"),
    *("cmakelists.txt", "cargo.toml", "go.mod", "package.json", "stack.yaml"),
)
_PROJECT_SUFFIXES = (".csproj", ".sln", ".cabal", ".iml")


def is_spare(name: str) -> bool:
    """Return whether a file's name suggests that it is not the version to mark."""
    return bool(_SPARE_FILE_WORDS.search(name))


def is_header(name: str) -> bool:
    """Return whether a file is a header of C or C++, which is no program by itself."""
    return name.lower().endswith((".h", ".hpp"))


def looks_like_main(source: Source) -> bool:
    """Return whether a script reads input or has a main guard."""
    return _has(source, _READS_INPUT) or _has(source, _MAIN_GUARD)


def is_whole_program(source: Source) -> bool:
    """Return whether a script reads input, and sets itself going if it is run."""
    starts = _has(source, _MAIN_GUARD) or _has(source, _STARTS_ITSELF)
    return starts and _has(source, _READS_INPUT)


def imported_by_others(sources: Iterable[Source]) -> set[str]:
    """Return the modules that these files import, leaving aside spares and files' own names."""
    names: set[str] = set()
    for source in sources:
        if not is_spare(source.name):
            names |= imported_names(source) - {source.module_name}
    return names


def is_one_foreign_program(files: dict[str, Path]) -> bool:
    """Return whether the files of a folder are plainly a single program in another language.

    They are if they have a build file and a src folder. They are also if just one is a main file,
    and the others look like its parts rather than like classmates' work.
    """
    code = {name: path for name, path in files.items() if is_foreign(name)}
    has_build_file = any(_is_build_file(name) for name in files if "/" not in name)
    if has_build_file and any(name.startswith("src/") for name in code):
        return True
    has_python = any(is_python(name) and not is_course_file(name) for name in files)
    base_names = {PurePosixPath(name).name for name in code}
    if has_python or len(base_names) < len(code):
        return False

    texts = {name: _read_loosely(path) for name, path in code.items() if not is_spare(name)}
    unused = _not_mentioned(texts)
    mains = [name for name, text in texts.items() if _is_foreign_main(name, text)]
    # Languages such as Ruby start at the top of a file, so there it is the one that none uses.
    mains = mains or list(unused)
    if len(mains) != 1:
        return False
    main = PurePosixPath(mains[0])
    if len(main.parts) > 1 and main.parts[0] != "src":
        return False
    uses_the_rest = len(texts) > 1 and set(unused) <= set(mains)
    return has_build_file or uses_the_rest or main.stem.lower() in _MAIN_STEMS


def _has(source: Source, pattern: re.Pattern[str]) -> bool:
    return any(pattern.search(cell.text) for cell in source.cells)


def _is_build_file(name: str) -> bool:
    return name.lower() in _BUILD_FILES or name.lower().endswith(_PROJECT_SUFFIXES)


def _is_foreign_main(name: str, text: str) -> bool:
    return name.lower().endswith(".jar") or bool(_FOREIGN_MAIN.search(text))


def _not_mentioned(texts: dict[str, str]) -> Collection[str]:
    """Return the names of the files whose stem is not a word in any of the others."""
    stems = {name: PurePosixPath(name).stem for name in texts}
    all_stems = set(stems.values())
    mentioned: set[str] = set()
    for name, text in texts.items():
        mentioned |= all_stems.intersection(re.findall(r"\w+", text)) - {stems[name]}
    return [name for name, stem in stems.items() if stem not in mentioned]


def _read_loosely(path: Path) -> str:
    """Return enough of a file's text to look for ASCII words in, or nothing if it is unreadable."""
    try:
        with path.open(encoding="ascii", errors="replace") as file:
            return file.read(MAX_SCRIPT_BYTES)
    except OSError:
        return ""
