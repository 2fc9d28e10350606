"""The lists of a word game, built in or a user's own."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from unriddle.games.words.english import LENGTHS, Graded, english, slurs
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
    # The guesses that `auto` may suggest, and the secrets that a host may pick.
    favoured: Listing
    common: Listing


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
        lists = Lists(secrets, guesses, _polite(guesses, terms), _polite(secrets, terms))
    else:
        lists = Lists(*(in_alphabet(listing, alphabet) for listing in ours))
    if ours and own:
        favoured = _polite(own["guesses"], terms)
        # A long list is all that some game accepts; a short one only adds words.
        if len(favoured) < len(lists.favoured):
            favoured = favoured.union(lists.favoured)
        lists = lists._replace(guesses=lists.secrets.union(own["guesses"]), favoured=favoured)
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
    favoured = polite if terms.probes == "all" else everyday
    if not terms.repeats:
        kept = np.flatnonzero(all_differ(words.codes))
        words, favoured, common = words.take(kept), favoured[kept], common[kept]
    if not len(words):
        raise BadOption(f"every built-in word of {terms.length} letters repeats a letter")
    return Lists(words, words, words.take(favoured), words.take(common))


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
    alphabet, length = words.alphabet, terms.length
    fitting = [slur for slur in slurs() if len(slur) == length == len(alphabet.split(slur))]
    coarse = among(words, Listing(alphabet, alphabet.encode_all(fitting, length)))
    if terms.language:
        from unriddle.games.words.unfair import coarse_test

        coarse |= np.fromiter(map(coarse_test(terms.language), words), bool, len(words))
    return words.take(~coarse)
