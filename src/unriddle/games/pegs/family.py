"""What the peg games share: their options, their `Game` class, and the function that builds one.

In a peg game, such as Mastermind, a code is any row of the game's symbols. The usual clue counts
the symbols that are in the right place, and those that are in the wrong place. The codes can be
far too many to list, so these games have a search of their own, in `climbing`.

Some imports are made late, so that other games start fast.
"""

from dataclasses import dataclass

from unriddle.games.game_type import GameType, clue_option
from unriddle.model import Alphabet, Board, Codes, Family, Game, Move, Option, Shortlist
from unriddle.model.options import length_option
from unriddle.reading.symbols import read_symbols
from unriddle.util.errors import BadOption, TooLarge
from unriddle.util.limits import MAX_LENGTH, MAX_LISTED, MAX_PEG_SYMBOLS

# With more allowed guesses than this, hill climbing plays as well as the general search that looks
# ahead through a list of guesses, and is quicker.
_MAX_GUESSES_FOR_LOOK_AHEAD = 200_000
# The most bits that a clue tells on average over a long game. It is low because, once the colours
# are known, a clue only counts the pegs that are in place.
_SUSTAINED_BITS = 4.4
# What a player is told for each value of the option `repeats`. {} is "colour" or "digit".
_REPEATS_TEXT = {
    "both": "The secret and your guesses may repeat a {}.",
    "guesses": "The secret repeats no {}, but your guesses may.",
    "none": "Neither the secret nor a guess may repeat a {}.",
}


def peg_options(repeats: str, *extra_options: Option) -> tuple[Option, ...]:
    """Return a peg game's options, with this default for `repeats`."""
    return (
        length_option(default=4, low=1, high=MAX_LENGTH),
        *extra_options,
        Option("symbols", "text", "Play with your own symbols, such as ABCDEF or red,blue,pink."),
        Option(
            "repeats",
            "choice",
            "Where a colour or digit may appear twice: in the secret and in guesses (both), "
            "only in guesses (guesses), or nowhere (none).",
            default=repeats,
            choices=tuple(_REPEATS_TEXT),
        ),
        clue_option("counts"),
    )


@dataclass(frozen=True, eq=False, repr=False)
class PegGame(Game):
    """A game of pegs, which may forbid repeats in a guess, and can search without a list."""

    guesses_may_repeat: bool = True

    def fault(self, guess: str) -> str | None:
        """Return what is wrong with a guess that has a forbidden repeat, or else None."""
        return None if self.guesses_may_repeat else repeat_fault(self, guess)

    def own_search(self, moves: tuple[Move, ...], count: int, threads: int) -> Shortlist:
        """Return up to `count` promising guesses after these moves, found by hill climbing."""
        from unriddle.games.pegs import climbing

        return climbing.search(Board(self, moves), count, threads)

    def follow_up(self, secrets: Codes) -> Codes | None:
        """Return a good guess for when only these few secrets remain, found in a moment.

        `secrets` has a row of symbol numbers for each, and the guess is one such row.
        """
        from unriddle.games.pegs import climbing

        return climbing.follow_up(self, secrets)

    @property
    def sustained_bits(self) -> float:
        """The most bits that a clue tells on average in a long game, if it is the usual clue.

        For any other kind of clue, no such bound is known, and this is infinite.
        """
        return _SUSTAINED_BITS if self.family.has_own_search else super().sustained_bits

    def prefers_own_search(self, moves: tuple[Move, ...]) -> bool:
        """Return whether so many guesses are allowed that `own_search` is the better choice."""
        guess_count = Board(self, moves).guess_pool.count().size
        return guess_count > _MAX_GUESSES_FOR_LOOK_AHEAD and self.family.has_own_search


def build_peg_game(
    default_alphabet: Alphabet,
    game_type: GameType,
    length: int,
    symbols: str | None,
    repeats: str,
    clue: str,
) -> Game:
    """Return the game for the values of `peg_options`. Any `symbols` replace the default ones."""
    from unriddle.spaces.pegs import PegSpace

    noun = game_type.wording.symbol
    if symbols is None:
        alphabet = default_alphabet
    else:
        alphabet = Alphabet(read_symbols(symbols, MAX_PEG_SYMBOLS))
    if repeats != "both" and length > len(alphabet.symbols):
        raise BadOption(
            f"{len(alphabet.symbols)} {noun}s cannot fill {length} positions without a repeat"
        )
    secrets = PegSpace(alphabet, length, repeats=repeats == "both")
    guesses = PegSpace(alphabet, length, repeats=True) if repeats == "guesses" else secrets

    # The searches that need no list are written for the usual clue of pegs.
    has_usual_clue = clue == game_type.clue
    if not has_usual_clue and guesses.count().size > MAX_LISTED:
        raise TooLarge(
            f"the clue {clue} needs every code listed, and {guesses.count().size:,} are over the "
            f"limit of {MAX_LISTED:,}; use fewer positions or {noun}s"
        )
    return PegGame(
        game_type.name,
        game_type.rule(alphabet, length, clue),
        # Renaming the symbols or reordering the positions leaves the set of codes as it is.
        Family(symmetric=True, has_own_search=has_usual_clue),
        secrets,
        guesses,
        guesses_may_repeat=repeats != "none",
        code_description=_REPEATS_TEXT[repeats].format(noun),
        options={} if symbols is None else {"symbols": ",".join(alphabet.symbols)},
    )


def repeat_fault(game: Game, guess: str) -> str | None:
    """Return what is wrong with a guess in a game that forbids repeats, or None if it has none."""
    symbols = game.alphabet.split(guess)
    for symbol in symbols:
        if symbols.count(symbol) > 1:
            return f"repeats the {game.wording.symbol} {symbol!r}, and this game allows no repeats"
    return None
