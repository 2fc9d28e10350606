"""Plays a student's solver through a list of secrets, and records how each game ends.

The solver, or *player*, runs in a process of its own. Only this side knows the secret: it sends the
moves so far, gets a guess back, checks that the guess is legal, and works out its clue.

No secret is played twice, so a player could rule out those that it has met. Yet its process should
last from game to game, so that it can keep what it has worked out. The way between is that a
process lasts only while it gives the same answer whenever it is shown the same moves. Each answer
was then first given before the process had met any secret that fits those moves, so remembering
secrets cannot have improved it. A game in which an answer changes is begun again in a new process.
"""

import time
from contextlib import closing
from typing import NamedTuple

from unriddle.analysis.bench import Bench, seed_of_game
from unriddle.classroom._ranking.contestants import Contestant, NotLoaded
from unriddle.classroom._ranking.standings import NOT_LOADED, NOT_PLAYED, Failure, Standing
from unriddle.classroom._student_process.limits import Limits, ProcessDied
from unriddle.model import Board, Game, Move, Position
from unriddle.util.errors import IllegalGuess, Malformed, UnriddleError, quoted
from unriddle.util.seeded_random import random_permutation, stable_hash
from unriddle.util.work import Progress

# A player who has lost its process in this many games running is not started again: at ten seconds
# a game, one endless loop would hold up the class for hours.
MAX_DEATHS_IN_A_ROW = 10
# `random` gets a new seed after this many games. A player that uses it then changes its answers,
# and so must be loaded again. With fewer seeds, its luck in choosing an opening would count for
# more.
GAMES_PER_SEED = 10


class _Forfeit(NamedTuple):
    """Why a player loses all its remaining games. The fields are those of a `Failure`."""

    reason: str
    detail: str


class _AnswerChanged(Exception):
    """A player's process answered some moves otherwise than it had before."""


def in_playing_order(secrets: list[str], seed: int) -> list[str]:
    """Return the secrets shuffled by the seed.

    In sorted order, a player who counts its games would know each secret.
    """
    order = random_permutation(len(secrets), stable_hash("order", seed))
    return [secrets[index] for index in order]


def run_player(
    game: Game,
    name: str,
    contestant: Contestant,
    secrets: list[str],
    progress: Progress | None = None,
) -> Standing:
    """Play one game for each secret, and return the results of the player of this name."""
    wins: list[tuple[str, int]] = []
    failures: list[Failure] = []
    forfeit: _Forfeit | None = None
    deaths_in_a_row = 0
    referee = _Referee(game, contestant)
    with closing(contestant):
        for game_number, secret in enumerate(secrets):
            if deaths_in_a_row == MAX_DEATHS_IN_A_ROW:
                forfeit = _Forfeit(
                    NOT_PLAYED, f"its process died in {deaths_in_a_row} games running"
                )
            try:
                outcome = forfeit or referee.play(secret, game_number // GAMES_PER_SEED)
            except NotLoaded as error:
                outcome = forfeit = _Forfeit(NOT_LOADED, str(error))
            if isinstance(outcome, _Forfeit):
                failures.append(Failure(secret, (), *outcome))
                continue

            if isinstance(outcome, Failure):
                failures.append(outcome)
            else:
                wins.append((secret, outcome))
            deaths_in_a_row = 0 if contestant.alive else deaths_in_a_row + 1
            if progress:
                progress(game_number + 1, len(secrets))

    # A player may choose at random, so even its mean over every secret is only a sample.
    statistics = Bench.from_guess_counts(game, name, [guesses for _, guesses in wins], sampled=True)
    return Standing(
        statistics, dict(wins), referee.seconds, tuple(failures), function=contestant.function
    )


class _Referee:
    """Plays games with one player, and gives it a new process whenever its answers change."""

    def __init__(self, game: Game, contestant: Contestant) -> None:
        self._game = game
        self._contestant = contestant
        # The time that the games have taken, by the clock.
        self.seconds = 0.0
        # What the present process has guessed after each series of moves, and with which seed.
        self._answers: dict[tuple[Move, ...], tuple[str, int]] = {}
        # Whether its answers have changed without a new seed. It then gets a new process for every
        # game, since it could otherwise get out of any game that had begun badly.
        self._is_changeable = False

    def play(self, secret: str, seed: int) -> int | Failure:
        """Play one game, and return how many guesses the player needed, or how it lost."""
        if self._is_changeable or not self._contestant.alive:
            self._restart()
        try:
            return self._play_game(secret, seed)
        except _AnswerChanged:
            self._restart()
            return self._play_game(secret, seed)

    def _restart(self) -> None:
        self._answers.clear()
        self._contestant.start()

    def _play_game(self, secret: str, seed: int) -> int | Failure:
        started = time.monotonic()
        outcome = self._exchange_moves(secret, seed)
        self.seconds += time.monotonic() - started
        return outcome

    def _exchange_moves(self, secret: str, seed: int) -> int | Failure:
        game, contestant = self._game, self._contestant
        limits = contestant.limits
        # The player is told `seed`, so any lies are drawn by another, as they are for a strategy.
        dice = seed_of_game(0, (secret,))
        moves = Position.start(game).with_given_rows((secret,), dice).board.moves
        seconds_left = limits.seconds
        while len(moves) < limits.turns:
            try:
                kind, text, seconds = contestant.guess(seed, moves, seconds_left)
            except ProcessDied as death:
                return Failure(secret, moves, death.reason, str(death))
            seconds_left -= seconds

            # With "guess" the text is a guess, and with "found" it is claimed to be the secret. Any
            # other kind is a reason for losing, and the text is its detail.
            if kind not in ("guess", "found"):
                return Failure(secret, moves, kind, text)
            self._note_answer(moves, text, seed)
            try:
                guess = _accept_guess(game, text, moves, limits)
            except UnriddleError as error:
                return Failure(secret, moves, "illegal guess", str(error))

            clue = Board(game, moves).clue_in_play(guess, secret, dice)
            if game.is_win(clue):
                return len(moves) + 1
            if kind == "found":
                return Failure(secret, moves, "wrong claim", f"claimed that it is {quoted(guess)}")
            moves += (Move(guess, clue),)
        return Failure(secret, moves, "out of guesses", f"no win in {limits.turns} guesses")

    def _note_answer(self, moves: tuple[Move, ...], guess: str, seed: int) -> None:
        """Remember a guess. Raise _AnswerChanged if this process gave another after these moves."""
        earlier_guess, earlier_seed = self._answers.get(moves, (guess, seed))
        if guess != earlier_guess:
            self._is_changeable |= seed == earlier_seed
            raise _AnswerChanged
        self._answers[moves] = guess, seed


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
