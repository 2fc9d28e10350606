"""Reports submissions that are suspiciously alike. It is a pointer for the teacher, never a mark.

`finding` chooses the pairs, with the help of `tokens`, `fingerprints` and `alignment`. `page` and
`terminal` show them. No student's code is run.

Pygments reads the code. The library copydetect would not do for the rest: it keeps docstrings, it
fails to leave out starter code that repeats itself, and its results differ from run to run.
"""

from unriddle.classroom._similarity.finding import find_similar
from unriddle.classroom._similarity.model import CodeFile, Excerpt, Match, Passage, Work
from unriddle.classroom._similarity.page import similarity_page
from unriddle.classroom._similarity.terminal import side_by_side

__all__ = [
    "CodeFile",
    "Excerpt",
    "Match",
    "Passage",
    "Work",
    "find_similar",
    "side_by_side",
    "similarity_page",
]
