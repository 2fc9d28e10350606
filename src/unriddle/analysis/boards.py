"""What repair and review need to know of several boards."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

import numpy as np

from unriddle.analysis.repair import Diagnosis, Repair, diagnose
from unriddle.model import Boards, Game, Listing, Position, State
from unriddle.model.secrets import check_secret, read_secrets
from unriddle.search.boards.solving import chances_of
from unriddle.spaces.listed import ListedSpace
from unriddle.util.draws import shuffled
from unriddle.util.errors import BadOption
from unriddle.util.text import listed

_DEALS = 2000


def diagnose_state(boards: State) -> Diagnosis:
    """Of several boards, the first that no secret fits is diagnosed. Each change names it."""
    if not isinstance(boards, Boards):
        return diagnose(boards)
    board = next(board for board, left in boards.open.items() if not len(left))
    game, moves = boards.game, boards.positions[board].moves
    secrets = game.secrets.listed()
    assert secrets is not None
    # A repair must not give it the secret of another board.
    sure = [left.codes for left in boards.open.values() if len(left) == 1]
    taken = Listing(game.alphabet, np.unique(np.concatenate([secrets.codes[:0], *sure]), axis=0))
    free = secrets.take(taken.find(secrets.codes) < 0)
    found = diagnose(Position(replace(game, secrets=ListedSpace(free)), moves))

    def named(repair: Repair) -> Repair:
        changes = [replace(change, board=board + 1) for change in repair.changes]
        return replace(repair, changes=changes, text=f"Board {board + 1}, r{repair.text[1:]}")

    # A guess is the same on every board, so one board's clues cannot show it to be a slip.
    repairs = list(map(named, found.repairs))
    suspects = [change.row for repair in repairs[:1] for change in repair.changes]
    unlisted = found.unlisted if boards.widened is not boards else []
    return replace(
        found,
        offered=repairs,
        repairs=repairs,
        suspects=suspects,
        unlisted=unlisted,
        board=board + 1,
    )


def clued(game: Game, rows: list[tuple[str, Any]]) -> Boards:
    """Up to the first guess that came without clues."""
    return Boards.read(game, takewhile(lambda row: row[1] is not None, rows))


def secrets_of(game: Game, rows: list[tuple[str, Any]], typed: object) -> str:
    """As given, or else as the clues show them."""
    boards = clued(game, rows).widened
    given = typed.split(",") if isinstance(typed, str) else typed
    missed = (
        [each for each in given if each and str(each).strip()]
        if isinstance(given, list | tuple)
        else []
    )
    if boards.found and len(missed) == len(boards.open) > 0:
        known = boards.found | dict(zip(boards.open, missed, strict=True))
        typed = [known[board] for board in range(game.boards)]
    elif typed is None:
        if boards.contradicted:
            raise BadOption("the clues contradict each other; solve shows the likeliest repairs")
        known = boards.found | boards.certain
        if unknown := [str(board + 1) for board in range(game.boards) if board not in known]:
            raise BadOption(
                f"the clues do not show the secret of board {listed(unknown, 'or')}; "
                "give the secrets as well, in the boards' order"
            )
        typed = [known[board] for board in range(game.boards)]
    secret = read_secrets(
        game, typed, game.read_guess if game.family.incomplete else game.read_secret
    )
    check_secret(boards, secret)
    boards = Boards.start(game)
    for row, (guess, _) in enumerate(rows):
        if boards.won:
            raise BadOption(f"guess {row} wins the game, but more guesses follow")
        boards = boards.answered(guess, secret)
    return secret


def luck_on(boards: Boards, after: Boards) -> float | None:
    """As on one board. What clues leave is a guess for each open board, and its bits."""
    rule, move = boards.game.rule, after.moves[-1]
    guess, dealt, got = boards.game.alphabet.encode(move.guess), np.zeros(_DEALS), 0.0
    for board, left in boards.open.items():
        numbers = rule.numbers(guess, left.codes)
        clues, parts, sizes = np.unique(numbers, return_inverse=True, return_counts=True)
        costs = np.where(clues == rule.number(rule.win), 0, 1 + np.log2(sizes))
        steps = (shuffled(_DEALS, boards.seed + board) + 0.5) / _DEALS
        dealt += costs[parts[chances_of(left).cumsum().searchsorted(steps)]]
        clue = move.clue[board]
        got += costs[clues == rule.number(clue)].sum() if clue else 0
    differences = (dealt - got).round(9)
    if not differences.any():
        return None
    return round(100 * float(np.mean(differences > 0) + np.mean(differences == 0) / 2), 1)
