"""Getting ready to advise: from typed moves and stored files to a position and a solver."""

from collections.abc import Sequence
from dataclasses import replace

from unriddle.jobs.request import GameRequest, Notify
from unriddle.model import Board, Position, Secrets
from unriddle.model.secrets import check_secrets, read_secrets
from unriddle.reading.boards import Texts, typed_rows
from unriddle.strategies.solver import Solver
from unriddle.util.errors import BadFile, UnriddleError, reads
from unriddle.util.files import FilePath


def position_in(
    request: GameRequest,
    texts: Texts,
    notify: Notify,
    code: str | None = None,
    typed: Sequence[str] = (),
) -> Position:
    """Return the position after typed or pasted moves. The arguments are as for `game_for`."""
    game = request.game_for(texts, notify, code, typed)
    for notice in game.notices:
        notify(notice)
    position = Position.read(game, typed_rows(game, texts, typed))
    for notice in position.notices():
        notify(notice)
    return position


def resuming(position: Position, solver: Solver, notify: Notify) -> Position:
    """Return the position in the edition of the game that the solver's checkpoint is for."""
    checkpoint = solver.proving.get("checkpoint")
    if checkpoint is None or len(position.boards) > 1:
        return position
    from unriddle.stored.checkpoints import resumed  # Late: most commands have no checkpoint.

    board, notices = resumed(position.board, checkpoint)
    for notice in notices:
        notify(notice)
    return Position.of(board)


def following_tree(
    path: FilePath, requests: Sequence[GameRequest], texts: Texts, solver: Solver, notify: Notify
) -> tuple[Position, Solver]:
    """Return the position, and a solver that plays from a stored tree for as long as it can."""
    from unriddle.stored.trees import replay_in_its_edition  # Late: most hints need no tree.

    board = position_in(requests[0], texts, notify).board
    game, encoding = board.game, requests[0].options.get("encoding")
    try:
        stored = replay_in_its_edition(path, Board(game), None, encoding)
        if stored.fault:
            cause = f"the tree does not solve this game: {stored.fault}"
            raise BadFile("; ".join([cause, *stored.notices]))
    except UnriddleError:
        # The tree may count a word's letters in another way.
        others = [
            each for each in requests if each.options.get("length") not in (None, game.length)
        ]
        if not others:
            raise
        return following_tree(path, others[-1:], texts, solver, notify)
    for notice in stored.notices:
        notify(notice)
    if not all(reads(game.read_code, guess) for guess in set(stored.guesses.values())):
        board = Position.read(stored.board.game, board.moves).board
    if board.moves not in stored.guesses and not board.won:
        notify(f"these moves are not in the tree, so the strategy {solver.strategy} takes over")
    return Position.of(board), replace(solver, playbook=stored.guesses)


def agreed_secrets(position: Position, typed: str) -> Secrets:
    """Read the secrets to play against, which must fit the moves so far."""
    secrets = read_secrets(position.game, typed, position.game.read_secret)
    check_secrets(position, secrets)
    return secrets
