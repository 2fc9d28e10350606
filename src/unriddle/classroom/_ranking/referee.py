"""Plays a student's solver through a list of secrets, and records how each game ends.

The solver, or *player*, runs in a process of its own. Only this side knows the secret: it sends the
moves so far, gets a guess back, checks that the guess is legal, and works out its clue.
"""

import time
from contextlib import closing
from typing import NamedTuple

from unriddle.analysis.bench import Bench
from unriddle.classroom._ranking.entrants import Player
from unriddle.classroom._ranking.standings import NOT_LOADED, NOT_PLAYED, Failure, Standing
from unriddle.classroom._student_process.client import Limits, ProcessDied, StudentProcess
from unriddle.classroom._student_process.protocol import GameRecipe
from unriddle.model import Game, Move
from unriddle.util.errors import IllegalGuess, Malformed, UnriddleError, quoted
from unriddle.util.seeded_random import random_permutation, stable_hash
from unriddle.util.work import Progress

# A player who has won nothing and lost its process this often is not started again: at ten
# seconds a game, one endless loop would hold up the class for hours.
MAX_STARTS_WITHOUT_WIN = 10
# A top-level statement of the student's file gets as long as a game does, but at least this long,
# since it may be working out data for all the games.
_MIN_STATEMENT_SECONDS = 10


class _Forfeit(NamedTuple):
    """Why a player loses all its remaining games. The fields are those of a `Failure`."""

    reason: str
    detail: str


def in_playing_order(secrets: list[str], seed: int) -> list[str]:
    """Return the secrets shuffled by the seed.

    In sorted order, a player who counts its games would know each secret.
    """
    order = random_permutation(len(secrets), stable_hash("order", seed))
    return [secrets[index] for index in order]


def run_player(
    game: Game, player: Player, secrets: list[str], limits: Limits, progress: Progress | None = None
) -> Standing:
    """Play one game for each secret, and return the player's results.

    The player's process lasts from game to game, and is started again if a game ends it.
    """
    wins: list[tuple[str, int]] = []
    failures: list[Failure] = []
    forfeit: _Forfeit | None = None
    total_seconds = 0.0
    starts = 0
    statement_seconds = max(limits.seconds, _MIN_STATEMENT_SECONDS)
    process = StudentProcess(player.submission, limits, statement_seconds, _game_to_send(game))
    with closing(process):
        for game_number, secret in enumerate(secrets):
            if not forfeit and not process.alive:
                if starts == MAX_STARTS_WITHOUT_WIN and not wins:
                    forfeit = _Forfeit(NOT_PLAYED, f"no win in its first {game_number} games")
                else:
                    starts += 1
                    forfeit = _start_player(process, player)
            if forfeit:
                failures.append(Failure(secret, (), forfeit.reason, forfeit.detail))
                continue

            started = time.monotonic()
            outcome = _play_game(game, process, game_number, secret)
            total_seconds += time.monotonic() - started
            if isinstance(outcome, Failure):
                failures.append(outcome)
            else:
                wins.append((secret, outcome))
            if progress:
                progress(game_number + 1, len(secrets))

    # A player may choose at random, so even its mean over every secret is only a sample.
    statistics = Bench.from_guess_counts(
        game, player.name, [guesses for _, guesses in wins], sampled=True
    )
    return Standing(statistics, dict(wins), total_seconds, tuple(failures))


def _game_to_send(game: Game) -> Game | GameRecipe:
    """Return the game in a form that can be pickled for the player's process.

    A game from a user's Python file has functions that cannot be pickled. So where possible a
    recipe is sent: the game's options and its `address`, which is a built-in name or FILE.py:NAME.
    A built-in game with the user's own word lists cannot be rebuilt from those, and is sent whole.
    """
    is_built_in = game.address == game.name
    if game.address is None or (is_built_in and game.own_lists):
        return game
    return GameRecipe(game.address, dict(game.options))


def _start_player(process: StudentProcess, player: Player) -> _Forfeit | None:
    """Start the player's process and load its function. Return a forfeit if that fails."""
    try:
        error = process.start("load_player", player.function)
    except ProcessDied as death:
        error = str(death)
    return _Forfeit(NOT_LOADED, error) if error else None


def _play_game(game: Game, process: StudentProcess, game_number: int, secret: str) -> int | Failure:
    """Play one game, and return the number of guesses that the player needed, or how it lost.

    `process.limits` has the seconds and the guesses (`turns`) that one game may take. If it is
    `strict`, the process records what the player prints, and any of that loses the game.
    """
    moves: tuple[Move, ...] = ()
    limits = process.limits
    seconds_left = limits.seconds
    while len(moves) < limits.turns:
        asked_at = time.monotonic()
        try:
            # The process keeps to the time itself, and is also killed from here if it does not.
            kind, text = process.request(
                "guess", game_number, moves, seconds_left, seconds=seconds_left
            )
        except ProcessDied as death:
            return Failure(secret, moves, death.reason, str(death))
        seconds_left -= time.monotonic() - asked_at

        # With "guess" the text is a guess, and with "found" it is claimed to be the secret. Any
        # other kind is a reason for losing, and the text is its detail.
        if kind == "out of memory":
            process.kill()  # What it still holds would cost it the next games too.
        if kind not in ("guess", "found"):
            return Failure(secret, moves, kind, text)
        printed = process.printed()
        if printed:
            return Failure(secret, moves, "printed", f"printed {quoted(printed.strip())}")
        try:
            guess = _accept_guess(game, text, moves, limits)
        except UnriddleError as error:
            return Failure(secret, moves, "illegal guess", str(error))

        # In some games a guess also wins if it is an equivalent form of the secret.
        if secret in game.rule.secrets_won_by(guess):
            return len(moves) + 1
        if kind == "found":
            return Failure(secret, moves, "wrong claim", f"claimed that it is {quoted(guess)}")
        moves += (Move(guess, game.clue_for(guess, secret)),)
    return Failure(secret, moves, "out of guesses", f"no win in {limits.turns} guesses")


def _accept_guess(game: Game, text: str, moves: tuple[Move, ...], limits: Limits) -> str:
    """Return the guess as it is to be scored, or raise UnriddleError if it is not allowed.

    Unless the limits are strict, FoCdle takes any string of the right length, as its exercise does.
    """
    try:
        return game.legal_guess(text, moves)
    except Malformed:
        if limits.strict or game.name != "focdle" or len(text) != game.length:
            raise
    # Even such a string must keep to the game's mode, such as hard mode.
    objection = game.objection(text, moves)
    if objection:
        raise IllegalGuess(objection)
    return text
