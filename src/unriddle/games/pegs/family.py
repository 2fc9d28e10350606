"""What the peg games share. Late imports let the other games start fast."""

from functools import partial

from unriddle.games.game_type import GameType, clue_option
from unriddle.model import Alphabet, Family, Game, Option, Position, Shortlist
from unriddle.model.game import no_fault
from unriddle.model.options import length_option
from unriddle.reading.symbols import read_symbols
from unriddle.util.errors import BadOption, TooLarge
from unriddle.util.limits import MAX_LENGTH, MAX_LISTED, MAX_PEG_SYMBOLS

# Among more codes than this, climbing plays as well as looking ahead, and is quicker.
_CLIMBED_GUESSES = 200_000
# Whole games of Mastermind with 6 to 20 pegs gain from 4.2 to 4.7 bits a guess.
_PACE = 4.5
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


def search(position: Position, top: int, threads: int) -> Shortlist:
    from unriddle.games.pegs import climbing

    return climbing.advise(position, top, threads)


def crowded(position: Position) -> bool:
    return position.pool.count().size > _CLIMBED_GUESSES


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
    family = Family(symmetric=True, pace=_PACE, search=search, prefers_search=crowded)
    if clue != kind.clue:
        family = Family(symmetric=True)
        if (size := guesses.count().size) > MAX_LISTED:
            raise TooLarge(
                f"the clue {clue} needs every code listed, and {size:,} are over the limit of "
                f"{MAX_LISTED:,}; use fewer positions or {wording.symbol}s"
            )
    return Game(
        kind.name,
        kind.rule(alphabet, length, clue),
        family,
        secrets,
        guesses,
        fault=partial(repeat_fault, alphabet, wording.symbol) if repeats == "none" else no_fault,
        terms=_TERMS[repeats].format(wording.symbol),
        options={} if symbols is None else {"symbols": ",".join(alphabet.symbols)},
    )


def repeat_fault(alphabet: Alphabet, noun: str, guess: str) -> str | None:
    symbols = alphabet.split(guess)
    repeated = next((symbol for symbol in symbols if symbols.count(symbol) > 1), None)
    return repeated and f"repeats the {noun} {repeated!r}, and this game allows no repeats"
