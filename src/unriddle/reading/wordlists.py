"""Word lists, from a file, an upload or a Python collection."""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress, islice, repeat
from numbers import Real
from sys import float_info
from typing import Any

from unriddle.reading.layout import WEIGHT_HEADING, WORD_HEADING, ListLayout, too_many_words
from unriddle.util.decoding import decode
from unriddle.util.errors import BadFile, BadOption, TooLarge, quoted
from unriddle.util.files import FilePath, read_bytes
from unriddle.util.limits import MAX_LENGTH, MAX_LETTERS, MAX_LIST_BYTES, MAX_WORDS
from unriddle.util.text import is_letter, lower_case, tidy

Source = FilePath | bytes | Iterable[str] | Mapping[str, float]
_Weights = Sequence[float | None] | None


@dataclass(frozen=True)
class WordList:
    """Distinct lower-case words of any lengths, in the order given."""

    words: tuple[str, ...]
    weights: tuple[float, ...] | None
    notices: tuple[str, ...]
    what: str

    @property
    def length(self) -> int | None:
        """The length of every word, but for a first one that may be a title."""
        lengths = set(map(len, self.words[len(self.words) > 2 :]))
        return lengths.pop() if len(lengths) == 1 else None

    def keep(self, wanted: Callable[[str], bool], others: str) -> "WordList":
        """The wanted words, with a notice that counts the rest and describes them as `others`."""
        kept = list(map(wanted, self.words))
        if all(kept):
            return self
        skipped = _counted(
            kept.count(False), self.words[kept.index(False)], "word", "words", others
        )
        return replace(
            self,
            words=tuple(compress(self.words, kept)),
            weights=self.weights and tuple(compress(self.weights, kept)),
            notices=(*self.notices, f"{self.what}: skipped {skipped}"),
        )


def read_words(
    source: Source, what: str = "word list", encoding: str | None = None, may_be_empty: bool = False
) -> WordList:
    """Reads a path, a file's bytes, words, or a mapping of words to weights."""
    entries, weights, notes = _entries(source, what, encoding)
    if may_be_empty and not entries:
        return WordList((), None, (), what)
    return _word_list(entries, weights, notes, what)


def _entries(
    source: Source, what: str, encoding: str | None
) -> tuple[list[str], _Weights, list[str]]:
    if isinstance(source, str | os.PathLike):
        source = read_bytes(source, MAX_LIST_BYTES, what)
    if not isinstance(source, bytes | bytearray):
        return *_collection(source, what), []
    if len(source) > MAX_LIST_BYTES:
        raise TooLarge(f"the {what} is over the limit of {MAX_LIST_BYTES // 10**6} MB")
    text, notes = decode(bytes(source), what, encoding)
    text = tidy(text)
    if fenced := re.fullmatch(r"\s*```\w*(\n.*)```\s*", text, re.DOTALL):
        text = fenced[1]
    if (parsed := _json(text, what)) is not None:
        return *_collection(parsed, what), notes
    layout = ListLayout(text, what)
    return layout.entries, layout.weights, notes + layout.notes


def _json(text: str, what: str) -> Any:
    """The words in a JSON text, or None for any other text."""
    if not re.match(r'\s*(\[\s*["\[{\]]|\{\s*["}])', text):
        return None
    if text.count(",") > 4 * MAX_WORDS:
        raise too_many_words(what)
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError) as error:
        # An array copied from a program may have comments or a last comma: read it as text.
        if re.match(r'\s*\[\s*"', text) and text.rstrip("; \n").endswith("]"):
            return None
        cause = error if isinstance(error, json.JSONDecodeError) else "it is too deep or too long"
        raise BadFile(f"the {what} is damaged JSON: {cause}") from None
    if isinstance(parsed, dict):
        inner = {key: value for key, value in parsed.items() if isinstance(value, list | dict)}
        if len(inner) > 1:
            raise BadFile(f"the {what} holds several lists, {quoted(', '.join(inner))}; keep one")
        parsed = next(iter(inner.values()), parsed)
    if isinstance(parsed, list) and parsed and all(isinstance(item, dict) for item in parsed):
        return _records(parsed, what)
    return parsed


