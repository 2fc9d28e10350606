"""The credits and licences of all that the site holds."""

from importlib.metadata import Distribution, distribution, distributions

from builder import ROOT
from builder.tools import PYODIDE, Tools

_RUNTIME = f"""\
The site runs {PYODIDE}, unchanged but for its packing. It is under the Mozilla Public
License 2.0 (https://mozilla.org/MPL/2.0/), and its source is at https://github.com/pyodide/pyodide.
It holds Python and Emscripten's runtime, whose licences follow."""


def words_notice() -> str:
    """wordfreq gives its sources in its description."""
    described = distribution("wordfreq").read_text("METADATA") or ""
    start = described.index("## License")
    return (
        "Other languages' words are taken from Robyn Speer's wordfreq, and filtered and graded. "
        "They are under CC BY-SA 4.0, as its data is. Its notice follows.\n\n"
        + described[start : described.index("\n## ", start)]
    )


def notices(tools: Tools) -> bytes:
    source = ROOT / "src" / "unriddle"
    compilers = tools.objects.with_name("compilers") / "lib"
    files = {
        "Unriddle": ROOT / "LICENSE",
        "The English words": source / "data" / "english" / "NOTICE.txt",
        "The coarse words": source / "data" / "english" / "NOTICE-coarse.txt",
        "The lists that grade other languages": source / "data" / "languages" / "NOTICE.txt",
        "Manrope": source / "web" / "static" / "fonts" / "LICENSE.txt",
    }
    runtime = {
        "Python": compilers / "python3.14" / "LICENSE.txt",
        "Emscripten": next(compilers.glob("emscripten-*/LICENSE")),
    }
    packages = [*distributions(path=[str(tools.libraries)]), distribution("nanobind")]
    parts = [
        ("Other languages' words", words_notice()),
        *((title, path.read_text("utf-8")) for title, path in files.items()),
        ("Pyodide", _RUNTIME),
        *((title, path.read_text("utf-8")) for title, path in runtime.items()),
        *sorted((each.name, _licences(each)) for each in packages),
    ]
    # A host may not say how the text is encoded.
    return "\n\n".join(f"==== {title} ====\n\n{text}" for title, text in parts).encode("utf-8-sig")


def _licences(package: Distribution) -> str:
    found = sorted(f for f in package.files or () if "licenses" in f.parts or f.name == "LICENSE")
    return "\n\n".join(file.read_text("utf-8") for file in found)
