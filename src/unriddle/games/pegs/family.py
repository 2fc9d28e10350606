"""What the peg games share. Late imports let the other games start fast."""

from dataclasses import dataclass

from unriddle.games.game_type import GameType, clue_option
from unriddle.model import Alphabet, Board, Codes, Family, Game, Move, Option, Shortlist
from unriddle.model.options import length_option
from unriddle.reading.symbols import read_symbols
from unriddle.util.errors import BadOption, TooLarge
from unriddle.util.limits import MAX_LENGTH, MAX_LISTED, MAX_PEG_SYMBOLS

# Among more codes than this, climbing plays as well as looking ahead, and is quicker.
_CLIMBED_GUESSES = 200_000
_TERMS = {
    "both": "The secret and your guesses may repeat a {}.",
    "guesses": "The secret repeats no {}, but your guesses may.",
    "none": "Neither the secret nor a guess may repeat a {}.",
}


def peg_options(repeats: str, *more: Option) -> tuple[Option, ...]:
    text = "Where a symbol may repeat: in both secrets and guesses, in guesses only, or in none."
    return (
        length_option(4, 1, MAX_LENGTH),
        *more,
        Option("symbols", "text", "Your own symbols: ABCDEF, or names such as red,blue,pink."),
        Option("repeats", "choice", text, repeats, choices=("both", "guesses", "none")),
        clue_option("counts"),
    )


@dataclass(frozen=True, eq=False, repr=False)
class PegGame(Game):
    guesses_may_repeat: bool = True

    def fault(self, guess: str) -> str | None:
        return None if self.guesses_may_repeat else repeat_fault(self, guess)

    def own_search(self, moves: tuple[Move, ...], count: int, threads: int) -> Shortlist:
        from unriddle.games.pegs import climbing

        return climbing.advise(Board(self, moves), count, threads)

    def follow_up(self, secrets: Codes) -> Codes | None:
        from unriddle.games.pegs import climbing

        return climbing.follow_up(self, secrets)

    @property
    def sustained_bits(self) -> float:
        # Once the colours are known, a clue only counts the pegs that are in place.
        return 4.4 if self.family.has_own_search else super().sustained_bits

    def prefers_own_search(self, moves: tuple[Move, ...]) -> bool:
        crowded = Board(self, moves).pool.count().size > _CLIMBED_GUESSES
        return crowded and self.family.has_own_search


def peg_game(
    usual: Alphabet, kind: GameType, length: int, symbols: str | None, repeats: str, clue: str
) -> Game:
    from unriddle.spaces.pegs import PegSpace

    wording = kind.wording
    alphabet = usual if symbols is None else Alphabet(read_symbols(symbols, MAX_PEG_SYMBOLS))
    if repeats != "both" and length > len(alphabet.symbols):
        raise BadOption(
            f"{len(alphabet.symbols)} {wording.symbol}s cannot fill {length} positions "
            "without a repeat"
        )
    secrets = PegSpace(alphabet, length, repeats=repeats == "both")
    guesses = PegSpace(alphabet, length, repeats=True) if repeats == "guesses" else secrets
    # The searches that need no list are written for the usual clue of pegs.
    family = Family(symmetric=True, has_own_search=True)
    if clue != kind.clue:
        family = Family(symmetric=True)
        if (size := guesses.count().size) > MAX_LISTED:
            raise TooLarge(
                f"the clue {clue} needs every code listed, and {size:,} are over the limit of "
                f"{MAX_LISTED:,}; use fewer positions or {wording.symbol}s"
            )
    return PegGame(
        kind.name,
        kind.rule(alphabet, length, clue),
        family,
        secrets,
        guesses,
        guesses_may_repeat=repeats != "none",
        terms=_TERMS[repeats].format(wording.symbol),
        options={} if symbols is None else {"symbols": ",".join(alphabet.symbols)},
    )


def repeat_fault(game: Game, guess: str) -> str | None:
    """Return what is wrong with a guess that repeats a symbol, in a game that forbids that."""
    symbols = game.alphabet.split(guess)
    for symbol in symbols:
        if symbols.count(symbol) > 1:
            return f"repeats the {game.wording.symbol} {symbol!r}, and this game allows no repeats"
    return None
