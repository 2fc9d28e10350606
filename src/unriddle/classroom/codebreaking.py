"""Reference solutions to the codebreaking exercise, which has three games.

    wordle       Distinct Wordle: words of 4 to 6 letters, none of them twice
    bulls        Bulls and Cows: 3 to 5 different digits, though a guess may repeat them
    mastermind   Mastermind: 3 to 5 pegs in nine colours, written as the digits 1 to 9

Each has a function that scores a guess, and one that says what to do after the `previous` guesses,
which are a list of `(guess, score)`. That one answers "guess CODE" if several secrets fit,
"solution CODE" if exactly one does, and "none" if none does.
"""

from collections.abc import Sequence
from functools import cache
from itertools import islice

from unriddle.games.registry import game
from unriddle.model import Game

__all__ = [
    "bulls_guess",
    "bulls_score",
    "mastermind_guess",
    "mastermind_score",
    "wordle_guess",
    "wordle_score",
]

_Counts = tuple[int, int]


def wordle_score(guess: str, secret: str) -> str:
    """Return G, Y or - for each letter: in the right place, in another place, or absent."""
    return str(_game("wordle", len(secret)).score(guess, secret))


def bulls_score(guess: str, secret: str) -> _Counts:
    """Return the numbers of bulls and cows. Each digit of the secret is matched at most once."""
    return _counts("bulls", guess, secret)


def mastermind_score(guess: str, secret: str) -> _Counts:
    """Return the numbers of exact and misplaced pegs. Each peg is matched at most once."""
    return _counts("mastermind", guess, secret)


def wordle_guess(previous: Sequence[tuple[str, str]], length: int) -> str:
    """Return "guess WORD", "solution WORD" or "none". The words are those of words.txt."""
    return _advise("wordle", previous, length)


def bulls_guess(previous: Sequence[tuple[str, _Counts]], length: int) -> str:
    """Return "guess DIGITS", "solution DIGITS" or "none"."""
    return _advise("bulls", previous, length)


def mastermind_guess(previous: Sequence[tuple[str, _Counts]], length: int) -> str:
    """Return "guess DIGITS", "solution DIGITS" or "none"."""
    return _advise("mastermind", previous, length)


@cache
def _game(name: str, length: int) -> Game:
    """Return one of the three games, as the engine plays it."""
    if name == "wordle":
        return game("distinct-wordle", answers=_words(length), length=length, max_guesses=0)
    if name == "bulls":
        return game("bulls-and-cows", length=length)
    return game("mastermind", symbols="123456789", length=length, max_guesses=0)


@cache
def _words(length: int) -> list[str]:
    """Return the words of this length that are secrets and guesses, in alphabetical order."""
    return sorted(game("distinct-wordle", length=length).host_secrets or ())


def _counts(name: str, guess: str, secret: str) -> _Counts:
    clue = _game(name, len(secret)).score(guess, secret)
    return clue.exact, clue.misplaced


def _advise(name: str, previous: Sequence[tuple[str, str | _Counts]], length: int) -> str:
    """Return the three-way answer. Its guess is the first secret that fits."""
    fitting = list(islice(_game(name, length).candidates(previous), 2))
    if not fitting:
        return "none"
    return f"solution {fitting[0]}" if len(fitting) == 1 else f"guess {fitting[0]}"
