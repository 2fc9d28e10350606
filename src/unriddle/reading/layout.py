"""How a word list's text is laid out: titles, comments, columns, and words on each line."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

from unriddle.reading.weights import read_weights
from unriddle.util.errors import BadFile, TooLarge, quoted
from unriddle.util.limits import MAX_WORDS

# A line's number and text.
TextLine = tuple[int, str]
# A line's number, its entries, and the text of its weight, or "".
ListRow = tuple[int, tuple[str, ...], str]

WORD_HEADING = re.compile(
    r"(?:\w+[ _])?(?:word|answer|guess|solution|secret|term|lemma|wort|wörter|mot|palabra|palavra"
    r"|parola|woord|kelime|слово)(?:s|es)?(?:[ _]?list)?",
    re.IGNORECASE,
)
WEIGHT_HEADING = re.compile(
    r"weight|freq|count|prob|prior|occur|score|gewicht|häufig|anzahl|fréq|poids|frec|peso",
    re.IGNORECASE,
)
_INDEX_HEADING = re.compile(
    r"|#|n|nr|no\.?|id|index|number|rank|row|day|date|year|length|unnamed.*", re.IGNORECASE
)
_TEXT_HEADING = re.compile(
    r"(?:meaning|definition|translation|note|comment|hint|clue|category|kind|pos)s?", re.IGNORECASE
)
# A "#" may also head a column, or start a spreadsheet's error such as #N/A.
_COMMENT = re.compile(r"#(?![,;\t]\w|N/A|[A-Z/0]++[!?]).*|//.*")
_PREAMBLE = re.compile(r"^(?:[;%]++ |sep=).*", re.MULTILINE)
_ENTRY = re.compile(r"[^\s,;|\"“”„«»\[\]()、]+")
_AROUND = "'‘’`*•:.-–—="
_EDGES = " \t,;|\"'"
_NUMBER = r"[-+−]?[.,]?\d[\d.,'’_ ]*+(?:[eE][-+]?\d+)? ?%?"
_WEIGHTED = re.compile(rf"([^\s,;|:=\"]++)[\s,;|:=\"]++'?({_NUMBER})")
_NUMBERED = re.compile(r"(\d[\d.,]*+)[\s,;|:)\"]*+(?=[^\W\d_])(?<![\d])")
_DELIMITER = re.compile("[,;\t]")
_MOST_TITLES = 6
_MOST_LINES = 3 * MAX_WORDS
_SAMPLE = 200
_HEAD = 2 * _SAMPLE

_TOO_MANY = re.compile(rf"(?:[\W\d_]*+\w[^\s,;|]*+){{{MAX_WORDS + 1000}}}+")


def too_many_words(what: str) -> TooLarge:
    return TooLarge(f"the {what} is over the limit of {MAX_WORDS:,} words")


class ListLayout:
    """Reads tidy text into `entries`, their `weights` (None where one is missing) and `notes`."""

    def __init__(self, text: str, what: str) -> None:
        self.what = what
        self.notes: list[str] = []
        self.entries: list[str] = []
        self.weights: list[float | None] | None = None
        if text.count("\n") > _MOST_LINES:
            raise TooLarge(f"{too_many_words(what)}, or of {_MOST_LINES:,} lines")
        text = _PREAMBLE.sub("", _COMMENT.sub("", text))
        if _TOO_MANY.match(text):
            raise too_many_words(what)
        texts = text.split("\n")
        head, tail = texts[:_HEAD], texts[_HEAD:]
        # Most long lists are one bare word a line below their titles, and need no closer look.
        if tail and all(map(str.isalpha, head[_MOST_TITLES:])) and "".join(tail).isalpha():
            if self._read(head):
                self.entries += filter(None, tail)
                return
            self.notes, self.entries, self.weights = [], [], None
        self._read(texts)

    def _read(self, texts: list[str]) -> bool:
        """Whether they are only words, with no columns or weights."""
        lines = [line for line in enumerate(texts, 1) if line[1].strip(_EDGES)]
        table = self._table(lines)
        rows = self._without_titles(_free_rows(lines), lines) if table is None else table
        if any(weight for _, _, weight in rows):
            self._read_weighted(rows, lines)
            return False
        self._read_plain(rows, lines)
        return table is None

    def _table(self, lines: list[TextLine]) -> list[ListRow] | None:
        """The rows under a header that names a column of words, if there is one."""
        for start, (_, header) in enumerate(lines[:_MOST_TITLES]):
            delimiter = max("\t;,|", key=header.count)
            names = next(self._cells([(0, header[:10_000])], delimiter))[1]
            columns = [i for i, name in enumerate(names) if WORD_HEADING.fullmatch(name)]
            if len(names) < 2 or not columns or _numeric(names[-1:]):
                continue
            cells = self._cells(lines[start + 1 :], delimiter)
            body = list(islice(cells, _SAMPLE))
            others = {i: name for i, name in enumerate(names) if name and i != columns[0]}
            weighing = [i for i, name in others.items() if WEIGHT_HEADING.search(name)]
            numeric = [i for i in others if _numeric([c[i] for _, c in body if c[i:]])]
            known = any(map(_names_a_column, others.values()))
            if not numeric and (len(names) > 4 or _lengths(names) or not known):
                continue  # Many words a line, and "word" or "guess" is one of them.
            weighing = weighing or [i for i in numeric if not _INDEX_HEADING.fullmatch(names[i])]
            if len(weighing) > 1:
                self.notes.append(f"took the weights from the column {quoted(names[weighing[0]])}")
            return list(_columns(chain(body, cells), names, columns[0], weighing[:1], delimiter))
        return None

    def _cells(self, lines: list[TextLine], delimiter: str) -> Iterator[tuple[int, list[str]]]:
        texts = (text + "\n" for _, text in lines)
        reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
        start = 0
        try:
            for cells in reader:
                # A quote that is never closed would swallow the rest of the list.
                if reader.line_num > start + 1 and cells[-1].endswith("\n"):
                    raise csv.Error("a quotation mark is not closed")
                yield lines[start][0], [cell.strip(" \t\n'") for cell in cells]
                start = reader.line_num
        except csv.Error as error:
            raise BadFile(f"line {lines[start][0]} of the {self.what}: {error}") from None

    def _without_titles(self, rows: list[ListRow], lines: list[TextLine]) -> list[ListRow]:
        texts = dict(lines[: _MOST_TITLES + _SAMPLE])
        for _ in range(_MOST_TITLES):
            if len(rows) < 2 or not _is_title(rows[0], rows[1:_SAMPLE], texts):
                break
            title = texts.get(rows.pop(0)[0], "").strip(_EDGES)
            self.notes.append(f"took {quoted(title)} for a title")
        return rows

    def _read_plain(self, rows: list[ListRow], lines: list[TextLine]) -> None:
        several = sum(len(entries) > 1 for _, entries, _ in rows)
        # Where nearly every line has one word, "ice cream" is a phrase and not two words.
        texts = dict(lines) if 0 < several * 5 <= len(rows) else {}
        for number, entries, _ in rows:
            text = texts.get(number, "").strip(_EDGES)
            if text and not _DELIMITER.search(text) and _lengths(entries) is None:
                self.entries.append(text)
            else:
                self.entries += entries

    def _read_weighted(self, rows: list[ListRow], lines: list[TextLine]) -> None:
        commas = not re.search("[;\t]", lines[len(lines) // 2][1])
        footer = None if _DELIMITER.search(lines[-1][1]) else lines[-1][0]
        cells = [(number, weight) for number, _, weight in rows if weight]
        if len(cells) * 2 < len(rows) and len(rows[-1][1]) == 1 and _is_total(rows[-1]):
            self._read_plain(rows[:-1], [])
            return
        weights = iter(read_weights(cells, self.what, commas=commas))
        self.weights = []
        for number, entries, weight in rows:
            if len(entries) == 2 and not weight and number != footer:
                raise BadFile(
                    f"line {number} of the {self.what}: {quoted(entries[1])} is not a weight, "
                    "and other lines have one"
                )
            self.entries.append(" ".join(entries))
            self.weights.append(next(weights) if weight else None)
        *others, last = (weight or 0 for weight in self.weights)
        if _is_total(rows[-1]) and len(others) > 1 and abs(sum(others) - last) <= last / 100:
            del self.entries[-1], self.weights[-1]
            self.notes.append("took the last line for a total")


def _names_a_column(name: str) -> bool:
    return any(each.fullmatch(name) for each in (WEIGHT_HEADING, _INDEX_HEADING, _TEXT_HEADING))


def _numeric(cells: list[str]) -> bool:
    return sum(bool(re.fullmatch(_NUMBER, cell)) for cell in cells) * 2 > len(cells)


def _columns(
    body: Iterable[tuple[int, list[str]]],
    names: list[str],
    word: int,
    weighing: list[int],
    delimiter: str,
) -> Iterator[ListRow]:
    for number, cells in body:
        weight = ""
        for column in weighing:
            # A decimal comma without quotes splits the last column in two.
            end = None if column == len(names) - 1 else column + 1
            weight = delimiter.join(cells[column:end]).strip(delimiter)
        if len(cells) > word and cells[word].strip(_AROUND) and cells != names:
            yield number, (cells[word],), weight


def _free_rows(lines: list[TextLine]) -> list[ListRow]:
    rows: list[ListRow] = []
    leading: dict[int, str] = {}
    for number, line in lines:
        line = line.strip(_EDGES)
        if line[0].isdecimal() and (numbered := _NUMBERED.match(line)):
            leading[number] = numbered[1].rstrip(".,")
            line = line[numbered.end() :]
        if line.isalpha():
            rows.append((number, (line,), ""))
        elif weighted := _WEIGHTED.fullmatch(line):
            rows.append((number, (weighted[1].strip(_AROUND),), weighted[2].strip()))
        else:
            found = (match[0].strip(_AROUND) for match in _ENTRY.finditer(line))
            if entries := tuple(filter(None, islice(found, 2 * MAX_WORDS))):
                rows.append((number, entries, ""))
    # Numbers before the words are weights, unless they only count the lines.
    counting = all(text.isdecimal() and len(text) < 10 for text in leading.values()) and all(
        int(after) - int(before) == 1 for before, after in pairwise(leading.values())
    )
    if counting or len(leading) * 2 < len(rows):
        return rows
    return [
        (number, entries, weight or leading.get(number, "")) for number, entries, weight in rows
    ]


def _is_total(row: ListRow) -> bool:
    return row[1][0].lower() in ("total", "totals", "sum", "summe", "gesamt")


def _lengths(words: "tuple[str, ...] | list[str]") -> int | None:
    """The length that all the words have."""
    lengths = set(map(len, words))
    return lengths.pop() if len(lengths) == 1 else None


def _is_title(first: ListRow, rest: list[ListRow], texts: dict[int, str]) -> bool:
    """Whether a line is shaped unlike those below it."""
    number, entries, weight = first
    text = texts.get(number, "").strip(_EDGES)
    # The next few lines may be titles too.
    body = rest[min(_MOST_TITLES, len(rest) // 2) :]
    words = [entry for _, row, _ in body for entry in row[:_SAMPLE]]
    weighted = sum(bool(row[2]) for row in body) * 2 > len(body)
    single = sum(len(row[1]) == 1 for row in body) * 5 >= len(body) * 4
    length = _lengths(words)
    other_length = length is not None and len(words) > 1 and _lengths(entries) != length
    joined, own = "".join(words), "".join(entries)
    other_case = (joined.islower() and own != own.lower()) or (
        joined.isupper() and not own.isupper()
    )
    heading = any(WORD_HEADING.fullmatch(entry) for entry in entries[:10])
    set_apart = rest[0][0] > number + 1 and body[-1][0] - body[0][0] == len(body) - 1 > 0
    if text.endswith(":") or (weight and not weighted and (other_case or other_length or heading)):
        return True
    if weight or len(entries) > 20:
        return False
    if len(entries) == 1:
        below = [row[1][0] for row in rest]
        ordered = len(below) > 2 and below == sorted(below) and own > below[0]
        if heading:
            mixed = not length and own.startswith("word")
            return weighted or other_case or other_length or ordered or set_apart or mixed
        return (other_case or weighted) and (other_length or set_apart)
    if weighted and len(entries) == 2 and not heading and _DELIMITER.search(text):
        # A word whose weight is damaged is no header.
        return entries[1].isalpha() and entries[1].lower() not in ("nan", "inf", "na", "null")
    if weighted or (single and (other_case or heading or set_apart)):
        return True
    if single and len(rest) > 1:
        return _lengths(entries) != length or length is None
    separated = all(_DELIMITER.search(texts.get(row[0], ",")) for row in body)
    prose = not _DELIMITER.search(text)
    numbers = any(map(str.isdecimal, own)) and not any(map(str.isdecimal, joined))
    if length is None:
        unlike = other_case and (heading or set_apart or len(entries) < len(rest[0][1]))
    else:
        strangers = sum(len(entry) != length for entry in entries)
        unlike = (other_case and heading) or (strangers * 2 >= len(entries) and len(words) > 2)
    return prose and (unlike or separated or numbers)
