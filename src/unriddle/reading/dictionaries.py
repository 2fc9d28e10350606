"""Whole dictionaries, which have one word a line and far more words than a game needs."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from unriddle.util.text import is_simple

# Its first line counts the words, and the rest may have flags: river/MS.
_HUNSPELL = re.compile(
    r"\ufeff?\s*+(\d{1,9})(?:\t.*+)? *+\r?\n(?=(?s:.){0,100000}?^[^\s/]++/\S)", re.M
)
_NOT_THE_WORD = re.compile(r"[/\t].*+| \w\w:.*+")
_HEAD = re.compile(r"(?:.*+\n){400}+")
_PREAMBLE_LINES = 100
_BLOCK = 1 << 16
_SIMPLE_BELOW = 0x700


class Sifted(NamedTuple):
    """The words that were passed over for their length."""

    words: int = 0
    example: str = ""
    lengths: frozenset[int] = frozenset()


def without_flags(text: str) -> str | None:
    """The stems of a Hunspell dictionary, or None for any other text."""
    count = _HUNSPELL.match(text)
    if not count or 2 * int(count[1]) < text.count("\n") - _PREAMBLE_LINES:
        return None
    return _NOT_THE_WORD.sub("", text[count.end() :])


def sift(text: str, wanted: Callable[[set[int]], set[int]]) -> tuple[str, Sifted] | None:
    """A long list of bare words, without those that surely have no wanted number of characters.

    `wanted` is told the lengths of the first words. Making a string of each of four million words
    would cost seconds, and hundreds of megabytes.
    """
    head = _HEAD.match(text)
    lines = head[0].splitlines() if head else []
    if not head or 5 * sum(bool(re.search(r"[ \t,;|:=]", line)) for line in lines) > len(lines):
        return None
    import numpy as np  # Late, since it takes longer to load than a short list to read.

    sizes = list(wanted({len(line) for line in lines[10:] if line.isalpha()}))
    kept, start, count, example, lengths = [head[0]], head.end(), 0, "", set()
    while start < len(text):
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        block, start = text[start:end] + "\n" * (text[end - 1] != "\n"), end
        block = block.replace("\r\n", "\n") if "\r" in block else block
        points = np.frombuffer(block.encode("utf-16-le", "surrogatepass"), "<u2")
        # Line ends are among the characters that are not simple letters.
        stops = np.flatnonzero(np.frombuffer(_irregular(), bool).take(points, mode="clip"))
        ends = np.flatnonzero(points[stops] == ord("\n"))
        spans = np.diff(stops[ends], prepend=-1)
        dropped = (np.diff(ends, prepend=-1) == 1) & ~np.isin(spans - 1, sizes)
        kept.append(points[np.repeat(~dropped, spans)].tobytes().decode("utf-16-le", "replace"))
        words = np.flatnonzero(dropped & (spans > 1))
        if len(words) and not example:
            example = block.split("\n")[words[0]].lower()
        count += len(words)
        lengths.update(np.flatnonzero(np.bincount(spans[words] - 1)).tolist())
    return "".join(kept), Sifted(count, example, frozenset(lengths))


@cache
def _irregular() -> bytes:
    """For each character: whether it may be anything but one whole letter, as a ligature may."""
    characters = map(chr, range(_SIMPLE_BELOW + 1))
    return bytes(not (c.isalpha() and is_simple(c)) or c in "œŒæÆßĳĲ" for c in characters)
