"""Korean syllables as jamo, one for each key that the standard keyboard takes, and back."""

import re
import unicodedata
from functools import cache

_PAIRS = {
    "ㅘ": "ㅗㅏ",
    "ㅙ": "ㅗㅐ",
    "ㅚ": "ㅗㅣ",
    "ㅝ": "ㅜㅓ",
    "ㅞ": "ㅜㅔ",
    "ㅟ": "ㅜㅣ",
    "ㅢ": "ㅡㅣ",
}
# Unicode has a character for each jamo at the start, in the middle and at the end of a syllable.
_ROLES = range(0x1100, 0x1113), range(0x1161, 0x1176), range(0x11A8, 0x11C3)
_ALONE = range(0x3131, 0x3164)


def has_hangul(text: str) -> bool:
    return bool(re.search("[가-힣]", text))


@cache
def jamo() -> dict[str, str]:
    """The keys for each character of decomposed Hangul that is not one itself."""
    found = {chr(point): _keys(chr(point)) for role in (*_ROLES, _ALONE) for point in role}
    return {character: keys for character, keys in found.items() if keys != character}


def syllables(keys: str) -> str:
    start, middle, end = roles = [{jamo()[chr(p)]: chr(p) for p in role} for role in _ROLES]
    first, vowel, last = ("|".join(sorted(role, key=len, reverse=True)) for role in roles)
    blocks = re.sub(
        f"({first})({vowel})(?:({last})(?!{vowel}))?",
        lambda block: start[block[1]] + middle[block[2]] + end.get(block[3], ""),
        keys,
    )
    return unicodedata.normalize("NFC", blocks)


def _keys(character: str) -> str:
    names = unicodedata.name(character).split()[-1].split("-")
    letters = (unicodedata.lookup(f"HANGUL LETTER {name}") for name in names)
    return "".join(_PAIRS.get(letter, letter) for letter in letters)
