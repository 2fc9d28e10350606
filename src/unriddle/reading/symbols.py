"""A peg game's own symbols: ABCDEF, or red,blue,pink."""

import unicodedata
from collections.abc import Iterable

from unriddle.util.errors import BadOption, TooLarge, quoted

_LONGEST_NAME = 40


def read_symbols(given: str | Iterable[str], limit: int) -> tuple[str, ...]:
    if isinstance(given, str):
        text = unicodedata.normalize("NFC", given).replace("\ufe0f", "")
        words = text.replace(",", " ").split()
        symbols = list(words[0]) if len(words) == 1 else words
    elif isinstance(given, Iterable):
        symbols = [unicodedata.normalize("NFC", str(symbol)) for symbol in given]
    else:
        raise BadOption(f"symbols must be a string or a list of strings, not {quoted(given)}")
    if not symbols:
        raise BadOption("a game needs at least one symbol")
    if len(symbols) > limit:
        raise TooLarge(f"{len(symbols)} symbols are over the limit of {limit}")
    if any(len(symbol) > 1 for symbol in symbols):
        symbols = [symbol.lower() for symbol in symbols]
    for symbol in symbols:
        # Spaces, commas and colons separate symbols and moves.
        if not symbol.isprintable() or not symbol or set(symbol) & set(" ,:"):
            raise BadOption(f"{quoted(symbol)} cannot be a symbol")
        if len(symbol) > _LONGEST_NAME:
            raise TooLarge(f"{quoted(symbol)} is over the limit of {_LONGEST_NAME} characters")
        if symbols.count(symbol) > 1:
            raise BadOption(f"the symbol {quoted(symbol)} is given twice")
    return tuple(symbols)
