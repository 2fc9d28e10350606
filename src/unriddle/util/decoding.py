"""Bytes to text."""

import re
from itertools import islice

from unriddle.util.errors import BadFile, quoted

# What editors and spreadsheets save. Each further one would make the guess less often right.
_SAVED_AS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in range(1250, 1258)),
    "iso8859-2",
)
# chardet learned from running text. With a word on each line, it takes French for Polish.
_RUN_ON = bytes.maketrans(b"\r\n\t", b"   ")


def decode(data: bytes, what: str, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and a notice if its encoding is a guess. `what` names it in messages."""
    name = encoding or _detected(data)
    if name is None:
        raise BadFile(f"the {what} is not plain text; save it as text or CSV, in UTF-8")
    try:
        text = data.decode(name)
    except (LookupError, TypeError, ValueError) as error:
        cause = f"cannot read the {what} as {quoted(name)}: {error}"
        raise BadFile(f"{cause}; name the right one with --encoding") from None
    if encoding or name.startswith(("ascii", "utf")):
        return text, []
    words = (word[0] for word in re.finditer(r"[^\s,;]+", text) if not word[0].isascii())
    shown = quoted(", ".join(islice(words, 3)))
    return text, [f"read as {name}, which gives {shown}; if that is wrong, give --encoding"]


def _detected(data: bytes) -> str | None:
    import chardet  # Late: loading its models costs as much as a hint.

    sample, whole = data.translate(_RUN_ON), len(data) + 1
    found = chardet.detect(sample, max_bytes=whole, include_encodings=_SAVED_AS, compat_names=False)
    return found["encoding"]
