"""Read the symbols that a user chooses for a game, in place of its usual colours or digits.

They are single characters, as in "ABCDEF", or names, as in "red,blue,pink".
"""

import unicodedata
from collections.abc import Iterable

from unriddle.util.errors import BadOption, TooLarge, quoted

_MAX_NAME_LENGTH = 40
# An invisible character that asks for the one before it to be drawn as an emoji.
_EMOJI_SELECTOR = "\ufe0f"
# These separate symbols and moves when they are typed, so no symbol may contain one.
_SEPARATORS = frozenset(" ,:")


def read_symbols(given: str | Iterable[str], limit: int) -> tuple[str, ...]:
    """Return the symbols in the order given, or raise an error if a game cannot use them.

    There may be up to `limit`. If any is a name of several characters, all are put in lower case.
    """
    symbols = _split_symbols(given)
    if not symbols:
        raise BadOption("a game needs at least one symbol")
    if len(symbols) > limit:
        raise TooLarge(f"{len(symbols)} symbols are over the limit of {limit}")
    if any(len(symbol) > 1 for symbol in symbols):
        symbols = [symbol.lower() for symbol in symbols]
    for symbol in symbols:
        if not symbol or not symbol.isprintable() or _SEPARATORS.intersection(symbol):
            raise BadOption(f"{quoted(symbol)} cannot be a symbol")
        if len(symbol) > _MAX_NAME_LENGTH:
            raise TooLarge(f"{quoted(symbol)} is over the limit of {_MAX_NAME_LENGTH} characters")
        if symbols.count(symbol) > 1:
            raise BadOption(f"the symbol {quoted(symbol)} is given twice")
    return tuple(symbols)


def _split_symbols(given: str | Iterable[str]) -> list[str]:
    """Return each symbol in Unicode's composed form. A lone word is split into its characters."""
    if isinstance(given, str):
        text = unicodedata.normalize("NFC", given).replace(_EMOJI_SELECTOR, "")
        words = text.replace(",", " ").split()
        return list(words[0]) if len(words) == 1 else words
    if isinstance(given, Iterable):
        return [unicodedata.normalize("NFC", str(symbol)) for symbol in given]
    raise BadOption(f"symbols must be a string or a list of strings, not {quoted(given)}")
