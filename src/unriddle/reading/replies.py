"""The guess in a language model's reply. docs/environments.md states the rule."""

import re

from unriddle.model import Game
from unriddle.util.errors import Malformed, UnriddleError

_TAG = re.compile(r"<guess>([^<]*)</guess>", re.IGNORECASE)
_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_LEAD_IN = re.compile(r":|\bguess is\b", re.IGNORECASE)
_DRESSING = " \t\r\n.!*_`'\"“”‘’[]"
_NO_GUESS = "no guess was found; put it between <guess> and </guess>"


def marked(reply: str) -> tuple[str, bool]:
    """The text that should be the guess, and whether the reply marks it as one."""
    answer = reply.rpartition("</think>")[2]
    if found := _TAG.findall(answer) or _BRACKETS.findall(answer):
        return found[-1], True
    return answer.strip().rpartition("\n")[2], False


def guess_from(game: Game, text: str, is_marked: bool) -> str:
    """A code may itself have what looks like dressing, so the text is first read as it stands."""
    try:
        return game.read_code(text.strip())
    except UnriddleError:
        text = (text if is_marked else _LEAD_IN.split(text)[-1]).strip(_DRESSING)
    try:
        return game.read_code(text)
    except UnriddleError:
        # Why a sentence is no code would help nobody.
        if not text or (not is_marked and len(text.split()) != 1):
            raise Malformed(_NO_GUESS) from None
        raise
