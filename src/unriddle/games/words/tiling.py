"""From words as they are written to a listing of their letters."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Letters, Listing, Words
from unriddle.model.space import all_differ, sort_keys
from unriddle.spaces.listed import whole_weights
from unriddle.util.errors import BadOption, TooLarge
from unriddle.util.limits import MAX_LENGTH, MAX_LETTERS

if TYPE_CHECKING:
    from unriddle.reading.wordlists import WordList


class Cut(NamedTuple):
    """The letters of many words in one row, as places in `symbols`, and each word's length."""

    symbols: list[str]
    places: NDArray[np.int32]
    lengths: NDArray[np.intp]

    @classmethod
    def of(cls, words: Sequence[str], letters: Letters) -> "Cut":
        tiles = letters.cut("\n".join([*words, ""]))
        counts_as = {tile: letters.letter(tile) for tile in set(tiles) - {"\n"}}
        symbols = sorted(set(counts_as.values()))
        numbers = {symbol: number for number, symbol in enumerate(symbols)}
        place = {tile: numbers[symbol] for tile, symbol in counts_as.items()} | {"\n": -1}
        places = np.fromiter(map(place.__getitem__, tiles), np.int32, len(tiles))
        return cls(
            symbols, places[places >= 0], np.diff(np.flatnonzero(places < 0), prepend=-1) - 1
        )

    def rows(self, length: int) -> NDArray[np.int32]:
        wanted = np.repeat(self.lengths == length, self.lengths)
        return self.places.compress(wanted).reshape(-1, length)


def common_length(words: "WordList", letters: Letters) -> int | None:
    """The length of every word, but for a first one that may be a title."""
    lengths = Cut.of(words.words[len(words.words) > 2 :], letters).lengths
    same = len(lengths) and lengths.min() == lengths.max() <= MAX_LENGTH and not words.sifted.words
    return int(lengths[0]) if same else None


def tiled(
    words: "WordList",
    letters: Letters,
    length: int,
    repeats: bool = True,
    known: Collection[str] = (),
    may_be_empty: bool = False,
    ours: bool = False,
) -> "tuple[Listing, WordList]":
    """The words that a game can use. `known` are the letters that it has already.

    Too many characters are refused, unless the list is `ours`.
    """
    cut = Cut.of(words.words, letters)
    rows, kept = (
        cut.rows(length),
        words.keep((cut.lengths == length).tolist(), f"without {length} letters"),
    )
    if not kept.words and not may_be_empty:
        lengths = ", ".join(map(str, sorted({*cut.lengths.tolist(), *words.sifted.lengths})[:30]))
        raise BadOption(f"the {words.what} has no word of {length} letters, only of {lengths}")
    if not repeats:
        differ = all_differ(rows)
        rows, kept = rows[differ], kept.keep(differ.tolist(), "with a repeated letter")
        if not kept.words:
            raise BadOption(f"every word of {length} letters in the {words.what} repeats a letter")
    if len(used := {*known, *compress(cut.symbols, np.bincount(rows.ravel()))}) > MAX_LETTERS:
        if len(characters := set("".join(used))) > MAX_LETTERS and not ours:
            raise TooLarge(
                f"the {words.what} needs {len(characters)} letters, over the limit of {MAX_LETTERS}"
            )
        usual = np.asarray(_commonest(cut.symbols, rows, kept.weights, known)[rows].all(axis=1))
        rare = f"with rare letters, to keep to the limit of {MAX_LETTERS}"
        rows, kept = rows[usual], kept.keep(usual.tolist(), rare)
    return _listing(kept, letters, cut.symbols, rows), kept


def in_alphabet(listing: Listing, alphabet: Words) -> Listing:
    """Symbols are sorted in both, so the order holds where the alphabet has them all."""
    if listing.alphabet.symbols == alphabet.symbols:
        return replace(listing, alphabet=alphabet)
    numbers = np.array([alphabet.number(symbol) for symbol in listing.alphabet.symbols], np.uint8)
    return replace(listing, alphabet=alphabet, codes=numbers[listing.codes])


def _commonest(
    symbols: list[str],
    rows: NDArray[np.int32],
    weights: Sequence[float] | None,
    known: Collection[str],
) -> NDArray[np.bool_]:
    """Letters with marks can run to thousands, and the kernels number them in one byte."""
    each = None if weights is None else np.repeat(weights, rows.shape[1])
    uses = np.bincount(rows.ravel(), each, len(symbols))
    usual = np.isin(symbols, list(known))
    new = [at for at in np.argsort(-uses, kind="stable") if not usual[at]]
    usual[new[: MAX_LETTERS - len(known)]] = True
    return usual


def _listing(
    words: "WordList", letters: Letters, symbols: list[str], rows: NDArray[np.int32]
) -> Listing:
    """Words with the same letters are one, with their weights added, spelled as the heaviest."""
    used = np.flatnonzero(np.bincount(rows.ravel(), minlength=len(symbols)))
    codes = used.searchsorted(np.arange(len(symbols))).astype(np.uint8)[rows]
    given = np.array(words.weights or np.ones(len(rows)), float)
    order = np.argsort(-given, kind="stable")
    _, firsts, groups = np.unique(sort_keys(codes[order]), return_index=True, return_inverse=True)
    chosen = order[firsts]
    weights = (
        whole_weights(np.bincount(groups, given[order]).astype(float)) if words.weights else ()
    )
    spellings = letters.spellings([words.words[at] for at in chosen.tolist()])
    alphabet = Words(tuple(symbols[at] for at in used), letters=letters, spellings=spellings)
    return Listing(alphabet, codes[chosen], *weights)
