"""Write the notices that the package ships for nanobind, robin_map and wordfreq.

nanobind and its hash table, robin_map, are compiled into every kernel, and their licences ask to
go with each copy. The opening book holds words that were chosen with wordfreq's data, whose sources
ask to be credited. Each text is taken from the installed package, so run this after moving to a
version whose notice has changed.
"""

from importlib.metadata import distribution
from pathlib import Path

ROOT = Path(__file__).parents[1]
NATIVE_NOTICE = ROOT / "native" / "NOTICE.txt"
WORDFREQ_NOTICE = ROOT / "src" / "unriddle" / "data" / "languages" / "NOTICE-wordfreq.txt"


def native_notice() -> str:
    """Return the licences of the two libraries that the kernels contain."""
    nanobind = distribution("nanobind")
    licence = next(file for file in nanobind.files if file.name == "LICENSE").read_text("utf-8")

    # nanobind's wheel has robin_map's licence only as the comment that opens each header.
    header = Path(nanobind.locate_file("nanobind/ext/robin_map/include/tsl/robin_map.h"))
    comment, _, _ = header.read_text("utf-8").partition("*/")
    robin_map_licence = "\n".join(line.lstrip("/* ") for line in comment.splitlines())

    return (
        "Unriddle's compiled kernels contain nanobind (https://github.com/wjakob/nanobind) and\n"
        "robin_map (https://github.com/Tessil/robin-map). Their licences follow.\n\n"
        f"==== nanobind ====\n\n{licence.strip()}\n\n"
        f"==== robin_map ====\n\n{robin_map_licence.strip()}\n"
    )


def wordfreq_notice() -> str:
    """Return the end of wordfreq's README: its licence, and the works that it asks us to cite."""
    readme = distribution("wordfreq").read_text("METADATA")
    return (
        "Other languages' words are taken from Robyn Speer's wordfreq, and filtered and graded.\n"
        "They are under CC BY-SA 4.0, as its data is. Its notice and citations follow.\n\n"
        f"{readme[readme.index('## License') :].strip()}\n"
    )


if __name__ == "__main__":
    NATIVE_NOTICE.write_text(native_notice(), "utf-8")
    WORDFREQ_NOTICE.write_text(wordfreq_notice(), "utf-8")
