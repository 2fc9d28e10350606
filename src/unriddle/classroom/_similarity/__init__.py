"""Reports submissions that are suspiciously alike. It is a pointer for the teacher, never a mark.

`finding` chooses the pairs, with the help of `tokens`, `fingerprints` and `alignment`. `page` and
`terminal` show them. No student's code is run.
"""

from unriddle.classroom._similarity.finding import find_similar
from unriddle.classroom._similarity.model import CodeFile, Excerpt, Match, Passage, Work
from unriddle.classroom._similarity.page import PAGE_MARKER, similarity_page
from unriddle.classroom._similarity.terminal import side_by_side

__all__ = [
    "PAGE_MARKER",
    "CodeFile",
    "Excerpt",
    "Match",
    "Passage",
    "Work",
    "find_similar",
    "side_by_side",
    "similarity_page",
]
