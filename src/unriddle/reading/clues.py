"""Clues as people type them."""

import re
import unicodedata

from unriddle.core.clue import ABSENT, EXACT, MISPLACED, Clue, tile_clue
from unriddle.core.errors import Malformed, quoted
from unriddle.core.text import counted
from unriddle.reading.text import tidy

LONGEST_CLUE = 2000

SQUARES = {
    "green": "🟩",
    "orange": "🟧",
    "yellow": "🟨",
    "blue": "🟦",
    "purple": "🟪",
    "black": "⬛",
    "white": "⬜",
}
SQUARE = f"[{''.join(SQUARES.values())}]"
_CHAT_CODE = re.compile(rf":?(?:large_)?({'|'.join(SQUARES)})_(?:large_)?square:", re.IGNORECASE)
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))


def _meanings(spellings: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


_TILES = _meanings(
    {
        EXACT: "g 2 🟩 🟧 green orange exact correct",
        MISPLACED: "y p 1 🟨 🟦 🟪 yellow blue purple misplaced present",
        ABSENT: "- . _ b x w 0 ⬛ ⬜ ◼ ◻ grey gray black white absent",
    }
)
_TILE = re.compile(
    "|".join(word for word in _TILES if len(word) > 1) + r"|[^\s,\[\]()'\"]", re.IGNORECASE
)

# The letter b is missing: its meaning depends on the game and on the letters beside it.
_KEYS = _meanings(
    {
        EXACT: "a f r + ● ⚫ 🔴 black blacks red reds bull bulls fermi fermis exact",
        MISPLACED: "c p w - ○ ⚪ white whites cow cows pica picas pico picos misplaced",
        ABSENT: "bagel bagels none nothing",
    }
)
_SMALL_NUMBERS = {"no": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_PAIR = re.compile(r"([0-9]{1,3}) ?[ ,;:/-] ?([0-9]{1,3})|([0-9])([0-9])")
_COUNT_TOKEN = re.compile(r"[0-9]{1,3}|[a-z]+|[^\s,;:=.&!/_()]")


def with_squares(text: str) -> str:
    """Tidy text, with chat codes such as :green_square: turned back into squares."""
    return _CHAT_CODE.sub(lambda code: SQUARES.get(code[1].lower(), code[0]), tidy(text))


def _plain(text: str) -> str:
    if len(text) > LONGEST_CLUE:
        raise Malformed(f"{quoted(text)} is far too long for a clue")
    return unicodedata.normalize("NFKC", with_squares(text))


def read_tiles(text: str, length: int) -> Clue:
    plain = _plain(text)
    tiles = _tiles(plain, text)
    # Phones and word processors also turn two hyphens into one long dash.
    for long_dashes in ("—", "—–"):
        doubled = re.sub(f"[{long_dashes}]", "--", plain)
        if len(tiles) < length == len(longer := _tiles(doubled, text)):
            tiles = longer
    if len(tiles) != length:
        has = counted(len(tiles), "tile")
        raise Malformed(f"the clue {quoted(text)} has {has}, but this game needs {length}")
    return tile_clue(tiles)


def _tiles(plain: str, text: str) -> str:
    typed = _TILE.findall(plain.translate(_DASHES))
    for tile in typed:
        if tile.lower() not in _TILES:
            raise Malformed(
                f"{quoted(tile)} in the clue {quoted(text)} is not a tile; "
                "use G for exact, Y for misplaced and - for absent"
            )
    if "G" in typed and "g" in typed:
        raise Malformed(
            f"the clue {quoted(text)} is ambiguous: beside G, g may mean green or grey; "
            "use G for green and - for grey"
        )
    return "".join(_TILES[tile.lower()] for tile in typed)


def read_counts(text: str, length: int) -> Clue:
    """Counts in Mastermind and its like, where B alone means black."""
    return _counts(text, length, lone_b=EXACT)


def read_bulls(text: str, length: int) -> Clue:
    """Counts in Bulls and Cows, where B may mean bulls or, beside A, cows."""
    return _counts(text, length, lone_b=None)


def read_bagels(text: str, length: int) -> Clue:
    """Counts in Bagels, where B alone means bagels."""
    return _counts(text, length, lone_b=ABSENT)


def _counts(text: str, length: int, lone_b: str | None) -> Clue:
    plain = " ".join(_plain(text).translate(_DASHES).lower().split()).strip("()[]'\" ")
    if pair := _PAIR.fullmatch("00" if plain == "0" else plain):
        exact, misplaced = (int(number) for number in pair.groups() if number)
    else:
        exact, misplaced = _named_counts(plain, text, length, lone_b)
    if exact + misplaced > length:
        raise Malformed(
            f"the clue {quoted(text)} counts {exact + misplaced} symbols, "
            f"but a code has only {length}"
        )
    return Clue(exact, misplaced)


def _named_counts(plain: str, text: str, length: int, lone_b: str | None) -> tuple[int, int]:
    unreadable = Malformed(
        f"cannot read the clue {quoted(text)}; "
        "give the exact count and then the misplaced one, as in 2,1 or 0,0"
    )
    shape, numbers, names = "", [], []
    for token in _COUNT_TOKEN.findall(plain):
        if token.isdecimal() or token in _SMALL_NUMBERS:
            shape += "9"
            numbers.append(int(_SMALL_NUMBERS.get(token, token)))
        elif token not in ("and", "peg", "pegs", "key", "keys"):
            keys = [token] if token in _KEYS else list(token)
            # Letters that run together come from one notation; other words are not clues.
            if len(keys) > 1 and not re.fullmatch("[bw]+|[rw]+|[bc]+|[ab]+|[fpb]+", token):
                raise unreadable
            shape += "k" * len(keys)
            names += keys
    if not re.fullmatch("k+|(9k)+|(k9)+", shape) or not {*names} <= {*_KEYS, "b"}:
        raise unreadable
    numbers = numbers or [1] * len(names)
    b = _meaning_of_b({*names}, lone_b)
    if b is None and any(
        number for number, name in zip(numbers, names, strict=True) if name == "b"
    ):
        raise Malformed(
            f"the clue {quoted(text)} is ambiguous: B may mean bulls or, as in 0A2B, cows; "
            "give both counts, as in 2,0"
        )
    kinds = [_KEYS.get(name, b) for name in names]
    if "9" in shape and len(set(kinds)) < len(kinds):
        raise Malformed(f"the clue {quoted(text)} gives one of its counts twice")
    # "Bagels" stands alone, unless it is said for each position.
    if ABSENT in kinds and ("9" in shape or len(kinds) not in (1, length)):
        raise unreadable
    exact, misplaced = (
        sum(number for number, its in zip(numbers, kinds, strict=True) if its == kind)
        for kind in (EXACT, MISPLACED)
    )
    return exact, misplaced


def _meaning_of_b(names: set[str], lone_b: str | None) -> str | None:
    if "a" in names:
        return MISPLACED
    if names & {"f", "p"}:
        return ABSENT
    return EXACT if any(_KEYS.get(name) == MISPLACED for name in names) else lone_b
