r"""Find the entries in the text of a word list, whichever way it is laid out.

The text is either a table with a column of words, which `reading.tables` reads, or nothing but
words, with one or several on each line. Comments, bullets, titles and a closing total are dropped.

In the patterns, `[^\W\d_]` is a letter of any script, and `*+` and `++` are repeats that never
backtrack, which keeps long files fast.

An entry is any text between separators: the caller checks that it is a word. A `TextLine` is (line
number, text).
"""

import re
from collections import Counter

from unriddle.reading.columns import ALL_COLUMNS, NUMBER, Columns, Entries
from unriddle.reading.table_cells import SEPARATOR
from unriddle.reading.tables import SAMPLE_SIZE, TOTAL, read_table
from unriddle.reading.titles import LINE_PADDING, TextLine, drop_titles, entries_in, shared_length
from unriddle.util.errors import BadFile, quoted
from unriddle.util.option_names import option_name

_QUOTED_OR_COMMENT = re.compile(
    r"""
    ( " [^"\n]*+ " )                # Quoted text, which is kept, since it can hold no comment.
    | \# (?! [,;\t]\w               # "# note", but not the header "#,word",
           | N/A | [A-Z/0]++[!?]    #   or a spreadsheet's error such as "#N/A" or "#DIV/0!".
         ) .*
    | (?<!:) // .*                  # "// note", but not "https://".
    | ^ (?: [;%]++[ ] | sep= ) .*   # "; note", "% note", or Excel's "sep=;".
    """,
    re.MULTILINE | re.VERBOSE,
)
_BULLET = re.compile(
    r"""
    (?<!\S) \d++ [.)] [ \t]*+       # "1. " or "2)",
        (?=[^\W\d_])                #   before a letter,
        (?![eE][-+\d])              #   unless it is the number "1.e-5".
    | ^ [ ]*+ [-*•–—] [ ]           # "- " or "• " at the start of a line.
    | ^ \w++ [ ] \d++ : [ ]         # "Day 12: "
    """,
    re.MULTILINE | re.VERBOSE,
)
# Two or more flash cards on one line: "perro,dog;gato,cat".
_FLASH_CARDS = re.compile(r"(?:[^,;\n]++,[^,;\n]++(?:;|\s*+$)){2,}+\s*+")


def read_layout(
    text: str, what: str, chosen: Columns, *, one_word_per_line: bool = False
) -> Entries:
    """Return the entries of a word list, from text that `util.text.normalize_text` has normalised.

    Messages call the list `what`. `chosen` has any columns that the user named. Pass
    `one_word_per_line` if that is known already, and the text is not searched for a table. Raise
    `BadFile` if the lines may pair words with their meanings, and no column was named.
    """
    lines = _content_lines(text, one_word_per_line)
    # A user who gives `ALL_COLUMNS` for the column of words says that every entry is a word.
    may_have_columns = not one_word_per_line and chosen.word != ALL_COLUMNS
    if may_have_columns:
        table = read_table(lines, what, chosen)
        if table is not None:
            return table

    notes = drop_titles(lines)
    if lines and _is_total(lines[-1][1]):
        lines.pop()
    sample = [entries_in(line) for _, line in lines[:: len(lines) // SAMPLE_SIZE + 1]]
    crowded_rows = [row for row in sample if len(row) > 1]
    # Where nearly every line has one word, "ice cream" is a phrase and not two words.
    keep_phrases = one_word_per_line or 5 * len(crowded_rows) <= len(sample)
    if may_have_columns and not keep_phrases and _may_be_glossary(crowded_rows):
        example = quoted(" ".join(crowded_rows[0]))
        raise BadFile(
            f"in the {what}, {example} may be several words, or one and its "
            f"meaning; set {option_name('word_column')} to the number of the words' column, "
            "or to all"
        )
    return Entries(_all_entries(lines, keep_phrases), notes=notes)


def _content_lines(text: str, one_word_per_line: bool) -> list[TextLine]:
    """Return the numbered lines, without comments, bullets, or lines that hold nothing."""
    text = _QUOTED_OR_COMMENT.sub(r"\1", text)
    if not one_word_per_line:
        text = _BULLET.sub("", text)
    if _FLASH_CARDS.fullmatch(text):
        text = text.replace(";", "\n")
    return [line for line in enumerate(text.split("\n"), 1) if line[1].strip(LINE_PADDING)]


def _all_entries(lines: list[TextLine], keep_phrases: bool) -> list[str]:
    """Return the entries of every line. With `keep_phrases`, a phrase is one entry."""
    found: list[str] = []
    for _, line in lines:
        if line.isalpha():  # By far the commonest case, and much the quickest.
            found.append(line)
            continue
        entries = entries_in(line)
        if keep_phrases and _is_phrase(line, entries):
            found.append(line.strip(LINE_PADDING))
        else:
            found += entries
    return found


def _is_phrase(line: str, entries: list[str]) -> bool:
    """Return whether a line has words of different lengths, with no separator but spaces."""
    return len(entries) > 1 and not shared_length(entries) and not SEPARATOR.search(line)


def _may_be_glossary(rows: list[list[str]]) -> bool:
    """Return whether lines of several words may be words with their translations or meanings."""
    if len(rows) < 2:
        return False
    words = [word for row in rows for word in row]
    usual_width, rows_of_usual_width = Counter(map(len, rows)).most_common(1)[0]
    words_of_usual_length = max(Counter(map(len, words)).values())
    if words_of_usual_length >= 0.9 * len(words):
        # Words of one length were chosen for a game, unless they all come in pairs.
        all_are_pairs = usual_width == 2 and rows_of_usual_width == len(rows)
        return all_are_pairs and len(rows) > 2

    in_columns = usual_width < 5 and rows_of_usual_width > 0.6 * len(rows)
    # Definitions repeat words such as "a" and "of", and a list does not.
    later_words = [word for row in rows for word in row[1:]]
    in_prose = len(set(later_words)) < 0.9 * len(later_words)
    first_words_match = shared_length([row[0] for row in rows]) is not None
    return in_columns or in_prose or first_words_match


def _is_total(line: str) -> bool:
    """Return whether a line is like "Total: 250"."""
    entries = entries_in(line)
    return bool(entries and TOTAL.fullmatch(entries[0]) and NUMBER.fullmatch(entries[-1]))
