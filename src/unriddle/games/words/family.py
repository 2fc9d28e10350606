"""What the word games share: their lists, built in or a user's own."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from unriddle.games.game_type import GameType, clue_option
from unriddle.games.pegs.family import repeat_fault
from unriddle.games.words.english import ALPHABET, english, slurs
from unriddle.model import Alphabet, Family, Game, Listing, Option, Wording
from unriddle.model.game import no_fault
from unriddle.model.options import length_option
from unriddle.model.space import all_differ
from unriddle.spaces.listed import ListedSpace
from unriddle.util.errors import BadOption, TooLarge
from unriddle.util.limits import MAX_LENGTH, MAX_LETTERS

if TYPE_CHECKING:
    from unriddle.reading.wordlists import WordList

USUAL_LENGTH = 5
WORDS = Family(listed_only=True, incomplete=True)
_FILES = (
    Option("answers", "words", "A file of the possible secrets, with weights if you have them."),
    Option("guesses", "words", "A file of further words that may be guessed."),
    Option("encoding", "text", "How the files were saved, such as cp1254, if they are misread."),
)


class _Lists(NamedTuple):
    secrets: Listing
    guesses: Listing
    favoured: Listing
    common: Listing
    notices: tuple[str, ...] = ()


def word_type(
    name: str, title: str, summary: str, repeats: bool = True, clue: str = "tiles", limit: int = 6
) -> GameType:
    options = length_option(None, 1, MAX_LENGTH), clue_option(clue), *_FILES
    wording = Wording(title, "word", "letter")
    return GameType(name, summary, wording, partial(_build, repeats=repeats), options, limit)


def _build(kind: GameType, length: int | None, clue: str, repeats: bool, **files: Any) -> Game:
    if files["answers"] is None and files["guesses"] is None:
        lists = _built_in(length or USUAL_LENGTH, repeats)
    else:
        lists = _own(length, repeats, **files)
    secrets, length = ListedSpace(lists.secrets), lists.secrets.codes.shape[1]
    return Game(
        kind.name,
        kind.rule(secrets.alphabet, length, clue),
        WORDS,
        secrets,
        secrets if len(lists.guesses) == len(lists.secrets) else ListedSpace(lists.guesses),
        fault=no_fault if repeats else partial(repeat_fault, secrets.alphabet, "letter"),
        favoured=_part(lists.favoured, lists.guesses),
        hosted=_part(lists.common, lists.secrets),
        options={"length": length},
        notices=lists.notices,
    )


def _part(part: Listing, whole: Listing) -> ListedSpace | None:
    return ListedSpace(part) if 0 < len(part) < len(whole) else None


def _built_in(length: int, repeats: bool) -> _Lists:
    words, probes, common = english(length)
    if not repeats:
        kept = np.flatnonzero(all_differ(words.codes))
        words, probes, common = words.take(kept), probes[kept], common[kept]
    return _Lists(words, words, words.take(probes), words.take(common))


def _own(length: int | None, repeats: bool, answers: Any, guesses: Any, encoding: Any) -> _Lists:
    from unriddle.reading.wordlists import read_words

    sources = {"answer list": answers, "guess list": guesses}.items()
    read = {what: read_words(given, what, encoding) for what, given in sources if given is not None}
    length = length or next(iter(read.values())).length or USUAL_LENGTH
    lists = {what: _playable(words, what, length, repeats) for what, words in read.items()}
    letters = set(ALPHABET.symbols if answers is None else ())
    letters.update(*("".join(words.words) for words in lists.values()))
    if len(letters) > MAX_LETTERS:
        raise TooLarge(f"the lists use {len(letters)} letters, over the limit of {MAX_LETTERS}")
    alphabet = Alphabet(tuple(sorted(letters)), words=True)
    listings = [
        ListedSpace.of(alphabet, length, words.words, words.weights).listing
        for words in lists.values()
    ]
    notices = tuple(notice for words in lists.values() for notice in words.notices)
    if answers is None:
        # No letter sorts before "a", so the built-in words keep their numbers.
        built_in = _built_in(length, repeats)
        secrets = replace(built_in.secrets, alphabet=alphabet)
        common = replace(built_in.common, alphabet=alphabet)
        probes = _polite(listings[0])
        # A long list is all that some game accepts; a short one only adds words.
        if len(probes) < len(built_in.favoured):
            probes = probes.union(built_in.favoured)
        return _Lists(secrets, secrets.union(listings[0]), probes, common, notices)
    secrets, allowed = listings[0], listings[0].union(listings[-1])
    return _Lists(secrets, allowed, _polite(allowed), _polite(secrets), notices)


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


def _polite(words: Listing) -> Listing:
    """The words that are not slurs."""
    letters, length = set(words.alphabet.symbols), words.codes.shape[1]
    spelled = [slur for slur in slurs() if len(slur) == length and letters.issuperset(slur)]
    places = words.find(words.alphabet.encode_all(spelled, length))
    kept = np.ones(len(words), bool)
    kept[places[places >= 0]] = False
    return words.take(kept)
