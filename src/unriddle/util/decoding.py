"""Bytes to text."""

import re
from collections.abc import Iterator
from itertools import islice

from unriddle.util.errors import BadFile, quoted

# What editors and spreadsheets save. Each further one would make the guess less often right.
_SAVED_AS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in range(1250, 1258)),
    *("iso8859-2", "iso8859-7"),
)
# chardet learned from running text. With a word on each line, it takes French for Polish.
_RUN_ON = bytes.maketrans(b"\r\n\t", b"   ")
# On a few words it can be wrong, mostly where another reading comes this close to its best.
_CLOSE = 0.9
_EXAMINED = 1_000_000


def decode(data: bytes, what: str, encoding: str | None = None) -> tuple[str, str, list[str]]:
    """The text, its encoding, and a notice if that is a guess. `what` names it in messages."""
    # Only bytes outside ASCII tell encodings apart, and the first may come late.
    telling = None if encoding or data.isascii() else re.search(b"[^\0-\x7f]", data)
    examined = (telling.start() if telling else 0) + _EXAMINED
    name, *rivals = [encoding] if encoding else _detected(data, examined)
    if name is None:
        raise BadFile(f"the {what} is not plain text; save it as text or CSV, in UTF-8")
    try:
        text = data.decode(name)
    except (LookupError, TypeError, ValueError) as error:
        cause = f"cannot read the {what} as {quoted(name)}: {error}"
        raise BadFile(f"{cause}; name the right one with --encoding") from None
    if encoding or name.startswith(("ascii", "utf")):
        return text, name, []
    for rival in filter(None, rivals):
        ours, other = text[:examined], data[:examined].decode(rival, "replace")
        if other != ours and _signs(other) <= _signs(ours):
            pairs = zip(_words(ours), _words(other), strict=False)
            one, two = map(quoted, next(((a, b) for a, b in pairs if a != b), (ours, other)))
            raise BadFile(
                f"the {what} may be in {name}, which gives {one}, or in {rival}, which gives "
                f"{two}; name the right one with --encoding"
            )
    shown = quoted(", ".join(islice(_words(text), 3)))
    doubt = f"its encoding is a guess: {name} gives {shown}; if that is wrong, give --encoding"
    return text, name, [doubt]


def _signs(text: str) -> int:
    """A wrong code page turns some letters into these, as it does ą into ±."""
    return sum(not character.isalpha() for character in set(text))


def _words(text: str) -> Iterator[str]:
    return (word[0] for word in re.finditer(r"[^\s,;]+", text) if not word[0].isascii())


def _detected(data: bytes, examined: int) -> list[str | None]:
    import chardet  # Late: loading its models costs as much as a hint.

    found = chardet.detect_all(
        data[: examined + 4].translate(_RUN_ON),
        ignore_threshold=True,
        max_bytes=examined,
        include_encodings=_SAVED_AS,
        compat_names=False,
    )
    close = _CLOSE * found[0]["confidence"]
    return [each["encoding"] for each in found if each["confidence"] >= close]
