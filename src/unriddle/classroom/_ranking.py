"""Ranks other people's solvers on the same secrets."""

import json
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from unriddle.analysis.bench import Bench, draw_secrets
from unriddle.classroom._process import Limits, Lost, Player, PlayerProcess
from unriddle.model import Game, Move
from unriddle.util.draws import seed_of, shuffled
from unriddle.util.errors import UnriddleError, quoted
from unriddle.util.work import Progress

# A player who has won nothing and lost its process this often is not started again: at ten
# seconds a game, one endless loop would hold up the class for hours.
MOST_RESTARTS = 10
# scripts/prove_optima.py writes it.
OPTIMA = Path(__file__).parent.parent / "data" / "optima.json"


@dataclass(frozen=True)
class Failure:
    secret: str
    # The moves that the player was given when it failed.
    moves: tuple[Move, ...]
    reason: str
    detail: str

    def as_dict(self) -> dict[str, object]:
        return vars(self) | {"moves": [move.as_dict() for move in self.moves]}


@dataclass(frozen=True)
class Standing:
    # The games that were won; its `strategy` is the name in the table.
    won: Bench
    seconds: float
    failures: tuple[Failure, ...] = ()
    engine: bool = False

    @property
    def order(self) -> tuple[int, float]:
        """Fewest failures first, so that giving up on hard secrets cannot improve a rank."""
        return len(self.failures), self.won.mean if self.won.games else 0

    def as_dict(self) -> dict[str, object]:
        """`total`, `mean` and `worst` are over the games won."""
        won = self.won
        nothing: Any = {"total": 0, "mean": None, "worst": None, "over_limit": 0}
        return {
            "strategy": won.strategy,
            **(won.as_dict() if won.games else nothing | {"distribution": {}}),
            "games": won.games + len(self.failures),
            "margin": won.margin,
            "failures": len(self.failures),
            "seconds": round(self.seconds, 3),
            "lost": [failure.as_dict() for failure in self.failures],
        }


def shuffled_secrets(game: Game, sample: int | None, seed: int) -> list[str]:
    """In sorted order, a player who counts its games would know each secret."""
    secrets = draw_secrets(game, sample, seed)
    order = shuffled(len(secrets), seed_of("order", seed))
    return [secrets[index] for index in order]


def known_optimum(game: Game) -> float | None:
    """The least mean over all the secrets with no limit on guesses, if it has been proved."""
    means = {
        row["fingerprint"]: row["total"] / row["games"] for row in json.loads(OPTIMA.read_bytes())
    }
    return means.get(game.fingerprint)


def run_player(
    game: Game, player: Player, secrets: list[str], limits: Limits, progress: Progress | None = None
) -> Standing:
    turns: list[int] = []
    failures: list[Failure] = []
    process: PlayerProcess | None = None
    retired: Lost | None = None
    seconds, restarts = 0.0, 0
    try:
        for number, secret in enumerate(secrets):
            if not retired and not (process and process.alive):
                if restarts == MOST_RESTARTS and not turns:
                    retired = Lost("not played", f"no win in its first {number} games")
                else:
                    restarts += 1
                    process = PlayerProcess(player, game, limits)
                    try:
                        process.load()
                    except Lost as lost:
                        retired = lost
            if retired:
                failures.append(Failure(secret, (), *retired.args))
                continue
            assert process
            started = time.monotonic()
            outcome = _play(game, process, number, secret)
            seconds += time.monotonic() - started
            if isinstance(outcome, Failure):
                failures.append(outcome)
            else:
                turns.append(outcome)
            if progress:
                progress(number + 1, len(secrets))
    finally:
        if process:
            process.close()
    # A player may choose at random, so even its mean over every secret has an interval.
    return Standing(Bench.of(game, player.name, turns, sampled=True), seconds, tuple(failures))


def _play(game: Game, process: PlayerProcess, number: int, secret: str) -> int | Failure:
    """The number of guesses that the player needed, or how it lost."""
    moves: tuple[Move, ...] = ()
    limits = process.limits
    seconds = limits.seconds
    while len(moves) < limits.turns:
        try:
            asked = time.monotonic()
            typed, claimed = process.ask(number, moves, seconds)
            seconds -= time.monotonic() - asked
            guess = game.legal_guess(typed, moves)
        except Lost as lost:
            return Failure(secret, moves, *lost.args)
        except UnriddleError as error:
            return Failure(secret, moves, "illegal guess", str(error))
        if guess == secret:
            return len(moves) + 1
        if claimed:
            return Failure(secret, moves, "wrong claim", f"claimed that it is {quoted(guess)}")
        moves += (Move(guess, game.clue_for(guess, secret)),)
    return Failure(secret, moves, "out of guesses", f"no win in {limits.turns} guesses")
