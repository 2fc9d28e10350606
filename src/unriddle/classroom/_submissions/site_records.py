"""Reads the files in which Blackboard and Gradescope say who handed in what."""

import base64
import re
from pathlib import Path
from typing import Any, NamedTuple

from unriddle.util.decoding import decode
from unriddle.util.errors import BadFile, UnriddleError, quoted
from unriddle.util.files import read_bytes
from unriddle.util.limits import MAX_METADATA_BYTES, MAX_RECEIPT_BYTES

# "Name: Ann Lee (alee)". The label is in the course's language.
_NAME_LINE = re.compile(r"[^:]+:\s*(?P<name>\S.*)\((?P<username>[^()]+)\)")
_MAX_NAME_LINE = 500
# YAML's mark for the end of a document, which Gradescope may write between two submissions.
_DOCUMENT_END = re.compile(r"^\.\.\.[ \t]*$", re.MULTILINE)


class Receipt(NamedTuple):
    """What Blackboard's text file says about one attempt. What it does not say is empty."""

    name: str
    username: str
    # What the student called each file, by its name in the export.
    original_names: dict[str, str]


class Submitter(NamedTuple):
    """A student as Gradescope lists them. What it does not give is empty."""

    name: str
    sid: str
    email: str


def read_receipt(path: Path, owner: str) -> Receipt:
    """Return what a receipt says. `owner` is the "Title_username" with which its name starts."""
    try:
        text = _read_text(path, MAX_RECEIPT_BYTES, "receipt")
    except UnriddleError:
        return Receipt("", "", {})
    name = username = original_name = ""
    original_names = {}
    for line in map(str.strip, text.split("\n")):
        label, _, value = line.partition(": ")
        if label == "Original filename":
            original_name = value.strip()
        elif label == "Filename":
            # A student's comment is in the receipt too, so a name could be made to lead anywhere.
            if re.fullmatch(r"[^./\\:\0][^/\\:\0]{0,200}", original_name):
                original_names[value.strip()] = original_name
        elif not name and len(line) < _MAX_NAME_LINE:
            match = _NAME_LINE.fullmatch(line)
            if match and owner.endswith(f"_{match['username']}"):
                name, username = match["name"], match["username"]
    return Receipt(name, username, original_names)


def read_submitters(path: Path) -> dict[str, list[Submitter]]:
    """Return the students of each submission in Gradescope's metadata, by its folder's name."""
    import yaml  # Imported late because it is slow to load.

    # This loader leaves every value as text, so an ID such as 0123 is not read as a number. It
    # also passes over Ruby's own tags.
    base: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    loader: Any = type("Loader", (base,), {})
    # Ruby writes text in Base64 if it does not know the encoding.
    loader.add_constructor(
        "!binary", lambda _, node: base64.b64decode(node.value).decode(errors="replace")
    )
    text = _DOCUMENT_END.sub("---", _read_text(path, MAX_METADATA_BYTES, "list of submissions"))
    try:
        return {
            folder: [_submitter(fields) for fields in _field(record, "submitters")]
            for document in yaml.load_all(text, loader)
            if document
            for folder, record in document.items()
        }
    except (yaml.YAMLError, AttributeError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        raise BadFile(
            f"Gradescope's {quoted(path.name)} is damaged{where}; export the submissions again, "
            "or delete that file to mark them without names"
        ) from None


def _submitter(fields: Any) -> Submitter:
    return Submitter(*(_field(fields, key).strip() for key in Submitter._fields))


def _field(record: Any, key: str) -> Any:
    """Return a value whose key is a Ruby symbol, such as ":name", or plain. It may be empty."""
    return record.get(f":{key}") or record.get(key) or ""


def _read_text(path: Path, max_bytes: int, what: str) -> str:
    """Return a file's text, with Unix line ends."""
    text, _, _ = decode(read_bytes(path, max_bytes, what), what)
    return re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
