"""What Nerdle, Mathler and their variants share, and `equation_game_type`, which declares one.

A `Grammar` gives the form of the secrets. If it has "=" and a result, the game is an
`EquationGame`, in which every guess must be true. If not, it is a `TargetGame`, in which every
guess must equal a target that the player is shown. Either may be *commutative*: a guess then also
wins if it only reorders the secret, as 35+12=47 does for 12+35=47.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from unriddle.games.game_type import GameType
from unriddle.model import Game, Option, Wording
from unriddle.model.options import length_option
from unriddle.spaces.equation_grammar import MAX_TARGET, Grammar
from unriddle.util.errors import BadOption
from unriddle.util.option_names import option_name
from unriddle.util.text import join_words

if TYPE_CHECKING:
    from unriddle.games.equations.arithmetic_game import ArithmeticGame

# Imports a class of game. That waits until one is built, so that other games start fast.
ClassLoader = Callable[[], "type[ArithmeticGame]"]

_COMMUTATIVE_HELP = "Accept the answer in another order, such as 35+12=47 for 12+35=47."
_TARGET_HELP = "The number that every guess must equal. Without it, the first guess shows it."


def equation_game_type(
    title: str,
    summary: str,
    grammars: Sequence[Grammar],
    *,
    commutative: bool = False,
    max_guesses: int = 6,
    load_class: ClassLoader | None = None,
) -> GameType:
    """Return a type of game whose secrets follow one of these grammars.

    Args:
        title: Its name for players. In lower case and with hyphens, it is the name in commands.
        summary: One line that describes it.
        grammars: One for each length that may be chosen, with the usual one first.
        commutative: Whether a reordered secret wins by default.
        max_guesses: The default limit on guesses.
        load_class: Returns a subclass with further rules, if the game has any.
    """
    usual = grammars[0]
    by_length = {grammar.length: grammar for grammar in grammars}
    options = [length_option(usual.length, min(by_length), max(by_length))]
    if not usual.has_result:
        options.append(Option("target", "number", _TARGET_HELP, high=MAX_TARGET))
    options.append(Option("commutative", "flag", _COMMUTATIVE_HELP, commutative))
    load_class = load_class or (_equation_game if usual.has_result else _target_game)
    return GameType(
        title.lower().replace(" ", "-"),
        summary,
        Wording(title, "equation" if usual.has_result else "calculation", "symbol"),
        partial(_build, load_class, by_length),
        own_options=tuple(options),
        max_guesses=max_guesses,
        size_options=partial(_size_options, by_length),
    )


def _equation_game() -> "type[ArithmeticGame]":
    from unriddle.games.equations.arithmetic_game import EquationGame

    return EquationGame


def _target_game() -> "type[ArithmeticGame]":
    from unriddle.games.equations.target_game import TargetGame

    return TargetGame


def _build(
    load_class: ClassLoader,
    grammars: Mapping[int, Grammar],
    game_type: GameType,
    length: int,
    commutative: bool,
    target: int | None = None,
) -> Game:
    """Return the game with the grammar of this length."""
    if length not in grammars:
        lengths = join_words(sorted(grammars), "or")
        name = f"{option_name('length')} in {game_type.name}"
        raise BadOption(f"{name} must be {lengths}, not {length}")
    return load_class().build(game_type, grammars[length], commutative, target)


def _size_options(
    grammars: Mapping[int, Grammar], given: Mapping[str, Any], code: str
) -> Iterable[Mapping[str, int | str]]:
    """Return the length of a typed code, in which ^2 may be one symbol."""
    if len(grammars) == 1:
        return [{"length": length} for length in grammars]
    return [{"length": grammars[max(grammars)].alphabet.count_symbols(code)}]
