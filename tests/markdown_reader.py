"""Reads the manual's sections, tables and code spans, for the tests in manual/."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
# The architecture is for developers, and promises nothing to users.
USER_PAGES = {
    path.name: path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if path.name != "architecture.md"
}
CODE_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)


def section(page, heading):
    """The text from this heading to the next one of any level."""
    found = re.search(rf"^#+ {re.escape(heading)}\n(.*?)(?=^##|\Z)", USER_PAGES[page], re.M | re.S)
    assert found, f"{page} has no section {heading!r}"
    return found[1]


def tables(text):
    """The cells of each row of each table in the text, without the headers."""
    bodies = re.findall(r"^\|[-|]+\|\n((?:\|.*\n)+)", text, re.M)
    assert bodies, f"there is no table in {text[:60]!r}"
    return [[line.strip("| ").split(" | ") for line in body.splitlines()] for body in bodies]


def table(text):
    """The cells of each row of the first table in the text, without its header."""
    return tables(text)[0]


def names_in(rows):
    """The code spans in the first column of a table."""
    return [span for row in rows for span in spans(row[0])]


def spans(text):
    """What stands between backticks, outside the code blocks."""
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", CODE_BLOCK.sub("", text))]


def sentences(text):
    return re.split(r"(?<=\.)\s+(?=[A-Z`])", text)


def without_values(text):
    """The text without the values that it lists, as in "`status` (`solved` or `unknown`)"."""
    return re.sub(r" \(`[^)]*\)|may be `\w+`", "", text)
