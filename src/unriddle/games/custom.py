"""`define_game`, with which a user makes a game from a list of secrets and a kind of clue.

A code is any string that can be a secret or a guess. The clue comes from a built-in rule, such as
Wordle's "tiles", or from the user's own function. docs/own-game.md has examples.
"""

import math
from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Real

from unriddle.games.game_type import type_of
from unriddle.model import Alphabet, Family, Game, Listing, Rule, Wording
from unriddle.model.alphabet import typed_symbols
from unriddle.model.space import has_no_repeats
from unriddle.model.strings import StringAlphabet
from unriddle.reading.symbols import read_symbols
from unriddle.rules import RULES
from unriddle.rules.chance_function import ChanceFunctionRule, returns_chances
from unriddle.rules.function import ClueFunction, FunctionRule
from unriddle.spaces.listed import ListedSpace
from unriddle.util.errors import BadOption, TooLarge, check_choice, check_number, quoted
from unriddle.util.limits import MAX_LENGTH, MAX_LETTERS, MAX_WORDS

# A game with more symbols than this is searched without using its symmetries.
_MAX_SYMMETRIC_SYMBOLS = 32


def define_game(
    name: str,
    *,
    symbols: str | Iterable[str] | None = None,
    secrets: Iterable[str] | Mapping[str, float],
    clue: str | ClueFunction = "tiles",
    guesses: Iterable[str] = (),
    mode: str = "normal",
    max_guesses: int = 0,
    adversary: bool = False,
) -> Game:
    """Return a game of your own, which every function that takes a game accepts.

    `secrets` are the codes that may be hidden, or a mapping from each to its weight, which says
    how likely it is. They can always be guessed, and `guesses` adds codes that can only be guessed.

    `clue` names a built-in rule, or is a function from a guess and a secret to a string, a number
    or a tuple of them. If clues are a matter of chance, it returns a dict from each clue to its
    chance. With a built-in rule, codes are made of `symbols`, which default to those that the codes
    use.

    `mode` is "normal", "hard" (a guess must reuse what the clues have revealed) or "strict" (it
    must fit every clue). A `max_guesses` of 0 sets no limit. With `adversary`, the host fixes no
    secret, and advice is a shortest way to beat it.
    """
    secret_codes = _checked_codes("secrets", secrets)
    extra_guesses = _checked_codes("guesses", guesses)
    if not secret_codes:
        raise BadOption("a game needs at least one secret")
    weights = _checked_weights(secrets.values()) if isinstance(secrets, Mapping) else None

    codes = secret_codes + extra_guesses
    if callable(clue):
        rule = _rule_from_function(name, clue, secret_codes, extra_guesses)
    else:
        rule = _built_in_rule(name, clue, symbols, codes)
        codes = [rule.alphabet.read(code, rule.length) for code in codes]
    secret_space = ListedSpace.of(rule.alphabet, rule.length, codes[: len(secret_codes)], weights)
    guess_space = ListedSpace.of(rule.alphabet, rule.length, codes)

    if callable(clue):
        # A function may fail on a secret that it was not written for, so no unlisted secret is
        # considered. It may also favour some symbols, so no symmetry is assumed.
        family = Family(guesses_must_be_listed=True)
    else:
        symmetric = _is_symmetric(secret_space.listing) and _is_symmetric(guess_space.listing)
        family = Family(
            guesses_must_be_listed=True, secrets_may_be_unlisted=True, symmetric=symmetric
        )
    game = Game(name, rule, family, secret_space, guess_space, own_lists=True)
    # Going through a `GameType` checks and applies these options, as for a built-in game. None says
    # that the game has no name or file by which it could be loaded again.
    options = {"mode": mode, "max_guesses": max_guesses, "adversary": adversary}
    return type_of(game, None).game(options)


def _rule_from_function(
    name: str, function: ClueFunction, secrets: list[str], extra_guesses: list[str]
) -> Rule:
    """Return a rule that calls the user's function. Each whole code counts as one symbol."""
    distinct_secrets = sorted(set(secrets))
    only_guesses = sorted(set(extra_guesses).difference(secrets))
    alphabet = StringAlphabet([*distinct_secrets, *only_guesses])
    arguments = alphabet, len(distinct_secrets), function, Wording(name, "code", "symbol")
    # This refuses a game that is too large, before the function is first called.
    rule = FunctionRule(*arguments)
    return ChanceFunctionRule(*arguments) if returns_chances(function, distinct_secrets) else rule


def _built_in_rule(
    name: str, clue: str, symbols: str | Iterable[str] | None, codes: list[str]
) -> Rule:
    """Return the rule called `clue`, for codes that are as long as the first of these."""
    check_choice("clue, unless it is a function,", clue, tuple(RULES))
    if symbols is None:
        symbols = sorted({symbol for code in codes for symbol in typed_symbols(code)})
    alphabet = Alphabet(read_symbols(symbols, MAX_LETTERS))
    length = len(typed_symbols(codes[0], has_long_symbols=alphabet.has_long_symbols))
    check_number("the length of a secret", length, 1, MAX_LENGTH)
    # `Wording` has the nouns for messages. "pegs" shows any counts as Mastermind's key pegs.
    return RULES[clue](alphabet, length, Wording(name, "code", "symbol", "pegs"))


def _is_symmetric(listing: Listing) -> bool:
    """Return whether these are all possible codes, or all without a repeat, and equally likely.

    Swapping symbols or positions leaves such a set as it is, which lets a search skip guesses.
    """
    symbol_count = len(listing.alphabet.symbols)
    length = listing.codes.shape[1]
    if listing.weights is not None or symbol_count > _MAX_SYMMETRIC_SYMBOLS:
        return False
    if len(listing) == symbol_count**length:
        return True
    return len(listing) == math.perm(symbol_count, length) and bool(
        has_no_repeats(listing.codes).all()
    )


def _checked_codes(argument: str, given: Iterable[str]) -> list[str]:
    """Return the codes as a list, or raise an error that names the `argument` at fault."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise BadOption(f"{argument} must be a list of codes, not {quoted(given)}")
    codes = list(islice(given, MAX_WORDS + 1))
    if len(codes) > MAX_WORDS:
        raise TooLarge(f"the {argument} are over the limit of {MAX_WORDS:,}")
    if not all(isinstance(code, str) and code for code in codes):
        raise BadOption(f"each of the {argument} must be a string, and not an empty one")
    return codes


def _checked_weights(given: Iterable[float]) -> list[float]:
    """Return the weights as a list, or raise an error unless each is finite and 0 or more."""
    weights = list(given)
    for weight in weights:
        if not isinstance(weight, Real) or not math.isfinite(weight) or weight < 0:
            raise BadOption(f"a weight must be a number, 0 or more, not {quoted(weight)}")
    return weights
