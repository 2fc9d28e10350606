"""The lists of a word game, built in or a user's own."""

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from unriddle.games.words.coarse import coarse_english
from unriddle.games.words.english import ALPHABET, LENGTHS, Graded, english, slurs
from unriddle.games.words.languages import LANGUAGES, keys_for
from unriddle.games.words.tiling import in_alphabet, tiled
from unriddle.model import Letters, Listing, Words
from unriddle.model.space import all_differ
from unriddle.util.errors import BadOption

if TYPE_CHECKING:
    from unriddle.reading.wordlists import WordList


class Terms(NamedTuple):
    """What chooses a game's words."""

    # None for English.
    language: str | None
    letters: Letters
    length: int
    repeats: bool
    edition: int
    probes: str | None


class Lists(NamedTuple):
    secrets: Listing
    guesses: Listing
    # The guesses that `auto` prefers, and the secrets that a host may pick.
    favoured: Listing
    common: Listing
    # The guesses that are never suggested as probes.
    coarse: Listing


def lists_of(files: "dict[str, WordList]", terms: Terms) -> "tuple[Lists, dict[str, WordList]]":
    """`files` may have "answers" and "guesses". Each comes back with the words that are used."""
    ours = None if "answers" in files else _built_in(terms)
    own: dict[str, Listing] = {}
    sources, used = [ours.secrets] if ours else [], {}
    for name, words in files.items():
        known = {symbol for listing in sources for symbol in listing.alphabet.symbols}
        own[name], used[name] = tiled(words, terms.letters, terms.length, terms.repeats, known)
        sources.append(own[name])
    alphabet = _shared(sources, terms)
    own = {name: in_alphabet(listing, alphabet) for name, listing in own.items()}
    if ours is None:
        secrets, guesses = own["answers"], own["answers"].union(own.get("guesses", own["answers"]))
        polite = _polite(guesses, terms)
        coarse = _coarse(guesses, polite.find(guesses.codes) >= 0, terms)
        lists = Lists(secrets, guesses, polite, _polite(secrets, terms), coarse)
    else:
        lists = Lists(*(in_alphabet(listing, alphabet) for listing in ours))
    if ours and own:
        favoured = _polite(own["guesses"], terms)
        coarse = _coarse(own["guesses"], favoured.find(own["guesses"].codes) >= 0, terms)
        # A long list is all that some game accepts; a short one only adds words.
        if len(favoured) < len(lists.favoured):
            favoured = favoured.union(lists.favoured)
        else:
            coarse = coarse.union(lists.secrets.take(own["guesses"].find(lists.secrets.codes) < 0))
        guesses, coarse = lists.secrets.union(own["guesses"]), lists.coarse.union(coarse)
        lists = lists._replace(guesses=guesses, favoured=favoured, coarse=coarse)
    if own and terms.probes == "everyday":
        if terms.length not in LENGTHS and not terms.language:
            raise BadOption(f"everyday words are known for {LENGTHS[0]} to {LENGTHS[-1]} letters")
        everyday = among(lists.favoured, _built_in(terms).favoured)
        lists = lists._replace(favoured=lists.favoured.take(everyday))
    return lists, used


def among(words: Listing, others: Listing) -> NDArray[np.bool_]:
    """For each word, whether it is one of the others, which may have other letters."""
    places = words.find(in_alphabet(others, cast(Words, words.alphabet)).codes)
    found = np.zeros(len(words), bool)
    found[places[places >= 0]] = True
    return found


def _built_in(terms: Terms) -> Lists:
    words, polite, everyday, common = _graded(terms)
    coarse = _coarse(words, polite, terms)
    favoured = polite if terms.probes == "all" else everyday
    if not terms.repeats:
        kept = np.flatnonzero(all_differ(words.codes))
        words, favoured, common = words.take(kept), favoured[kept], common[kept]
    if not len(words):
        raise BadOption(f"every built-in word of {terms.length} letters repeats a letter")
    return Lists(words, words, words.take(favoured), words.take(common), coarse)


def _graded(terms: Terms) -> Graded:
    if terms.language:
        from unriddle.games.words.frequent import frequent  # Late: most games are in English.

        return frequent(terms.language, terms.letters, terms.length)
    if terms.letters.digraphs:
        raise BadOption("the built-in English words have no digraphs; give yours with --answers")
    return english(terms.length, terms.edition)


def _shared(listings: list[Listing], terms: Terms) -> Words:
    """One alphabet for them all. A word is spelled as the first of them has it."""
    alphabets = [cast(Words, listing.alphabet) for listing in listings]
    symbols = tuple(sorted({symbol for alphabet in alphabets for symbol in alphabet.symbols}))
    keys = keys_for(symbols, terms.letters, LANGUAGES.get(terms.language or ""))
    shared, spellings = Words(symbols, letters=terms.letters, keys=keys), alphabets[0].spellings
    for later in alphabets[1:]:
        new = {
            plain: word
            for plain, word in later.spellings.items()
            if listings[0].index(word) is None
        }
        spellings = new | {**spellings}
    return replace(shared, spellings=spellings)


def _polite(words: Listing, terms: Terms) -> Listing:
    """Return the words without slurs and, in another language, without its obscenities."""
    coarse = _among_english(words, slurs())
    if terms.language:
        from unriddle.games.words.unfair import coarse_test

        coarse |= np.fromiter(map(coarse_test(terms.language), words), bool, len(words))
    return words.take(~coarse)


def _coarse(words: Listing, polite: NDArray[np.bool_], terms: Terms) -> Listing:
    """Return the words that are never suggested as probes.

    In English they are more than those that are not `polite`. Seeds and checkpoints rest on the
    polite words, so those cannot change.
    """
    if not terms.language:
        polite = polite & ~_among_english(words, coarse_english())
    return words.take(~polite)


def _among_english(words: Listing, english_words: Collection[str]) -> NDArray[np.bool_]:
    length = words.codes.shape[1]
    fitting = "".join(word for word in english_words if len(word) == length)
    codes = np.frombuffer(fitting.encode(), np.uint8).reshape(-1, length) - ord("a")
    return among(words, Listing(ALPHABET, codes))
