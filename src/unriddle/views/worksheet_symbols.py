"""How a game's codes and symbols are printed on a worksheet.

A *code* is a guess or a secret, such as a word, an equation or some pegs. A *symbol* is one of its
letters, digits or colours.
"""

from unriddle.model import Game
from unriddle.model.strings import StringAlphabet
from unriddle.util.text import is_right_to_left

_SCHOOL_SIGNS = str.maketrans("*/-", "×÷−")
_RIGHT_TO_LEFT_ISOLATE = "\u2067"
_END_OF_ISOLATE = "\u2069"


def has_equations(game: Game) -> bool:
    """Return whether the game's codes are built-in equations or calculations, as in Nerdle."""
    # A `StringAlphabet` belongs to a user's own game, whose signs could mean anything.
    is_arithmetic = game.wording.code in ("equation", "calculation")
    return is_arithmetic and not isinstance(game.alphabet, StringAlphabet)


def as_printed(game: Game, code: str) -> str:
    """Return a code or symbol as a pupil sees it. An equation has ×, ÷ and − for its signs."""
    shown = game.alphabet.display(code)
    return shown.translate(_SCHOOL_SIGNS) if has_equations(game) else shown


def in_sentence(game: Game, code: str) -> str:
    """Return a code or symbol as it is printed within an English sentence."""
    return bidi_isolated(as_printed(game, code))


def bidi_isolated(text: str) -> str:
    """Wrap right-to-left text in Unicode's isolate marks, and return any other text as it is.

    Without them, it would drag the numbers and commas beside it into its own direction.
    """
    if is_right_to_left(text):
        return f"{_RIGHT_TO_LEFT_ISOLATE}{text}{_END_OF_ISOLATE}"
    return text
