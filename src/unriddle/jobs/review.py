"""Reviewing what a user gave: reading the guesses, and working out the secrets and the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import Any

import numpy as np

from unriddle.analysis.review import Review, reviewed
from unriddle.jobs.request import GameRequest, Notify
from unriddle.model import Game, Listing, Move, Position, Secrets, VariantWin
from unriddle.model.game import check_game
from unriddle.model.secrets import check_secrets, read_secrets
from unriddle.reading.boards import Texts, played_rows
from unriddle.spaces.listed import ListedSpace
from unriddle.strategies.solver import Solver
from unriddle.util.errors import BadOption, Malformed, TooLarge, quoted
from unriddle.util.limits import MAX_MOVES
from unriddle.util.text import listed
from unriddle.util.work import Progress

# Guesses, each alone or with the clue that it got.
Played = Iterable[str | tuple[str, Any]]
TypedSecrets = str | Sequence[str] | None
# Each guess as read, with its clue or None. The clues of several boards are left as typed.
_Rows = list[tuple[str, Any]]


def game_and_guesses(
    request: GameRequest, texts: Texts, secret: str | None, notify: Notify
) -> tuple[Game, Sequence[tuple[str, Any]]]:
    """Return the game that a typed or pasted text is from, and what was played in it."""
    game = request.game_for(texts, notify, secret)
    return game, played_rows(game, texts)


def review(
    solver: Solver,
    game: Game,
    played: Played,
    secret: TypedSecrets = None,
    progress: Progress | None = None,
) -> Review:
    """Judge a game. Secrets that are not given are taken from its last guess or its clues."""
    check_game(game)
    rows, notices = _read_rows(game, played), []
    if win := _variant_win(game, rows, secret):
        notices.append(f"{win.kind} won, so this is reviewed with the option {win.option}")
        game = win.game
    if secret is None and game.boards == 1:
        secret = _only_secret(game, rows, notices)
    elif game.boards > 1:
        secret = _with_those_found(game, rows, secret)
    reader = game.read_guess if game.family.incomplete else game.read_secret
    secrets = read_secrets(game, secret, reader)
    _check_rows(game, rows, secrets)
    for each in secrets:
        if each not in game.secrets:
            notices.append(f"{quoted(each)} is not among the answers; it is added as the rarest")
            game = _with_secret(game, each)
    return reviewed(solver, game, [guess for guess, _ in rows], secrets, notices, progress)


def _read_rows(game: Game, played: Played) -> _Rows:
    if isinstance(played, str) or not isinstance(played, Iterable):
        raise Malformed(f"guesses must be a list of codes, not {quoted(played)}")
    rows: _Rows = []
    for entry in islice(played, MAX_MOVES + 1):
        row: Any = entry if isinstance(entry, tuple | list) and len(entry) == 2 else (entry, None)
        guess, clue = game.read_guess(row[0]), row[1]
        if clue is not None and game.boards == 1:
            clue = game.read_clue(clue, guess)
        rows.append((guess, clue))
    if len(rows) > MAX_MOVES:
        raise TooLarge(f"a game is limited to {MAX_MOVES} moves")
    if not rows:
        raise BadOption("a review needs at least one guess")
    return rows


def _clued(game: Game, rows: _Rows) -> Position:
    """Return the position up to the first guess that came without clues."""
    return Position.read(game, takewhile(lambda row: row[1] is not None, rows))


def _variant_win(game: Game, rows: _Rows, secret: Any) -> VariantWin | None:
    """Return the variant whose rule won some board, if the game's own rule did not."""
    if game.boards > 1:
        wins = (game.variant_win(board.moves) for board in _clued(game, rows).boards)
        return next(filter(None, wins), None)
    moves = [Move(guess, clue) for guess, clue in rows if clue is not None]
    given = None if secret is None else read_secrets(game, secret, game.read_code)[0]
    return game.variant_win(moves, given) if rows[-1][1] else None


def _only_secret(game: Game, rows: _Rows, notices: list[str]) -> str:
    """Return the secret of one board: the last guess, unless its clue says otherwise."""
    known = Position.read(game, [row for row in rows if row[1] is not None]).board
    secret, last_clue = rows[-1]
    if last_clue is None:
        known = known.after(secret, game.rule.win)
    elif not known.won:
        fitting, noun = known.widened.candidates, game.wording.code
        if fitting.count() != (1, True):
            raise BadOption(
                f"the last guess did not win, and {fitting.count()} {noun}s fit the clues; "
                "give the secret as well"
            )
        secret = next(iter(fitting))
        notices.append(f"the secret is taken to be {quoted(secret)}, the only one that fits")
    if (found := game.found(known.moves)) and found[0] != secret:
        secret = found[0]
        notices.append(f"the secret is taken to be {quoted(secret)}, a reordering that fits")
    return secret


def _with_those_found(game: Game, rows: _Rows, typed: TypedSecrets) -> TypedSecrets:
    """Return the secrets of several boards. Those that the clues show need not be given."""
    position = _clued(game, rows).widened
    given = typed.split(",") if isinstance(typed, str) else typed
    missed = []
    if isinstance(given, list | tuple):
        missed = [each.strip() for each in given if isinstance(each, str) and each.strip()]
    if position.found and len(missed) == len(position.open) > 0:
        known = position.found | dict(zip(position.open, missed, strict=True))
    elif typed is not None:
        return typed
    elif position.contradicted:
        raise BadOption("the clues contradict each other; solve shows the likeliest repairs")
    else:
        known = position.found | position.certain
    if unknown := [str(at + 1) for at in range(game.boards) if at not in known]:
        raise BadOption(
            f"the clues do not show the secret of board {listed(unknown, 'or')}; "
            "give the secrets as well, in the boards' order"
        )
    return [known[at] for at in range(game.boards)]


def _check_rows(game: Game, rows: _Rows, secrets: Secrets) -> None:
    """Refuse clues that the secrets would not have given, and guesses after the win."""
    if game.boards > 1:
        check_secrets(_clued(game, rows), secrets)
    position = Position.start(game)
    for row, (guess, clue) in enumerate(rows, 1):
        position = position.answered(guess, secrets)
        if position.won and row < len(rows):
            raise BadOption(f"guess {row} wins the game, but more guesses follow")
        if game.boards == 1:
            game.check_clue(row, guess, clue, secrets[0])


def _with_secret(game: Game, secret: str) -> Game:
    """Return the game with one more answer, because the day's word is not always in the list."""
    secrets = game.secrets.listed()
    guesses = game.guesses.listed()
    if secrets is None or guesses is None or not {*game.alphabet.split(secret)} <= {*game.symbols}:
        raise Malformed(f"{quoted(secret)} has a {game.wording.symbol} that the list never uses")
    extra = Listing(game.alphabet, game.alphabet.encode(secret)[None])
    more = secrets.union(extra)
    if secrets.weights is not None:
        place = more.find(extra.codes)
        more = replace(more, weights=np.insert(secrets.weights, place, secrets.weights.min()))
    return replace(game, secrets=ListedSpace(more), guesses=ListedSpace(guesses.union(extra)))
