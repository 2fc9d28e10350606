"""Convert between Korean syllables and the keys that type them.

A syllable is a block of two or three letters, called *jamo*: an initial consonant, a vowel and
perhaps a final consonant. A Korean word game has one tile for each key of the standard keyboard.
So 한 is the three tiles ㅎㅏㄴ, and 과 is ㄱㅗㅏ, because its vowel ㅘ takes two keys.

Unicode has a *conjoining* character for each jamo in each of its three roles, and NFD
normalization breaks a syllable into those. It also has a *standalone* character for each jamo,
which is how keys are written here.
"""

import re
import unicodedata
from functools import cache

# The vowels that take two keys.
_COMPOUND_VOWELS = {
    "ㅘ": "ㅗㅏ",
    "ㅙ": "ㅗㅐ",
    "ㅚ": "ㅗㅣ",
    "ㅝ": "ㅜㅓ",
    "ㅞ": "ㅜㅔ",
    "ㅟ": "ㅜㅣ",
    "ㅢ": "ㅡㅣ",
}
# The code points of the conjoining jamo, by role, and of the standalone ones.
_INITIALS = range(0x1100, 0x1113)
_VOWELS = range(0x1161, 0x1176)
_FINALS = range(0x11A8, 0x11C3)
_STANDALONE = range(0x3131, 0x3164)


def has_hangul(text: str) -> bool:
    """Return whether the text holds a Korean syllable."""
    return bool(re.search("[가-힣]", text))


@cache
def keys_by_jamo() -> dict[str, str]:
    """Return the keys that type each jamo character, leaving out those that are a key already."""
    characters = map(chr, (*_INITIALS, *_VOWELS, *_FINALS, *_STANDALONE))
    typed = {character: _keys_for(character) for character in characters}
    return {character: keys for character, keys in typed.items() if keys != character}


def compose_syllables(keys: str) -> str:
    """Return the text that these keys type, such as 한글 for ㅎㅏㄴㄱㅡㄹ."""
    initials, vowels, finals = map(_jamo_by_keys, (_INITIALS, _VOWELS, _FINALS))
    initial, vowel, final = map(_pattern_for_any, (initials, vowels, finals))

    def conjoin(syllable: re.Match[str]) -> str:
        return initials[syllable[1]] + vowels[syllable[2]] + finals.get(syllable[3], "")

    # A consonant that is followed by a vowel starts the next syllable, and so is not a final.
    conjoined = re.sub(f"({initial})({vowel})(?:({final})(?!{vowel}))?", conjoin, keys)
    return unicodedata.normalize("NFC", conjoined)


def _jamo_by_keys(code_points: range) -> dict[str, str]:
    """Return the conjoining jamo of one role, indexed by the keys that type them."""
    return {keys_by_jamo()[character]: character for character in map(chr, code_points)}


def _pattern_for_any(by_keys: dict[str, str]) -> str:
    """Return a regular expression for any of these runs of keys, which prefers the longest."""
    return "|".join(sorted(by_keys, key=len, reverse=True))


def _keys_for(character: str) -> str:
    """Return the keys that type one jamo, found from its Unicode name.

    The name ends in its letters: "HANGUL JONGSEONG RIEUL-KIYEOK" is typed ㄹㄱ.
    """
    names = unicodedata.name(character).split()[-1].split("-")
    letters = (unicodedata.lookup(f"HANGUL LETTER {name}") for name in names)
    return "".join(_COMPOUND_VOWELS.get(letter, letter) for letter in letters)
