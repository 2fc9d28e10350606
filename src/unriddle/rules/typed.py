"""What the readers of clues share."""

import re
import unicodedata

from unriddle.util.errors import Malformed, quoted
from unriddle.util.text import tidy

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
_SUTOM = {"red_square": "🟥", "yellow_circle": "🟡", "blue_square": "🟦"}
_SUTOM_CODE = re.compile(rf":?(?:large_)?({'|'.join(_SUTOM)}):", re.IGNORECASE)
DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))


def meanings(spellings: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


def with_squares(text: str) -> str:
    """Tidy text, with chat codes such as :green_square: turned back into squares."""
    return _CHAT_CODE.sub(lambda code: SQUARES.get(code[1].lower(), code[0]), tidy(text))


def from_sutom(text: str) -> str:
    """Sutom's grids in Wordle's colours. Its blue is absent, where Wordle's is misplaced."""
    drawn = _SUTOM_CODE.sub(lambda code: _SUTOM[code[1].lower()], tidy(text))
    rows = "".join(re.findall("[🟥🟡🟦](?: ?[🟥🟡🟦])+", drawn))
    if not rows.strip("🟦 ") or re.search(f"(?!🟦){SQUARE}", with_squares(drawn)):
        return text
    return drawn.translate(str.maketrans("🟥🟡🟦", "🟩🟨⬛"))


def plain_text(text: str) -> str:
    if len(text) > LONGEST_CLUE:
        raise Malformed(f"{quoted(text)} is far too long for a clue")
    return unicodedata.normalize("NFKC", with_squares(text))
