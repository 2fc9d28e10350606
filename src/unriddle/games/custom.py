"""Games that users define."""

import math
from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Real

from unriddle.games.game_type import type_of
from unriddle.model import Alphabet, Family, Game, Listing, Rule, Wording
from unriddle.model.alphabet import typed_symbols
from unriddle.model.space import all_differ
from unriddle.model.strings import Strings
from unriddle.reading.symbols import read_symbols
from unriddle.rules import RULES
from unriddle.rules.table import ClueFunction, Table
from unriddle.spaces.listed import ListedSpace
from unriddle.util.errors import BadOption, TooLarge, check_choice, check_number, quoted
from unriddle.util.limits import MAX_LENGTH, MAX_LETTERS, MAX_WORDS

_MOST_SYMMETRIC_SYMBOLS = 32


def define_game(
    name: str,
    *,
    symbols: str | Iterable[str] | None = None,
    secrets: Iterable[str] | Mapping[str, float],
    clue: str | ClueFunction = "tiles",
    guesses: Iterable[str] = (),
    mode: str = "normal",
    max_guesses: int = 0,
) -> Game:
    """A game of your own, for every function that takes one.

    `clue` names a rule, or is a function from a guess and a secret to a string, a number or a tuple
    of them. `secrets` may map each code to its weight, and can always be guessed.
    """
    own, more = _codes("secrets", secrets), _codes("guesses", guesses)
    if not own:
        raise BadOption("a game needs at least one secret")
    weights = list(secrets.values()) if isinstance(secrets, Mapping) else None
    for weight in weights or ():
        if not isinstance(weight, Real) or not math.isfinite(weight) or weight < 0:
            raise BadOption(f"a weight must be a number, 0 or more, not {quoted(weight)}")
    rule: Rule
    if callable(clue):
        codes, wording = own + more, Wording(name, "code", "symbol")
        strings = Strings([*sorted(set(own)), *sorted(set(more).difference(own))])
        rule = Table(strings, len(set(own)), clue, wording)
    else:
        check_choice("clue, unless it is a function,", clue, tuple(RULES))
        if symbols is None:
            symbols = sorted({symbol for code in own + more for symbol in typed_symbols(code)})
        alphabet = Alphabet(read_symbols(symbols, MAX_LETTERS))
        length = len(typed_symbols(own[0], named=alphabet.named))
        check_number("the length of a secret", length, 1, MAX_LENGTH)
        codes = [alphabet.read(code, length) for code in own + more]
        rule = RULES[clue](alphabet, length, Wording(name, "code", "symbol", "pegs"))
    hidden = ListedSpace.of(rule.alphabet, rule.length, codes[: len(own)], weights)
    allowed = ListedSpace.of(rule.alphabet, rule.length, codes)
    # A function may fail on a secret that it was not written for, and may favour some symbols.
    named = not callable(clue)
    symmetric = named and _is_whole(hidden.listing) and _is_whole(allowed.listing)
    family = Family(listed_only=True, incomplete=named, symmetric=symmetric)
    game = Game(name, rule, family, hidden, allowed, own_lists=True)
    return type_of(game, None).game({"mode": mode, "max_guesses": max_guesses})


def _is_whole(listing: Listing) -> bool:
    """Whether these are all the codes, or all without a repeat, and equally likely."""
    symbols, length = len(listing.alphabet.symbols), listing.codes.shape[1]
    if listing.weights is not None or symbols > _MOST_SYMMETRIC_SYMBOLS:
        return False
    distinct = len(listing) == math.perm(symbols, length) and all_differ(listing.codes).all()
    return bool(distinct or len(listing) == symbols**length)


def _codes(name: str, given: Iterable[str]) -> list[str]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise BadOption(f"{name} must be a list of codes, not {quoted(given)}")
    codes = list(islice(given, MAX_WORDS + 1))
    if len(codes) > MAX_WORDS:
        raise TooLarge(f"the {name} are over the limit of {MAX_WORDS:,}")
    if not all(isinstance(code, str) and code for code in codes):
        raise BadOption(f"each of the {name} must be a string, and not an empty one")
    return codes
