"""The words and marks that people put around guesses: "My guesses: 1. crane and then 2) moist"."""

import re
from collections.abc import Callable

JOINERS = ("and", "then", "&", ">", "->", "→")
_LABEL = re.compile(r"([^\W\d][^:]{0,60}):(?:\s|$)")
_LEAD_IN = re.compile(r"(?i)(?:i|we|my)\b[^:,]{0,40}\b(?:played|guessed|tried|were|was|are)\s")
# Labels that a word game could take for guesses.
_PLAYABLE_LABEL = re.compile(
    r"(?i)guess(es)?|words?|tr(y|ies)|moves?|rows?|today|mine|played|openers?|then|next|last|final"
    r"|first|second|third|fourth|fifth|sixth"
)
_NUMBERING = re.compile(r"(?<!\S)(?:\(?\d\d?\)|\d\d?[.:](?![\d-])|#\d\d?\b[.:]?)|^[-•*] (?=\w)")


def is_label(word: str) -> bool:
    return bool(_PLAYABLE_LABEL.fullmatch(word))


def without_prose(line: str, is_move: Callable[[str, str], bool]) -> str:
    """Without its numbering and its label. `is_move` tells a guess and its clue from a label."""
    label = _LABEL.match(line)
    if label and not is_move(label[1], line[label.end() :]):
        line = line[label.end() :]
    elif lead_in := _LEAD_IN.match(line):
        line = line[lead_in.end() :]
    return " ".join(_NUMBERING.sub(" ", line).split())
