"""What the games with counted clues share."""

from functools import partial

from unriddle.core.alphabet import Alphabet
from unriddle.core.errors import BadOption
from unriddle.core.game import Game, Wording, no_fault
from unriddle.core.limits import MAX_PEG_SYMBOLS
from unriddle.core.options import Option
from unriddle.reading.symbols import read_symbols
from unriddle.spaces.pegs import PegSpace

SYMBOLS = Option("symbols", "text", "Your own symbols: ABCDEF, or names such as red,blue,pink.")


def repeats_option(default: str) -> Option:
    text = "Where a symbol may repeat: in both secrets and guesses, in guesses only, or in none."
    return Option("repeats", "choice", text, default, choices=("both", "guesses", "none"))


def peg_game(
    name: str, wording: Wording, usual: Alphabet, length: int, symbols: str | None, repeats: str
) -> Game:
    alphabet = usual if symbols is None else Alphabet(read_symbols(symbols, MAX_PEG_SYMBOLS))
    if repeats != "both" and length > len(alphabet.symbols):
        raise BadOption(
            f"{len(alphabet.symbols)} {wording.symbol}s cannot fill {length} positions "
            "without a repeat"
        )
    secrets = PegSpace(alphabet, length, repeats=repeats == "both")
    return Game(
        name,
        wording,
        secrets,
        guesses=PegSpace(alphabet, length, repeats=True) if repeats == "guesses" else secrets,
        fault=partial(repeat_fault, alphabet, wording.symbol) if repeats == "none" else no_fault,
        symmetric=True,
        options={} if symbols is None else {"symbols": ",".join(alphabet.symbols)},
    )


def repeat_fault(alphabet: Alphabet, noun: str, guess: str) -> str | None:
    symbols = alphabet.split(guess)
    repeated = next((symbol for symbol in symbols if symbols.count(symbol) > 1), None)
    return repeated and f"repeats the {noun} {repeated!r}, and this game allows no repeats"
