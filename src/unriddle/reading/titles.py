"""The lines of a word list, and the titles above its words."""

import re

from unriddle.reading.columns import NUMBER, WORD_HEADING
from unriddle.util.errors import quoted

# A line's number and text.
TextLine = tuple[int, str]

MOST_TITLES = 6
EDGES = " \t,;|\"'"
_ENTRY = re.compile(r"[^\s,;|\"“”„«»\[\]()、]+")
_AROUND = "'‘’`*•:.-–—="
_COMPARED = 200


def entries_in(text: str) -> list[str]:
    return list(filter(None, (entry.strip(_AROUND) for entry in _ENTRY.findall(text))))


def one_length(words: list[str]) -> int | None:
    """The length that all the words have."""
    lengths = set(map(len, words))
    return lengths.pop() if len(lengths) == 1 else None


def drop_titles(lines: list[TextLine], separator: str | None = None) -> list[str]:
    """Removes the first lines that are unlike the rest, and gives a note for each."""
    notes: list[str] = []
    while len(notes) < MOST_TITLES and len(lines) > 1 and _is_title(lines[:_COMPARED], separator):
        notes.append(f"took {quoted(lines.pop(0)[1].strip(EDGES))} for a title")
    return notes


def _is_title(lines: list[TextLine], separator: str | None) -> bool:
    """A title must differ from the lines below it in two ways, or else in its number of words."""
    found = (entries_in(text[:2000]) for _, text in lines)
    own, *rows = ([entry for entry in row if not NUMBER.fullmatch(entry)] for row in found)
    # The next few lines may be titles too.
    skip, text = min(MOST_TITLES, len(rows) // 2), lines[0][1].strip(EDGES)
    body, numbers = rows[skip:], [number for number, _ in lines[1 + skip :]]
    words = [entry for row in body for entry in row]
    below, length = "".join(words), one_length(words)
    heading = any(map(WORD_HEADING.fullmatch, own))
    case = (below.islower() and text != text.lower()) or (below.isupper() and not text.isupper())
    size = bool(length) and len(words) > 1 and one_length(own) != length
    apart = lines[1][0] > lines[0][0] + 1 and numbers[-1] - numbers[0] == len(numbers) - 1 > 0
    order = len(rows) > 2 and own > rows[0] and rows == sorted(rows)
    if text.endswith(":") or len(own) > 20 or not (own or NUMBER.fullmatch(text)):
        return text.endswith(":")
    if own and len(rows) > 1 and not any(rows):
        return True  # Only numbers follow it.
    if separator:
        return separator not in lines[0][1] and (len(own) > 1 or heading or case)
    if len(own) == 1:
        named = heading and (order or (not length and own[0].startswith("word")))
        return named or heading + case + (size or apart) > 1
    if 4 * len(words) <= 5 * len(body):
        return case or heading or apart or (len(rows) > 1 and (size or not length))
    if re.search("[,;\t]", text):
        return False
    separated = all(re.search("[,;\t]", text) for _, text in lines[1 + skip :])
    strange = size and 2 * sum(len(entry) != length for entry in own) >= len(own) and len(words) > 2
    shorter = not length and (apart or len(own) < len(rows[0]))
    return separated or strange or bool(re.search(r"\d", text)) or (case and (heading or shorter))
