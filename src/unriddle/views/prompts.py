"""What a language model is told. Nothing here is given the secret before the game is over."""

from collections.abc import Sequence
from functools import cache

from unriddle.model import Clue, Game, Secrets
from unriddle.model.strings import Strings
from unriddle.util.text import counted, listed

# A model cannot know a user's own list, but a long one would swamp the prompt.
_MOST_LISTED = 200
_MODES = {
    "normal": "",
    "hard": "Each guess must keep every {0} that was marked G in its place, and use every {0} that "
    "was marked Y.",
    "strict": "Each guess must fit all the clues so far, as the secret does.",
}


def prompt(game: Game, max_illegal: int) -> str:
    noun, several = game.wording.code, game.boards > 1
    aim = f"{game.boards} different secret {noun}s, one a board" if several else f"a secret {noun}"
    ending = (
        "ends the game" if max_illegal == 1 else f"costs no guess, but {max_illegal} end the game"
    )
    paragraphs = [
        [f"Let us play {game.wording.title}. Find {aim}, in as few guesses as you can."],
        [_shape(game), game.terms, _lists(game), _MODES[game.mode].format(game.wording.symbol)],
        [f"Each guess gets a clue{' on every open board' * several}.", game.rule.described()],
        [
            f"You have {counted(game.max_guesses or 0, 'guess')}.",
            "End each reply with one guess, between <guess> and </guess>.",
            f"A reply without a legal guess {ending}.",
        ],
    ]
    return "\n".join(filter(None, (" ".join(filter(None, each)) for each in paragraphs)))


def answer(game: Game, guess: str, clues: Sequence[Clue | None]) -> str:
    if len(clues) == 1 and clues[0]:
        return f"{guess}: {game.rule.say(clues[0])}"
    lines = (
        f"Board {board}: {game.rule.say(clue)}" + " (solved)" * game.wins(clue)
        for board, clue in enumerate(clues, 1)
        if clue is not None
    )
    return "\n".join([f"{guess}:", *lines])


def refusal(cause: str, more: int) -> str:
    warning = (
        " One more like it ends the game." if more == 1 else f" {more} more like it end the game."
    )
    return f"That cannot be used: {cause}.{warning * bool(more)}"


@cache
def outlook(left: int) -> str:
    return f"{counted(left, 'guess')} left."


def victory(guesses: int) -> str:
    return f"You won in {counted(guesses, 'guess')}."


def defeat(secrets: Secrets) -> str:
    return f"You lost. The secret{'s were' if len(secrets) > 1 else ' was'} {listed(secrets)}."


def _shape(game: Game) -> str:
    alphabet, noun, symbol = game.alphabet, game.wording.code, game.wording.symbol
    if isinstance(alphabet, Strings) and alphabet.named:
        return ""
    names = dict(zip(alphabet.symbols, alphabet.names, strict=False))
    symbols = " ".join(f"{s} ({names[s]})" if s in names else s for s in alphabet.symbols)
    spaced = " Put spaces between them." * alphabet.named
    return f"Each {noun} has {counted(game.length, symbol)}, from: {symbols}.{spaced}"


def _lists(game: Game) -> str:
    if not game.family.listed_only:
        return ""
    if (count := game.guesses.count().size) > _MOST_LISTED:
        return f"Guesses must be on a list of {count:,} {game.wording.code}s."
    secrets, others = list(game.secrets), [g for g in game.guesses if g not in game.secrets]
    return f"The secret is one of: {', '.join(secrets)}. " + (
        f"You may guess those, and: {', '.join(others)}." if others else "Guess only those."
    )
