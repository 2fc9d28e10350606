"""The two shapes of a word list's text, below its titles: a table, or nothing but words."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from unriddle.reading import columns
from unriddle.reading.columns import ALL, NUMBER, WORD_HEADING, Columns, Entries, TableRow
from unriddle.reading.titles import (
    EDGES,
    MOST_TITLES,
    TextLine,
    drop_titles,
    entries_in,
    one_length,
)
from unriddle.util.errors import BadFile, quoted

# A "#" may also head a column, or start a spreadsheet's error such as #N/A.
_COMMENT = re.compile(
    r'("[^"\n]*+")|#(?![,;\t]\w|N/A|[A-Z/0]++[!?]).*|(?<!:)//.*|^(?:[;%]++ |sep=).*', re.MULTILINE
)
_BULLET = re.compile(
    r"(?<!\S)\d++[.)][ \t]*+(?=[^\W\d_])(?![eE][-+\d])|^ *+[-*•–—] |^\w++ \d++: ", re.MULTILINE
)
# Flash cards on one line: perro,dog;gato,cat.
_CARDS = re.compile(r"(?:[^,;\n]++,[^,;\n]++(?:;|\s*+$)){2,}+\s*+")
_SEPARATOR = re.compile(r"[\t;|]|(?<!\d)[,:=]|[,:=](?!\d)|(?<= )[-–—](?= )")
_WEIGHTED = re.compile(rf"^\s*([^\W\d_]++)[\s,;|:=]++({NUMBER.pattern})$")
_TOTAL = re.compile(r"(?i)totals?|sum|summe|gesamt")
_SAMPLE = 200


def read_layout(text: str, what: str, asked: Columns, *, bare: bool = False) -> Entries:
    """From tidy text. `bare` says that it is known to have one word a line."""
    text = _COMMENT.sub(r"\1", text)
    text = text if bare else _BULLET.sub("", text)
    text = text.replace(";", "\n") if _CARDS.fullmatch(text) else text
    lines = [line for line in enumerate(text.split("\n"), 1) if line[1].strip(EDGES)]
    if not bare and asked.word != ALL and (table := _table(lines, what, asked)):
        return table
    notes = drop_titles(lines)
    if lines and _is_total(entries := entries_in(lines[-1][1])) and NUMBER.fullmatch(entries[-1]):
        lines.pop()
    sample = [entries_in(text) for _, text in lines[:: len(lines) // _SAMPLE + 1]]
    several = [row for row in sample if len(row) > 1]
    # Where nearly every line has one word, "ice cream" is a phrase and not two words.
    phrases = bare or 5 * len(several) <= len(sample)
    if not phrases and asked.word != ALL and _may_explain(several):
        raise BadFile(
            f"in the {what}, {quoted(' '.join(several[0]))} may be several words, or one and its "
            "meaning; give --word-column with the number of the words' column, or with all"
        )
    words: list[str] = []
    for _, text in lines:
        entries = [text] if text.isalpha() else entries_in(text)
        phrase = (
            phrases and len(entries) > 1 and not (one_length(entries) or _SEPARATOR.search(text))
        )
        words += [text.strip(EDGES)] if phrase else entries
    return Entries(words, notes=notes)


def _table(lines: list[TextLine], what: str, asked: Columns) -> Entries | None:
    """None unless a header, an option, or a column of numbers or phrases shows that it is one."""
    titles = min(MOST_TITLES, len(lines) // 2)
    sample = lines[titles :: len(lines) // _SAMPLE + 1]
    separator = _separator(sample) or _separator(lines[:titles]) or " "
    kinds = columns.kinds_of([row for line in sample for row in _rows([line], separator)])
    tops = [cells for line in lines[:MOST_TITLES] for _, cells in _rows([line], separator)]
    below = "".join(text.partition(separator)[0] for _, text in sample)
    headers = [at for at, cells in enumerate(tops) if _is_header(cells, kinds, asked, below)]
    headers = [at for at in headers if at <= titles or not any(map(str.isdecimal, lines[0][1]))]
    wide = len(set(kinds) - {""}) > 1 and ("number" in kinds or separator != " ")
    chosen = asked.weight not in (None, columns.NONE) or (asked.word and len(kinds) > 1)
    if not (headers or wide or chosen):
        return None
    start = max(headers, key=lambda at: any(map(WORD_HEADING.fullmatch, tops[at])), default=-1)
    names, lines = tops[start] if headers else [], lines[start + 1 :]
    notes = [] if headers else drop_titles(lines, separator)
    # Where weights are typed by hand, the separator may change from line to line.
    lines = [
        (n, t if separator in t else _WEIGHTED.sub(rf'\1{separator}"\2"', t)) for n, t in lines
    ]
    rows = [row for row in _rows(lines, separator, what) if row[1] != names]
    width = len(names) or len("".join(kind[:1] or " " for kind in kinds).rstrip())
    for _, cells in rows:
        if separator == " " and len(cells) > width:
            cells[:] = [" ".join(cells)]  # A phrase or a footer, which is skipped.
        elif names and any(cells[width:]) and NUMBER.fullmatch(cells[width - 1]):
            # A decimal comma without quotes splits the last column in two.
            cells[width - 1 :] = [separator.join(cells[width - 1 :])]
    table = columns.WordTable(names, rows, what, "line")
    found = table.read(asked, commas=separator not in ";\t")
    *others, last = (weight or 0 for weight in found.weights or [0])
    if len(others) > 1 and _is_total(found.words[-1:]) and abs(sum(others) - last) <= last / 100:
        found = found._replace(words=found.words[:-1], weights=(found.weights or [])[:-1])
        notes.append("took the last line for a total")
    return found._replace(notes=notes)


def _separator(lines: list[TextLine]) -> str | None:
    """What most lines have after their first cell, of those that have more than one."""
    texts = (text.strip(" ") for _, text in lines)
    firsts = (_SEPARATOR.search(re.sub('"[^"]*"', "x", t)) or re.search(" ", t) for t in texts)
    return next(iter(Counter(first[0] for first in firsts if first).most_common()), [None])[0]


def _rows(lines: list[TextLine], separator: str, what: str = "") -> Iterator[TableRow]:
    """Without `what` to name it, a damaged line is not refused."""
    texts = (text.strip(" ") + "\n" for _, text in lines)
    if separator in "-–—":
        dash, separator = f" {separator} ", "\t"
        texts = (text.replace(dash, separator) for text in texts)
    # Frequency lists count a lone quotation mark as a word.
    lone = re.compile(f'(?<![^{re.escape(separator)}])"(?![^{re.escape(separator)}\n])')
    texts = (lone.sub("?", text) if text.count('"') == 1 else text for text in texts)
    reader, start = csv.reader(texts, delimiter=separator, skipinitialspace=True), 0
    try:
        for cells in reader:
            # A quote that is never closed would swallow the rest of the list.
            swallowed = reader.line_num > start + 1 and (cells[0], cells[-1])
            if swallowed and (separator in swallowed[0] or swallowed[1].endswith("\n")):
                raise csv.Error("a quotation mark is not closed")
            yield lines[start][0], [cell.strip(" \t\n'*`").rstrip(":,;") for cell in cells]
            start = reader.line_num
    except csv.Error as error:
        if what:
            raise BadFile(f"line {lines[start][0]} of the {what}: {error}") from None
        yield lines[start][0], []


def _is_header(cells: list[str], kinds: list[str], asked: Columns, below: str) -> bool:
    """`below` is some of the first column."""
    names = list(filter(None, cells))
    if (
        len(names) < 2
        or len(names) > sum(map(bool, kinds)) + 3
        or any(map(NUMBER.fullmatch, names))
    ):
        return False
    if {name.casefold() for name in names} & {each.casefold() for each in asked if each}:
        return True
    headed = any(map(WORD_HEADING.fullmatch, names))
    if "number" in kinds:
        over = [cell for cell, kind in zip(cells, kinds, strict=False) if kind == "number"]
        # A word whose weight is damaged is no header.
        worded = any(re.match(r"(?i)(?!(nan?|inf|null|n/a)$)[^\W\d]", cell) for cell in over)
        return len(cells) <= len(kinds) + 1 and (headed or worded)
    capitals = below.islower() and all(name[0].isupper() for name in names)
    if "text" in kinds or asked.word:
        return headed or capitals
    # Or else there are many words a line, and "word" or "guess" is one of them.
    first = bool(WORD_HEADING.fullmatch(names[0])) and not one_length(names)
    return len(names) < 5 and len(kinds) > 1 and (first or (headed and capitals))


def _may_explain(rows: list[list[str]]) -> bool:
    """Whether lines of several words may be words with their translations or definitions."""
    words, later = [w for row in rows for w in row], [w for row in rows for w in row[1:]]
    if len(rows) < 2:
        return False
    ((width, count),) = Counter(map(len, rows)).most_common(1)
    if Counter(map(len, words)).most_common(1)[0][1] >= 0.9 * len(words):
        return width == 2 < count == len(rows)
    in_columns, in_prose = width < 5 and count > 0.6 * len(rows), len(set(later)) < 0.9 * len(later)
    return in_columns or in_prose or bool(one_length([row[0] for row in rows]))


def _is_total(entries: list[str]) -> bool:
    return any(map(_TOTAL.fullmatch, entries[:1]))
