r"""Remove the words and marks that people put around their guesses in a message.

For example, "My guesses: 1. crane and then 2) moist" has a label ("My guesses:"), numbering ("1."
and "2)") and joining words ("and", "then"). `reading.share` drops these as it reads a paste.

In the patterns, `[^\W\d]` is a letter of any script (or an underscore).
"""

import re
from collections.abc import Callable

# What may stand between two guesses.
JOINERS = ("and", "then", "&", ">", "->", "→")

# Short text that starts with a letter and ends at a colon: "My guesses: ", or "crane: ".
_LABEL = re.compile(r"([^\W\d][^:]{0,60}):(?:\s|$)")
# The start of a sentence that goes on to list guesses: "I played ", "My words today were ".
_LEAD_IN = re.compile(r"(?i)(?:i|we|my)\b[^:,]{0,40}\b(?:played|guessed|tried|were|was|are)\s")
# Labels of one word, such as "Guess" or "Today", which a word game could take for guesses.
_LABEL_WORD = re.compile(
    r"(?i)guess(es)?|words?|tr(y|ies)|moves?|rows?|today|mine|played|openers?|then|next|last|final"
    r"|first|second|third|fourth|fifth|sixth"
)
_NUMBERING = re.compile(
    r"""
    (?<!\S)                         # At the start of a word:
    (?: \(? \d\d? \)                #   "2)" or "(2)",
      | \d\d? [.:] (?![\d-])        #   "2." or "2:", but not "2.5" or the move "12:-G",
      | \# \d\d? \b [.:]?           #   or "#2".
    )
    | ^ [-•*] [ ] (?=\w)            # Or a bullet that starts the line.
    """,
    re.VERBOSE,
)


def is_label(word: str) -> bool:
    """Return whether people often use this word to introduce a guess, as in "Guess: crane"."""
    return bool(_LABEL_WORD.fullmatch(word))


def without_prose(line: str, is_move: Callable[[str, str], bool]) -> str:
    """Return the line without its label, lead-in or numbering. Joining words stay.

    A move such as "crane: --Y-G" looks like a label too. So `is_move` is given the text before
    and after the colon, and says whether they are a guess and its clue, which are kept.
    """
    label = _LABEL.match(line)
    if label and not is_move(label[1], line[label.end() :]):
        line = line[label.end() :]
    elif lead_in := _LEAD_IN.match(line):
        line = line[lead_in.end() :]
    return " ".join(_NUMBERING.sub(" ", line).split())
