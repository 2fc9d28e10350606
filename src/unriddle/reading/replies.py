"""Find the guess in a language model's reply.

A model may mark its guess, as in "<guess>crane</guess>" or "[crane]", or just end with it, as in
"My guess is **crane**." `find_guess_text` picks out the text, and `read_guess_text` reads it as a
code of the game. docs/environments.md states the rule for users.

A code is a string with the game's length and symbols. `Game.read_code` returns one in its standard
spelling, or raises an error.
"""

import re

from unriddle.model import Game
from unriddle.util.errors import Malformed, UnriddleError

# "<guess>crane</guess>"
_TAGGED = re.compile(r"<guess>([^<]*)</guess>", re.IGNORECASE)
# "[crane]"
_BRACKETED = re.compile(r"\[([^\[\]]*)\]")
# What comes just before the guess in "Answer: crane" or "My guess is crane".
_LEAD_IN = re.compile(r":|\bguess is\b", re.IGNORECASE)
# The spaces, punctuation, quotation marks and Markdown that may surround a guess.
_DECORATION = " \t\r\n.!*_`'\"“”‘’[]"


def find_guess_text(reply: str) -> tuple[str, bool]:
    """Return the text that should hold the guess, and whether the reply marks it as one.

    That is the last <guess> tag, or else the last square brackets, or else the last line. The
    model's reasoning, which ends at </think>, is ignored.
    """
    answer = reply.rpartition("</think>")[2]
    marked_texts = _TAGGED.findall(answer) or _BRACKETED.findall(answer)
    if marked_texts:
        return marked_texts[-1], True
    last_line = answer.strip().rpartition("\n")[2]
    return last_line, False


def read_guess_text(game: Game, text: str, is_marked: bool) -> str:
    """Return the code in what `find_guess_text` found, or raise an error that names the fault.

    The code has the game's length and symbols, but may not be a legal guess.
    """
    # A game's own symbols may look like decoration, so first read the text as it stands.
    try:
        return game.read_code(text.strip())
    except UnriddleError:
        if not is_marked:
            text = _LEAD_IN.split(text)[-1]
        text = text.strip(_DECORATION)
    try:
        return game.read_code(text)
    except UnriddleError:
        # It would help nobody to be told why a whole sentence is not a code.
        is_sentence = not is_marked and len(text.split()) != 1
        if not text or is_sentence:
            raise Malformed("no guess was found; put it between <guess> and </guess>") from None
        raise
