"""Resume a checkpoint that an earlier release saved, in the game that its search began with.

A checkpoint is the saved progress of a search for an optimal strategy. Its results hold only for
the word list, the weights (how likely each secret is) and the allowed guesses that the search had.
The file names its game by a fingerprint, which is a digest of the rules and lists, and states the
version of its format.

A `Board` is a game and its moves so far. An edition is a game as some release built it.
"""

from dataclasses import replace

from unriddle.model import Board, CodeSpace
from unriddle.model.space import COARSE_MAX_WEIGHT, Rounding
from unriddle.search.coverage import makes_up_probes
from unriddle.spaces.listed import ListedSpace
from unriddle.stored.editions import describe_edition, edition_with_fingerprint
from unriddle.strategies.optimal.checkpoint import origin_of
from unriddle.util.files import FilePath


def board_for_checkpoint(board: Board, checkpoint: FilePath) -> tuple[Board, list[str]]:
    """Return the board that the checkpoint is for, and a notice if its game is an earlier one.

    Otherwise `board` is returned as it is, even if the checkpoint is for some other game.
    """
    fingerprint, version = origin_of(checkpoint)
    if fingerprint is None:
        return board, []
    game = edition_with_fingerprint(board.game, fingerprint)
    differences = []
    if game is not board.game:
        differences.append(describe_edition(game))
    # Searches that saved version 1 differed in two ways that the fingerprint does not show.
    if version == 1 and game.fingerprint == fingerprint:
        # Where any string may be guessed, they tried only guesses that could be the secret.
        if makes_up_probes(game):
            differences.append("is for a search of the candidates alone; a new one may do better")
            game = replace(game, probes="none")
        # They kept fewer digits of a user's weights. This digest is empty unless digits would be
        # lost.
        if game.fine_weights_digest:
            differences.append("is for more coarsely rounded weights; a new one may do better")
            game = replace(game, secrets=_with_coarse_weights(game.secrets))
    if not differences:
        return board, []
    return Board(game, board.moves), [f"the checkpoint {', and '.join(differences)}"]


def _with_coarse_weights(secrets: CodeSpace) -> CodeSpace:
    """Return the secrets with their weights rounded as the first release rounded them."""
    listing = secrets.to_listing()
    assert listing is not None and listing.rounding is not None
    coarse = listing.rounding.coarse
    return ListedSpace(
        replace(listing, weights=coarse, rounding=Rounding(coarse, COARSE_MAX_WEIGHT))
    )
