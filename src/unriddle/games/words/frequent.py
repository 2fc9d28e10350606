"""Each language's list: the words that wordfreq counts, graded, and kept for the next time."""

import hashlib
import io
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from unriddle.games.words.english import Graded
from unriddle.games.words.languages import LANGUAGES
from unriddle.model import Letters, Listing, Words
from unriddle.util.errors import MissingExtra, UnriddleError
from unriddle.util.files import make_folder, write_atomically

# Raise it with any change to how words are chosen or graded.
_KEPT_VERSION = 1


def frequent(language: str, letters: Letters, length: int) -> Graded:
    try:
        import platformdirs

        if not find_spec("wordfreq"):
            raise ImportError
        key = hashlib.sha256(f"{_KEPT_VERSION} {letters}".encode()).hexdigest()[:16]
        path = platformdirs.user_cache_path("unriddle") / f"{language}-{length}-{key}.words"
        if kept := _load(path, letters):
            return kept
        from unriddle.games.words.grading import graded  # Late: wordfreq costs two hints to load.
    except ImportError as error:
        raise MissingExtra("languages") from error
    words = graded(language, letters, length)
    # Without a place to keep it, each start is only slower. Users' own letters could fill any.
    with suppress(UnriddleError):
        if set(letters.whole) <= set(LANGUAGES[language].whole.split()):
            make_folder(path.parent)
            write_atomically(path, _packed(words))
    return words


def _packed(graded: Graded) -> bytes:
    (words, *masks), file = graded, io.BytesIO()
    assert isinstance(words.alphabet, Words)
    spellings = words.alphabet.spellings
    text = "\n".join(map(" ".join, (words.alphabet.symbols, spellings, spellings.values())))
    weights = np.ones(0, np.uint32) if words.weights is None else words.weights
    for array in np.frombuffer(text.encode(), np.uint8), words.codes, weights, *masks:
        np.save(file, np.asarray(array))
    return hashlib.sha256(file.getvalue()).digest() + file.getvalue()


def _load(path: Path, letters: Letters) -> Graded | None:
    """None if it is missing or damaged."""
    try:
        file = io.BytesIO(data := path.read_bytes())
    except OSError:
        return None
    if file.read(32) != hashlib.sha256(data[32:]).digest():
        return None
    text, codes, weights, *masks = (np.load(file) for _ in range(2 + len(Graded._fields)))
    symbols, plain, spelled = map(str.split, text.tobytes().decode().split("\n"))
    spellings = dict(zip(plain, spelled, strict=True))
    alphabet = Words(tuple(symbols), letters=letters, spellings=spellings)
    return Graded(Listing(alphabet, codes, weights if len(weights) else None), *masks)
