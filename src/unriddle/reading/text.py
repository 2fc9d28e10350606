"""Text as editors, spreadsheets and chat programs leave it."""

import codecs
import re
import unicodedata

from unriddle.core.errors import BadFile, TooLarge
from unriddle.core.text import is_invisible

# UTF-32 comes first, since its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DOCUMENTS = (b"PK\x03\x04", b"\x1f\x8b", b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0")
# From the stand-ins that "surrogateescape" leaves for bytes that are not UTF-8.
_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_SAMPLE = 10_000
_MOST_MARKS = 30


def decode(data: bytes, what: str) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, told apart by content. `what` names it in errors."""
    not_text = BadFile(f"the {what} is not plain text; save it as text or CSV, in UTF-8")
    if data.startswith(_DOCUMENTS):
        raise not_text
    try:
        wide = _wide_encoding(data)
        text = data.decode(wide) if wide else _narrow(data, what)
    except UnicodeDecodeError:
        raise not_text from None
    text = text.rstrip("\x1a")  # The end-of-file mark of DOS.
    if re.search("[\0-\x08\x0e-\x1a]", text):
        raise not_text
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, spaces and line ends still have a zero byte, and always on the same side.
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if (even + odd) * 50 <= min(len(data), _SAMPLE):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _narrow(data: bytes, what: str) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Byte by byte, because a file that two editors added to may hold both encodings.
        text = data.decode(errors="surrogateescape")
    # No Western language has mostly accented letters: this is Cyrillic or Greek in a code page.
    if len(re.findall("[\udc80-\udcff]", text[:_SAMPLE])) * 2 > len(text[:_SAMPLE]):
        raise BadFile(f"the {what} is not in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return text.translate(_WINDOWS)


def tidy(text: str) -> str:
    """The text composed, without invisible characters, and with plain spaces and line ends."""
    text = text.replace("\r\n", "\n")
    characters = set("\r\v\f" if text.isascii() else text)
    for character in characters:
        if character in "\r\v\f\x85\u2028\u2029":
            text = text.replace(character, "\n")
        elif is_invisible(character):
            text = text.replace(character, "")
        elif character != " " and unicodedata.category(character) == "Zs":
            text = text.replace(character, " ")
        elif "！" <= character <= "～":  # The full-width forms of ASCII.
            text = text.replace(character, unicodedata.normalize("NFKC", character))
    # Composing sorts each run of accents, in time that grows with the square of its length.
    marks = "".join(c for c in characters if unicodedata.category(c)[0] == "M")
    if marks and re.search(f"[{marks}]{{{_MOST_MARKS + 1}}}", text):
        raise TooLarge(f"a letter carries accents over the limit of {_MOST_MARKS}")
    return unicodedata.normalize("NFC", text)
