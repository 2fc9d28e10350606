"""Turn the bytes of a user's file into text, in the encoding that they name or chardet detects."""

import re
from itertools import islice

from unriddle.util.errors import BadFile, quoted
from unriddle.util.option_names import option_name

# chardet chooses among these, which are what editors and spreadsheets save. Each further one
# would make its choice less often right on a short list of words.
_LIKELY_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in range(1250, 1258)),
    *("iso8859-2", "iso8859-7"),
)
# chardet learned from running text, and is wrong more often when each word has a line of its own.
_BREAKS_TO_SPACES = bytes.maketrans(b"\r\n\t", b"   ")
# Anything between spaces, commas and semicolons.
_WORD = re.compile(r"[^\s,;]+")
# How many words the notice about a guessed encoding quotes.
_WORDS_SHOWN = 3


def decode(data: bytes, what: str, encoding: str | None = None) -> tuple[str, str, list[str]]:
    """Return the text, the name of its encoding, and any notices for the user.

    Without an `encoding`, it is detected. ASCII and the UTFs can be told from their bytes, but a
    code page such as cp1252 is only a statistical guess. So that comes with a notice, which shows
    a few words for the user to check. Messages call the file `what`, such as "answer list".

    Raise `BadFile` if the data is not text, or is not valid in the encoding.
    """
    name = encoding or _detect_encoding(data)
    if name is None:
        raise BadFile(f"the {what} is not plain text; save it as text or CSV, in UTF-8")
    try:
        text = data.decode(name)
    except (LookupError, TypeError, ValueError) as error:
        cause = f"cannot read the {what} as {quoted(name)}: {error}"
        raise BadFile(f"{cause}; name the right one with {option_name('encoding')}") from None
    if encoding or name.startswith(("ascii", "utf")):
        return text, name, []
    examples = quoted(", ".join(_first_non_ascii_words(text)))
    notice = (
        f"its encoding is a guess: {name} gives {examples}; "
        f"if that is wrong, name the right one with {option_name('encoding')}"
    )
    return text, name, [notice]


def _detect_encoding(data: bytes) -> str | None:
    """Return Python's name for the likeliest encoding, or None if the data is not text."""
    import chardet  # Imported late, since it is slow to load and most commands read no file.

    detected = chardet.detect(
        data.translate(_BREAKS_TO_SPACES),
        # By default it reads only 200 kB, but a list's first accent may come later. It refuses 0.
        max_bytes=max(len(data), 1),
        include_encodings=_LIKELY_ENCODINGS,
        compat_names=False,
    )
    return detected["encoding"]


def _first_non_ascii_words(text: str) -> list[str]:
    """Return a few of the words that would look wrong if the encoding were wrong."""
    words = (match[0] for match in _WORD.finditer(text) if not match[0].isascii())
    return list(islice(words, _WORDS_SHOWN))
