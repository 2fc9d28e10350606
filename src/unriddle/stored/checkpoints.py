"""Resumes an old checkpoint with the list, the weights and the guesses that it began with."""

from dataclasses import replace

from unriddle.model import Board, CodeSpace
from unriddle.model.space import COARSE_STEPS, Rounding
from unriddle.search.coverage import probes_anything
from unriddle.spaces.listed import ListedSpace
from unriddle.stored.editions import difference, edition_with
from unriddle.strategies.optimal.checkpoint import origin_of
from unriddle.util.files import FilePath


def resumed(board: Board, checkpoint: FilePath) -> tuple[Board, list[str]]:
    """Return the board that the checkpoint is for, and a notice if its game is an earlier one."""
    fingerprint, version = origin_of(checkpoint)
    if fingerprint is None:
        return board, []
    game = edition_with(board.game, fingerprint)
    differences = [] if game is board.game else [difference(game)]
    if version == 1 and game.fingerprint == fingerprint:
        if probes_anything(game):
            differences.append("is for a search of the candidates alone; a new one may do better")
            game = replace(game, probes="none")
        if game.fine_weights_digest:
            differences.append("is for more coarsely rounded weights; a new one may do better")
            game = replace(game, secrets=_coarsened(game.secrets))
    if not differences:
        return board, []
    return Board(game, board.moves), [f"the checkpoint {', and '.join(differences)}"]


def _coarsened(secrets: CodeSpace) -> CodeSpace:
    """Return the secrets with the weights that the first release gave them."""
    listing = secrets.listed()
    assert listing is not None and listing.rounding is not None
    coarse = listing.rounding.coarse
    return ListedSpace(replace(listing, weights=coarse, rounding=Rounding(coarse, COARSE_STEPS)))
