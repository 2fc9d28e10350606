"""The `game` fixture, which runs a test on every built-in game and on some awkward ones."""

import pytest
from plain_chance import random_game
from support import BASE_GAMES, TOY, playable

import unriddle

WORDS = ["cat", "cot", "dog", "dot", "got", "god", "tag", "act", "tad", "cod", "cog", "doc"]


def peaks(guess, secret):
    """L where the secret's letter is later, E where earlier, and G where it is the same."""
    return "".join(
        "G" if g == s else "L" if s > g else "E" for g, s in zip(guess, secret, strict=True)
    )


GAMES = {
    **{name: lambda name=name: playable(name) for name in BASE_GAMES},
    "nerdle": lambda: unriddle.game("nerdle", length=6),
    "hard": lambda: unriddle.game("wordle", length=4, mode="hard"),
    "strict": lambda: unriddle.game("mastermind", length=2, colors=3, mode="strict"),
    "strict focdle": lambda: unriddle.game("focdle", length=7, mode="strict"),
    "commutative": lambda: unriddle.game("nerdle", length=5, commutative=True),
    "many pegs": lambda: unriddle.game("mastermind", length=8, colors=8, max_guesses=3),
    "boards": lambda: unriddle.game("mastermind", length=2, colors=3, boards=3),
    "adversary": lambda: unriddle.game("bagels", length=2, mode="strict", adversary=True),
    "chances": lambda: random_game(1)[0],
    "names": lambda: TOY,
    "weights": lambda: unriddle.define_game(
        "pets", secrets={w: 1 + i * i for i, w in enumerate(WORDS)}
    ),
    "function": lambda: unriddle.define_game("peaks", secrets=WORDS, clue=peaks, mode="strict"),
    "strings": lambda: unriddle.define_game(
        "sizes",
        secrets=["a", "be", "sea.", "deep sea", "[e]", "ff", "g"],
        clue=lambda g, s: len(s) > len(g),
    ),
}


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]()
