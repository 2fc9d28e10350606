"""Fits a teacher's own words, such as a spelling list, into the word game of a worksheet.

The words become the game's *answers*: its possible secrets. A game has words of only one length, so
unless the teacher sets that, it is the length that keeps the most of them.

`kind` is a type of game, such as Wordle, with the options that it takes. `source` is a file of
words, or the words themselves.
"""

from collections import Counter
from collections.abc import Container, Mapping
from contextlib import suppress
from typing import Any

from unriddle.alphametics.composition.compose import read_word_list
from unriddle.games.game_type import GameType
from unriddle.reading.wordlists import WordSource
from unriddle.util.errors import BadOption, UnriddleError

_WORDS_OPTION = "answers"
# A longer list is taken for a dictionary, and keeps the game's usual length.
_MAX_SPELLING_LIST = 500


def words_option(kind: GameType, given_options: Container[str]) -> str:
    """Return the name of the option through which a game takes a teacher's words.

    Raise BadOption if the game has no such option, or if it has been given already.
    """
    if all(option.name != _WORDS_OPTION for option in kind.options):
        raise BadOption(f"{kind.name} takes no words of your own")
    if _WORDS_OPTION in given_options:
        raise BadOption("your own words are the game's answers, so give only one of the two")
    return _WORDS_OPTION


def length_option(kind: GameType, options: Mapping[str, Any], source: WordSource) -> dict[str, int]:
    """Return `{"length": n}` for the commonest length in a spelling list; the shortest, in a tie.

    Return {} if the `options` already set a length, or if the list is too long or cannot be read.
    """
    if options.get("length") or options.get("pattern"):
        return {}
    # The game reads the list again, and names any fault in it.
    with suppress(UnriddleError):
        words = read_word_list(source, options.get("encoding"), options.get("word_column")).words
        if 0 < len(words) <= _MAX_SPELLING_LIST:
            lengths = Counter(_length_in_game(kind, options, word) for word in words)
            return {"length": max(sorted(lengths), key=lengths.__getitem__)}
    return {}


def _length_in_game(kind: GameType, options: Mapping[str, Any], word: str) -> int:
    """Return a word's length as the game counts it, where one letter may be several characters."""
    # `size_options` gives the options under which the game could have this word, likeliest first.
    likeliest_size = next(iter(kind.size_options(options, word)))
    return int(likeliest_size["length"])
