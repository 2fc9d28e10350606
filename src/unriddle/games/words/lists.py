"""The lists of a word game, built in or a user's own."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from unriddle.games.words.english import ALPHABET, LENGTHS, english, slurs
from unriddle.model import Alphabet, Listing
from unriddle.model.space import all_differ
from unriddle.spaces.listed import ListedSpace
from unriddle.util.errors import BadOption, TooLarge
from unriddle.util.limits import MAX_LETTERS

if TYPE_CHECKING:
    from collections.abc import Iterable

    from unriddle.reading.wordlists import WordList


class Lists(NamedTuple):
    secrets: Listing
    guesses: Listing
    # The guesses that `auto` may suggest, and the secrets that a host may pick.
    favoured: Listing
    common: Listing
    notices: tuple[str, ...] = ()


def built_in(length: int, repeats: bool, edition: int, probes: str | None) -> Lists:
    words, polite, everyday, common = english(length, edition)
    favoured = polite if probes == "all" else everyday
    if not repeats:
        kept = np.flatnonzero(all_differ(words.codes))
        words, favoured, common = words.take(kept), favoured[kept], common[kept]
    return Lists(words, words, words.take(favoured), words.take(common))


def own(
    read: "dict[str, WordList]", length: int, repeats: bool, edition: int, probes: str | None
) -> Lists:
    """`read` has an "answer list", a "guess list" or both."""
    lists = [_playable(words, what, length, repeats) for what, words in read.items()]
    letters = set(() if "answer list" in read else ALPHABET.symbols)
    letters.update(*("".join(words.words) for words in lists))
    if len(letters) > MAX_LETTERS:
        raise TooLarge(f"the lists use {len(letters)} letters, over the limit of {MAX_LETTERS}")
    alphabet = Alphabet(tuple(sorted(letters)), words=True)
    listings = [
        ListedSpace.of(alphabet, length, each.words, each.weights).listing for each in lists
    ]
    if "answer list" in read:
        secrets, guesses = listings[0], listings[0].union(listings[-1])
        favoured, common = without(guesses, slurs()), without(secrets, slurs())
    else:
        # No letter sorts before "a", so the built-in words keep their numbers.
        ours = built_in(length, repeats, edition, probes)
        secrets, common = (replace(each, alphabet=alphabet) for each in (ours.secrets, ours.common))
        guesses, favoured = secrets.union(listings[0]), without(listings[0], slurs())
        # A long list is all that some game accepts; a short one only adds words.
        if len(favoured) < len(ours.favoured):
            favoured = favoured.union(ours.favoured)
    if probes == "everyday":
        if length not in LENGTHS:
            raise BadOption(f"everyday words are known for {LENGTHS[0]} to {LENGTHS[-1]} letters")
        everyday = built_in(length, repeats, edition, probes).favoured
        favoured = favoured.take(_among(favoured, everyday))
    notices = tuple(notice for words in lists for notice in words.notices)
    return Lists(secrets, guesses, favoured, common, notices)


def without(words: Listing, unwanted: "Iterable[str]") -> Listing:
    return words.take(~_among(words, unwanted))


def _among(words: Listing, others: "Iterable[str]") -> "np.typing.NDArray[np.bool_]":
    letters, length = set(words.alphabet.symbols), words.codes.shape[1]
    spelled = [word for word in others if len(word) == length and letters.issuperset(word)]
    places = words.find(words.alphabet.encode_all(spelled, length))
    found = np.zeros(len(words), bool)
    found[places[places >= 0]] = True
    return found


def _playable(words: "WordList", what: str, length: int, repeats: bool) -> "WordList":
    kept = words.keep(lambda word: len(word) == length, f"without {length} letters")
    if not kept.words:
        lengths = ", ".join(map(str, sorted(set(map(len, words.words)))))
        raise BadOption(f"the {what} has no word of {length} letters, only of {lengths}")
    if not repeats:
        kept = kept.keep(lambda word: len(set(word)) == length, "with a repeated letter")
        if not kept.words:
            raise BadOption(f"every word of {length} letters in the {what} repeats a letter")
    return kept
