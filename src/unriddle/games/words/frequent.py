"""The built-in word list of each language other than English, cached on disk.

`grading` makes a list from the word counts of the optional package wordfreq. That is slow, so the
result is saved in the user's cache folder, with a file for each language and length. A file holds
a SHA-256 digest of the rest, and then a series of NumPy arrays (see `_serialise`).

A list is a `GradedWords`: the words as rows of letter numbers (`codes`), how likely each is to be
the secret (`weights`), and three masks. These mark the words that are inoffensive (`polite`), that
are good to suggest (`everyday`), and that make fair secrets (`common`).
"""

import hashlib
import io
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from unriddle.games.words.english import GradedWords
from unriddle.games.words.languages import LANGUAGES
from unriddle.model import Letters, Listing, WordAlphabet
from unriddle.util.errors import MissingExtra, UnriddleError
from unriddle.util.files import make_folder, write_atomically

# This is part of each file's name. Raise it with any change to how words are chosen or graded.
_CACHE_VERSION = 2
_DIGEST_BYTES = 32


def frequent_words(language: str, letters: Letters, length: int) -> GradedWords:
    """Return the language's commonest words of this length, from the cache if they are there.

    `language` is a code such as "es", and `letters` says what counts as one letter. This needs the
    optional dependencies `unriddle[languages]`, even when the list is cached.
    """
    try:
        import platformdirs

        if not find_spec("wordfreq"):
            raise ImportError
        key = hashlib.sha256(f"{_CACHE_VERSION} {letters}".encode()).hexdigest()[:16]
        path = platformdirs.user_cache_path("unriddle") / f"{language}-{length}-{key}.words"
        cached = _load(path, letters)
        if cached:
            return cached
        # Imported late, because loading wordfreq takes as long as working out two hints.
        from unriddle.games.words.grading import grade_words
    except ImportError as error:
        raise MissingExtra("languages") from error
    words = grade_words(language, letters, length)
    # `whole` has the letters that take one square and keep their accents, such as "ch" or "ñ".
    # Users can define such letters in endless ways, whose lists could fill any disk.
    has_usual_letters = set(letters.whole) <= set(LANGUAGES[language].whole_letters.split())
    if has_usual_letters:
        with suppress(UnriddleError):  # Without a place to save it, each start is only slower.
            make_folder(path.parent)
            write_atomically(path, _serialise(words))
    return words


def _serialise(graded: GradedWords) -> bytes:
    """Return the bytes of a cache file.

    Its arrays are the alphabet as text, the words' codes, their weights (empty if there are none),
    and the three masks. The text has three lines: the symbols, the plain letters of the words that
    have a special spelling ("lapiz"), and those spellings ("lápiz").
    """
    words, *masks = graded
    assert isinstance(words.alphabet, WordAlphabet)
    spellings = words.alphabet.spellings
    lines = (words.alphabet.symbols, spellings.keys(), spellings.values())
    text = "\n".join(" ".join(line) for line in lines)
    weights = np.ones(0, np.uint32) if words.weights is None else words.weights
    file = io.BytesIO()
    for array in np.frombuffer(text.encode(), np.uint8), words.codes, weights, *masks:
        np.save(file, np.asarray(array))
    body = file.getvalue()
    return hashlib.sha256(body).digest() + body


def _load(path: Path, letters: Letters) -> GradedWords | None:
    """Return the list in a cache file, or None if the file is missing or damaged."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    digest, body = data[:_DIGEST_BYTES], data[_DIGEST_BYTES:]
    if digest != hashlib.sha256(body).digest():
        return None
    file = io.BytesIO(body)
    text, codes, weights, polite, everyday, common = (np.load(file) for _ in range(6))
    symbols, plain_words, spelled_words = map(str.split, text.tobytes().decode().split("\n"))
    spellings = dict(zip(plain_words, spelled_words, strict=True))
    alphabet = WordAlphabet(tuple(symbols), letters=letters, spellings=spellings)
    words = Listing(alphabet, codes, weights if len(weights) else None)
    return GradedWords(words, polite, everyday, common)
