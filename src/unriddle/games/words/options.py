"""The options of the word games, and what they say of letters and files."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from unriddle.games.words.english import EDITIONS
from unriddle.games.words.filters import FILTERS
from unriddle.games.words.languages import LANGUAGES
from unriddle.games.words.tiling import common_length
from unriddle.model import Letters, Option
from unriddle.util.errors import BadOption, quoted
from unriddle.util.limits import MAX_LETTERS
from unriddle.util.text import is_letter

if TYPE_CHECKING:
    from unriddle.reading.wordlists import WordList

USUAL_LENGTH = 5
_CODES = tuple(sorted(LANGUAGES, key=lambda code: LANGUAGES[code].name))
_NAMES = tuple(LANGUAGES[code].name for code in _CODES)
_PROBES = "Which words that cannot win may be suggested; everyday, or all with your own list."
_ACCENTS = "Whether á is a letter of its own, or counts as a; as the language has it, or keep."
_TILES = "In place of one letter a tile: one Korean jamo, or one character, even a mark."
_COLUMN = "If a file leaves it in doubt: the header or number of its {}, or {}."
LANGUAGE = Option(
    "language", "choice", "Its words, letters and keys.", choices=_CODES, titles=_NAMES
)
OPTIONS = (
    *FILTERS,
    Option("exclude", "words", "A file of words that are not the secret, such as past answers."),
    Option("probes", "choice", _PROBES, choices=("everyday", "all", "none")),
    Option("answers", "words", "A file of the possible secrets, with weights if you have them."),
    Option("guesses", "words", "A file of further words that may be guessed."),
    Option("encoding", "text", "How the files were saved, such as cp1254, if they are misread."),
    Option("word_column", "text", _COLUMN.format("words", "all")),
    Option("weight_column", "text", _COLUMN.format("weights", "none")),
    Option("accents", "choice", _ACCENTS, choices=("keep", "fold")),
    Option("letters", "text", "Letters that take one tile and are never folded, as in ch,ll,ñ."),
    Option("tiles", "choice", _TILES, choices=("jamo", "characters")),
    Option("edition", "number", "Of the English list; the latest unless given.", None, 1, EDITIONS),
)
_LISTS = {"answers": "answer list", "guesses": "guess list", "exclude": "list to exclude"}
_LONGEST_LETTER = 8


def letters_of(given: Mapping[str, Any]) -> Letters:
    """The language's, changed by the other options."""
    code = given.get("language") and LANGUAGE.read(given["language"], "a word game")
    usual, accents, tiles = LANGUAGES[str(code or "en")], given.get("accents"), given.get("tiles")
    letters = Letters(
        fold=accents == "fold" if accents else bool(usual.folded),
        tiles=tiles or usual.tiles,
        turkish=code == "tr",
        written_out=usual.written_out,
    )
    whole = [each for each in usual.whole.split() if tiles != "characters" or len(each) == 1]
    whole += map(letters.lower, whole_letters(given.get("letters")))
    return replace(letters, whole=tuple(sorted(set(whole))))


def whole_letters(given: object) -> list[str]:
    if not isinstance(given, Iterable | None):
        raise BadOption(f"letters must be a text such as ch,ll,ñ, not {quoted(given)}")
    text = given if isinstance(given, str) else ",".join(map(str, given or ()))
    found = re.findall(r"[^\s,;]+", text[: 10 * MAX_LETTERS].replace("ĳ", "ij"))
    for each in found:
        if not all(map(is_letter, each)) or len(each) > _LONGEST_LETTER:
            raise BadOption(f"{quoted(each)} cannot be a letter; separate letters with commas")
    if len(text) > 10 * MAX_LETTERS or len(found) > MAX_LETTERS:
        raise BadOption(f"the letters are over the limit of {MAX_LETTERS}")
    return found


def read_files(
    given: Mapping[str, Any], letters: Letters, length: int | None
) -> "dict[str, WordList]":
    sources = {name: given[name] for name in _LISTS if given[name] is not None}
    columns = [given[name] for name in ("word_column", "weight_column")]
    word, weight = (str(each).strip() or None if each is not None else None for each in columns)
    if not sources:
        return {}
    # Late: most games read no file.
    from unriddle.reading.columns import NONE, Columns
    from unriddle.reading.wordlists import Reading, read_words

    language = LANGUAGES.get(given["language"])
    alphabet = language.written_in + language.written_out if language else ""
    likely = {length or USUAL_LENGTH}

    def lengths(first: set[int]) -> set[int]:
        """In characters, of which a digraph has several."""
        if not length and len(first) == 1:
            likely.update(first)
        widest = max(map(len, letters.digraphs), default=1)
        return {size for each in likely for size in range(each, each * widest + 1)}

    files: dict[str, WordList] = {}
    for name, source in sources.items():
        asked = Columns(word, weight if name == "answers" else NONE)
        turkish = letters.turkish or any(words.turkish for words in files.values())
        settled = turkish if turkish or given["language"] else None
        how = Reading(given["encoding"], asked, lengths, settled, name == "exclude", alphabet)
        files[name] = read_words(source, _LISTS[name], how)
        if not length:
            likely.add(common_length(files[name], letters) or USUAL_LENGTH)
    return files
