"""Word lists, from a file, an upload or a Python collection."""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress, islice, repeat
from numbers import Real
from sys import float_info
from typing import Any, NamedTuple

from unriddle.reading.columns import ALL, Columns, Entries, WordTable
from unriddle.reading.dictionaries import Sifted, sift, without_flags
from unriddle.reading.layout import read_layout
from unriddle.util.decoding import decode
from unriddle.util.errors import BadFile, BadOption, TooLarge, quoted
from unriddle.util.files import FilePath, read_bytes
from unriddle.util.limits import MAX_LENGTH, MAX_LIST_BYTES, MAX_WORDS
from unriddle.util.text import counted, is_letter, lower_case, tidy

Source = FilePath | bytes | Iterable[str] | Mapping[str, float]

_SHOWN = 3
# Room for a few columns beside each word.
_MOST_LINES, _MOST_CELLS = 3 * MAX_WORDS, 5 * MAX_WORDS


class Reading(NamedTuple):
    """What a user has said of a file, and what a game needs of it."""

    encoding: str | None = None
    columns: Columns = Columns()
    # Given the lengths of a long list's first words: those of the words worth keeping.
    lengths: Callable[[set[int]], set[int]] | None = None
    # None leaves it to the list's letters.
    turkish: bool | None = None
    may_be_empty: bool = False
    # The letters of its language, if that is known.
    alphabet: str = ""


@dataclass(frozen=True)
class WordList:
    """Distinct lower-case words of any lengths, in the order given."""

    words: tuple[str, ...]
    weights: tuple[float, ...] | None
    what: str
    notes: tuple[str, ...] = ()
    # How its file was read. A collection has none.
    origin: str = ""
    turkish: bool = False
    sifted: Sifted = Sifted()  # noqa: RUF009  A tuple cannot change.

    @property
    def notices(self) -> tuple[str, ...]:
        first = ", ".join(self.words[:_SHOWN]) + ", …" * (len(self.words) > _SHOWN)
        read = f"read {counted(len(self.words), 'word')} {self.origin}: {first}"
        notes = [read] * bool(self.origin and self.words) + [*self.notes]
        return tuple(f"{self.what}: {note}" for note in notes)

    def short(self) -> "WordList":
        return self.keep(
            [len(w) <= MAX_LENGTH for w in self.words], f"of over {MAX_LENGTH} letters"
        )

    def keep(self, wanted: Sequence[bool], others: str) -> "WordList":
        """The wanted words, with a note that counts the rest and describes them as `others`."""
        count = len(wanted) - sum(wanted) + self.sifted.words
        if not count:
            return self
        example = self.sifted.example if all(wanted) else self.words[wanted.index(False)]
        return replace(
            self,
            words=tuple(compress(self.words, wanted)),
            weights=self.weights and tuple(compress(self.weights, wanted)),
            notes=(*self.notes, f"skipped {_some(count, example, 'word', 'words', others)}"),
            sifted=Sifted(),
        )


def read_words(source: Source, what: str = "word list", how: Reading = Reading()) -> WordList:  # noqa: B008
    """Reads a path, a file's bytes, words, or a mapping of words to weights."""
    if isinstance(source, str | os.PathLike | bytes | bytearray):
        entries, sifted = _file(source, what, how)
    else:
        entries, sifted = _collection(source, what), Sifted()
    if how.may_be_empty and not entries.words:
        return WordList((), None, what, ("it has no words",))
    return replace(_word_list(entries, what, how.turkish), sifted=sifted)


def _file(source: FilePath | bytes | bytearray, what: str, how: Reading) -> tuple[Entries, Sifted]:
    data = (
        source
        if isinstance(source, bytes | bytearray)
        else read_bytes(source, MAX_LIST_BYTES, what)
    )
    if len(data) > MAX_LIST_BYTES:
        raise _too_long(what)
    text, encoding, doubts = decode(bytes(data), what, how.encoding)
    del data
    if doubts and how.alphabet and _is_foreign(text, how.alphabet):
        raise BadFile(f"the {what} does not read as its language; {doubts[0]}")
    text = text if "\n" in text else text.replace("\r", "\n")
    stems = without_flags(text)
    text, bare, sifted = stems or text, stems is not None, Sifted()
    if how.lengths and (short := sift(text, how.lengths)):
        (text, sifted), bare = short, True
    lines, cells = max(map(text.count, "\n\r")), max(map(text.count, " ,;\t"))
    if lines > (MAX_WORDS + 1000 if bare else _MOST_LINES) or cells > _MOST_CELLS:
        raise _too_many(what)
    text = tidy(text)
    if fenced := re.fullmatch(r"\s*```\w*(\n.*)```\s*", text, re.DOTALL):
        text = fenced[1]
    found = _json(text, what, how.columns) or read_layout(text, what, how.columns, bare=bare)
    origin = f"as {encoding}" + ", without Hunspell's flags" * (stems is not None) + found.origin
    return found._replace(origin=origin, notes=[*doubts, *found.notes]), sifted


def _is_foreign(text: str, alphabet: str) -> bool:
    telling = [
        c for found in islice(re.finditer("[^\0-\x7f]", text), 5000) for c in found[0].lower()
    ]
    return 2 * len(re.findall(f"[{alphabet}]", "".join(telling))) < len(telling)


