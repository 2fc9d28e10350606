"""The adversary: a host that fixes no secret, and gives each guess its least helpful true clue.

A guess splits the secrets that are still possible into *parts*, one for each clue. The adversary
gives the clue of the largest part, so it concedes a win only when no other clue is left. Its choice
depends on the guesses alone, so the same guesses always earn the same clues.

Secrets and guesses are rows of symbol numbers here.
"""

import numpy as np
from numpy.typing import NDArray

from unriddle.model.alphabet import Codes
from unriddle.model.clue import Clue
from unriddle.model.game import Game
from unriddle.util.errors import BadOption, TooLarge


def least_helpful_clue(game: Game, guess: Codes, secrets: Codes) -> tuple[Clue, NDArray[np.bool_]]:
    """Return the clue that leaves the most of these secrets, and a mask of those that it leaves.

    Of clues that leave equally many, it avoids a win, and then follows `game.adversary_tie_break`.
    There must be at least one secret.
    """
    rule = game.rule
    clue_of_secret = rule.score_many(guess, secrets)
    numbers, sizes = np.unique(clue_of_secret, return_counts=True)
    # A win leaves nothing to hide among, even if the guess wins against several secrets.
    sizes[numbers == rule.encode_clue(rule.win)] = 0
    largest = numbers[sizes == sizes.max()]
    clues = [rule.decode_clue(number) for number in largest.tolist()]
    chosen = 0
    if len(clues) > 1:
        chosen = clues.index(min(clues, key=game.adversary_tie_break))
    return clues[chosen], clue_of_secret == largest[chosen]


def check_adversary_can_host(game: Game) -> None:
    """Raise `BadOption` if the game's rules leave no room for an adversary."""
    title = game.wording.title
    if game.boards > 1:
        raise BadOption("the adversary plays on one board")
    if game.rule.by_chance:
        raise BadOption(
            f"the clues of {title} are a matter of chance, so an adversary cannot choose them"
        )
    if game.given_rows:
        raise BadOption(
            f"{title} starts with a row that is made from its secret, and an adversary has none"
        )


def check_adversary_can_be_foreseen(game: Game) -> None:
    """Raise an error unless the adversary's clues can be worked out ahead, as advice needs."""
    check_adversary_can_host(game)
    searched = game.secrets if game.family.candidates_only else game.guesses
    if searched.to_listing() is None:
        raise TooLarge(
            "advice against the adversary needs every secret and guess listed, and this game has "
            "too many; you can still play against it"
        )