def _records(records: list[dict[str, Any]], what: str) -> list[Any]:
    word = next(filter(WORD_HEADING.fullmatch, records[0]), None)
    if word is None:
        raise BadFile(f'the objects in the {what} have no key "word"')
    weight = next(filter(WEIGHT_HEADING.search, records[0]), None)
    return [(each.get(word), each.get(weight)) if weight else each.get(word) for each in records]


def _collection(source: object, what: str) -> tuple[list[str], _Weights]:
    if not isinstance(source, Iterable):
        raise BadOption(f"the {what} must be a path or a list of words, not {quoted(source)}")
    given: Iterable[Any] = source.items() if isinstance(source, Mapping) else source
    items = list(islice(given, MAX_WORDS + 1))
    if len(items) > MAX_WORDS:
        raise too_many_words(what)
    weights = None
    if items and all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
        weights = [_weight(word, weight, what) for word, weight in items]
        items = [word for word, _ in items]
    for item in items:
        if not isinstance(item, str):
            raise BadOption(f"the {what} holds {quoted(item)}, which is not a word")
    if sum(map(len, items)) > MAX_LIST_BYTES:
        raise TooLarge(f"the {what} is over the limit of {MAX_LIST_BYTES // 10**6} MB")
    return [(item if item.isascii() else tidy(item)).strip() for item in items], weights


def _weight(word: object, weight: Any, what: str) -> float:
    number: Any = weight if isinstance(weight, Real) and not isinstance(weight, bool) else -1
    if not 0 <= number <= float_info.max:
        raise BadOption(f"the weight of {quoted(word)} in the {what} must be a number, 0 or more")
    return float(number)


def _word_list(entries: list[str], weights: _Weights, notes: list[str], what: str) -> WordList:
    if len(entries) > MAX_WORDS:
        raise too_many_words(what)
    # All at once, which is many times faster. A line end inside an entry is no letter anyway.
    text = "\n".join(entry.replace("\n", " ") for entry in entries)
    # Only Turkish and its relatives have these letters, and there I is the capital of ı.
    text = lower_case(text, turkish=any(letter in text for letter in "ıİğĞ"))
    strays = {character for character in set(text) if not is_letter(character)}
    weighed: dict[str, float] = {}
    odd, unweighed, clashing = [], [], []
    lightest = min((weight for weight in weights or () if weight is not None), default=1)
    for word, weight in zip(text.split("\n"), weights or repeat(1), strict=False):
        if not word.isalpha() and not (word and strays.isdisjoint(word)):
            odd += [word] * bool(word)
            continue
        if len(word) > MAX_LENGTH:
            raise TooLarge(
                f"{quoted(word)} in the {what} is over the limit of {MAX_LENGTH} letters"
            )
        if weight is None:
            unweighed.append(word)
            weight = lightest
        if weighed.setdefault(word, weight) != weight:
            clashing.append(word)
            weighed[word] = max(weighed[word], weight)
    if not weighed:
        example = f": {quoted(odd[0])} is not made of letters" if odd else ""
        raise BadFile(f"the {what} has no words{example}")
    if (letters := len(set("".join(weighed)))) > MAX_LETTERS:
        raise TooLarge(f"the {what} uses {letters} letters, over the limit of {MAX_LETTERS}")
    for found, done, nouns, kind in (
        (odd, "skipped", ("entry", "entries"), "not made of letters"),
        (unweighed, "gave the lowest weight to", ("word", "words"), "without one"),
        (clashing, "kept the higher weight of", ("word", "words"), "given twice"),
    ):
        if found:
            notes.append(f"{done} {_counted(len(found), found[0], *nouns, kind)}")
    notices = tuple(f"{what}: {note}" for note in notes)
    return WordList(tuple(weighed), tuple(weighed.values()) if weights else None, notices, what)


def _counted(count: int, example: str, one: str, many: str, kind: str) -> str:
    if count == 1:
        return f"1 {one} {kind}: {quoted(example)}"
    return f"{count:,} {many} {kind}, such as {quoted(example)}"