def _json(text: str, what: str, asked: Columns) -> Entries | None:
    """None for any other text."""
    text = re.sub(r"\A(?:\s*+(?://|#).*+)++", "", text)
    if not re.match(r'\s*(\[\s*["\[{\]]|\{\s*["}])', text):
        return None
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError) as error:
        # An array copied from a program may have comments or a last comma.
        if re.match(r'\s*\[\s*"', text) and text.rstrip("; \n").endswith("]"):
            return read_layout(text, what, Columns(ALL))
        cause = error if isinstance(error, json.JSONDecodeError) else "it is too deep or too long"
        raise BadFile(f"the {what} is damaged JSON: {cause}") from None
    if isinstance(parsed, dict):
        inner = {key: value for key, value in parsed.items() if isinstance(value, list | dict)}
        if len(inner) > 1:
            raise BadFile(f"the {what} holds several lists, {quoted(', '.join(inner))}; keep one")
        parsed = next(iter(inner.values()), parsed)
    names: list[str] = []
    if isinstance(parsed, dict):
        parsed = list(map(list, parsed.items()))
        asked = asked._replace(word=asked.word or "1")
    elif parsed and all(isinstance(item, dict) for item in parsed):
        names = list(parsed[0])
        parsed = [[item.get(name) for name in names] for item in parsed]
    if not parsed or not all(isinstance(item, list) for item in parsed):
        return _collection(parsed, what)
    rows = [["" if cell is None else tidy(str(cell)).strip() for cell in row] for row in parsed]
    return WordTable(names, list(enumerate(rows, 1)), what, "entry").read(asked, commas=True)


def _collection(source: object, what: str) -> Entries:
    if not isinstance(source, Iterable):
        raise BadOption(f"the {what} must be a path or a list of words, not {quoted(source)}")
    given: Iterable[Any] = source.items() if isinstance(source, Mapping) else source
    items = list(islice(given, MAX_WORDS + 1))
    if len(items) > MAX_WORDS:
        raise _too_many(what)
    weights = None
    if items and all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
        weights = [_weight(word, weight, what) for word, weight in items]
        items = [word for word, _ in items]
    for item in items:
        if not isinstance(item, str):
            raise BadOption(f"the {what} holds {quoted(item)}, which is not a word")
    if sum(map(len, items)) > MAX_LIST_BYTES:
        raise _too_long(what)
    return Entries([(item if item.isascii() else tidy(item)).strip() for item in items], weights)


def _weight(word: object, weight: Any, what: str) -> float:
    number: Any = weight if isinstance(weight, Real) and not isinstance(weight, bool) else -1
    if not 0 <= number <= float_info.max:
        raise BadOption(f"the weight of {quoted(word)} in the {what} must be a number, 0 or more")
    return float(number)


def _word_list(entries: Entries, what: str, turkish: bool | None) -> WordList:
    words, weights, origin, notes = entries
    if len(words) > MAX_WORDS:
        raise _too_many(what)
    # All at once, which is many times faster. A line end inside an entry is no letter anyway.
    text = "\n".join(entry.replace("\n", " ") for entry in words)
    if turkish is None:
        # Only Turkish and its relatives have these letters, but any dictionary may name Erdoğan.
        turkish = 100 * sum(map(text.count, "ıİğĞ")) >= max(1, len(words))
    text = lower_case(text, turkish=turkish)
    strays = {character for character in set(text) if not is_letter(character)}
    weighed: dict[str, float] = {}
    odd, unweighed, clashing = [], [], []
    lightest = min((weight for weight in weights or () if weight is not None), default=1)
    for word, weight in zip(text.split("\n"), weights or repeat(1), strict=False):
        if not word.isalpha() and not (word and strays.isdisjoint(word)):
            odd += [word] * bool(word)
            continue
        if weight is None:
            unweighed.append(word)
            weight = lightest
        if weighed.setdefault(word, weight) != weight:
            clashing.append(word)
            weighed[word] = max(weighed[word], weight)
    if not weighed:
        example = f": {quoted(odd[0])} is not made of letters" if odd else ""
        guesses = (note for note in notes if "--encoding" in note)
        raise BadFile("; ".join([f"the {what} has no words{example}", *guesses]))
    for found, done, nouns, kind in (
        (odd, "skipped", ("entry", "entries"), "not made of letters"),
        (unweighed, "gave the lowest weight to", ("word", "words"), "without one"),
        (clashing, "kept the higher weight of", ("word", "words"), "given twice"),
    ):
        if found:
            notes = [*notes, f"{done} {_some(len(found), found[0], *nouns, kind)}"]
    kept = tuple(weighed.values()) if weights else None
    return WordList(tuple(weighed), kept, what, tuple(notes), origin, turkish)


def _some(count: int, example: str, one: str, many: str, kind: str) -> str:
    if count == 1:
        return f"1 {one} {kind}: {quoted(example)}"
    return f"{count:,} {many} {kind}, such as {quoted(example)}"


def _too_many(what: str) -> TooLarge:
    return TooLarge(f"the {what} is over the limit of {MAX_WORDS:,} words")


def _too_long(what: str) -> TooLarge:
    return TooLarge(f"the {what} is over the limit of {MAX_LIST_BYTES // 10**6} MB")
