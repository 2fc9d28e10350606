"""Games that users define."""

from collections.abc import Iterable, Mapping
from itertools import islice
from math import isfinite
from numbers import Real

from unriddle.core.alphabet import Alphabet, typed_symbols
from unriddle.core.errors import BadOption, TooLarge, quoted
from unriddle.core.game import Game, Wording
from unriddle.core.limits import MAX_LENGTH, MAX_LETTERS, MAX_WORDS
from unriddle.core.options import check_choice, check_number
from unriddle.core.registry import GameType
from unriddle.games.mastermind import say_clue
from unriddle.reading.clues import read_counts, read_tiles
from unriddle.reading.symbols import read_symbols
from unriddle.spaces.listed import ListedSpace


def define_game(
    name: str,
    *,
    symbols: str | Iterable[str],
    secrets: Iterable[str] | Mapping[str, float],
    clue: str = "tiles",
    guesses: Iterable[str] = (),
    mode: str = "normal",
    max_guesses: int = 0,
) -> Game:
    """A game of your own, for every function that takes one.

    `secrets` may map each code to its weight. `clue` is "tiles" or "counts". The secrets can always
    be guessed; `guesses` adds to them.
    """
    check_choice("clue", clue, ("tiles", "counts"))
    alphabet = Alphabet(read_symbols(symbols, MAX_LETTERS))
    typed = _codes("secrets", secrets)
    if not typed:
        raise BadOption("a game needs at least one secret")
    length = len(typed_symbols(typed[0], named=alphabet.named))
    check_number("the length of a secret", length, 1, MAX_LENGTH)
    codes = [alphabet.read(code, length) for code in typed + _codes("guesses", guesses)]
    weights = list(secrets.values()) if isinstance(secrets, Mapping) else None
    for weight in weights or ():
        if not isinstance(weight, Real) or not isfinite(weight) or weight < 0:
            raise BadOption(f"a weight must be a number, 0 or more, not {quoted(weight)}")
    if clue == "tiles":
        wording = Wording(name, "code", "symbol", "tiles", read_tiles)
    else:
        wording = Wording(name, "code", "symbol", "pegs", read_counts, say_clue)
    game = Game(
        name,
        wording,
        ListedSpace.of(alphabet, length, codes[: len(typed)], weights),
        ListedSpace.of(alphabet, length, codes),
        listed_only=True,
        own_lists=True,
    )
    game_type = GameType(name, "", lambda: game, (), wording)
    return game_type.game({"mode": mode, "max_guesses": max_guesses})


def _codes(name: str, given: Iterable[str]) -> list[str]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise BadOption(f"{name} must be a list of codes, not {quoted(given)}")
    codes = list(islice(given, MAX_WORDS + 1))
    if len(codes) > MAX_WORDS:
        raise TooLarge(f"the {name} are over the limit of {MAX_WORDS:,}")
    if not all(isinstance(code, str) for code in codes):
        raise BadOption(f"each of the {name} must be a string")
    return codes
