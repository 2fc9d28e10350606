"""Ranks other people's solvers on the same secrets."""

import json
import math
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from unriddle.analysis.bench import Bench
from unriddle.classroom._process import Limits, Lost, StudentProcess
from unriddle.classroom._submissions import collecting, told_apart
from unriddle.classroom._work import PLAYER_NAMES, Cell, Source, Submission
from unriddle.model import Game, Move
from unriddle.util.draws import seed_of, shuffled
from unriddle.util.errors import IllegalGuess, Malformed, UnriddleError, quoted
from unriddle.util.work import Progress

# A player who has won nothing and lost its process this often is not started again: at ten
# seconds a game, one endless loop would hold up the class for hours.
MOST_RESTARTS = 10
# scripts/prove_optima.py writes it.
OPTIMA = Path(__file__).parent.parent / "data" / "optima.json"
_LEAST_LOAD_SECONDS = 10
_BASELINE = "from unriddle.classroom.focdle import create_guess"


class Player(NamedTuple):
    name: str
    work: Submission
    # None to look for the usual names.
    function: str | None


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
    # The guesses that each of those secrets took.
    turns: Mapping[str, int]
    seconds: float
    failures: tuple[Failure, ...] = ()
    engine: bool = False

    @property
    def order(self) -> tuple[int, float]:
        """Fewest failures first, so that giving up on hard secrets cannot improve a rank."""
        return len(self.failures), self.won.mean if self.won.games else 0

    def differs_from(self, other: "Standing") -> bool:
        """Whether, secret for secret, the games lost or the guesses differ by more than chance."""
        ours, theirs = self.turns, other.turns
        losses = [1] * len(ours.keys() - theirs) + [-1] * len(theirs.keys() - ours)
        guesses = [ours[secret] - theirs[secret] for secret in ours if secret in theirs]
        return _beyond_chance(losses) or _beyond_chance(guesses)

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


def _beyond_chance(differences: list[int]) -> bool:
    """At the 5% level, if each difference were as likely to have had the other sign.

    The sum would then be nearly normal. It moves in steps, and half a step is taken off for that.
    """
    spread = math.sqrt(sum(difference**2 for difference in differences))
    return abs(sum(differences)) - math.gcd(*differences) > 1.96 * spread


@contextmanager
def find_players(given: Iterable[str]) -> Iterator[tuple[list[Player], list[str]]]:
    """The players at each PATH or PATH:FUNCTION, and any notices."""
    with collecting() as collector:
        found = {}
        for text in given:
            place, _, function = text.rpartition(":")
            if not place or not function.isidentifier():
                place, function = text, ""
            for entry in collector.collect(place, [function] if function else PLAYER_NAMES):
                found[entry.path, function] = entry
        suffixes = [f":{function}" * bool(function) for _, function in found]
        named = zip(found.values(), suffixes, strict=True)
        names = told_apart([[name + suffix for name in entry.names] for entry, suffix in named])
        players = [
            Player(name, entry.work, function or None)
            for name, ((_, function), entry) in zip(names, found.items(), strict=True)
        ]
        notes = [f"{player.name}: {note}" for player in players for note in player.work.notes]
        yield players, collector.notices + notes


def baseline_of(game: Game) -> Player | None:
    """The exercise's own player. It heeds no mode."""
    if game.name != "focdle" or game.address != game.name or game.mode != "normal":
        return None
    source = Source(Path(__file__), "baseline.py", (Cell("baseline", "", _BASELINE),))
    return Player("baseline", Submission("baseline", (source,), {}), "create_guess")


def in_playing_order(secrets: list[str], seed: int) -> list[str]:
    """In sorted order, a player who counts its games would know each secret."""
    return [secrets[index] for index in shuffled(len(secrets), seed_of("order", seed))]


def known_optimum(game: Game) -> float | None:
    """The least mean over all the secrets with no limit on guesses, if it has been proved."""
    means = {
        row["fingerprint"]: row["total"] / row["games"] for row in json.loads(OPTIMA.read_bytes())
    }
    return means.get(game.fingerprint)


def run_player(
    game: Game, player: Player, secrets: list[str], limits: Limits, progress: Progress | None = None
) -> Standing:
    won: list[tuple[str, int]] = []
    failures: list[Failure] = []
    retired: Lost | None = None
    seconds, restarts = 0.0, 0
    # A user's function cannot be pickled, and word lists cannot be named.
    named = game.address is not None and (game.address != game.name or not game.own_lists)
    rules = (game.address, dict(game.options)) if named else game
    to_load = max(limits.seconds, _LEAST_LOAD_SECONDS)
    with closing(StudentProcess(player.work, limits, to_load, rules)) as process:
        for number, secret in enumerate(secrets):
            if not retired and not process.alive:
                if restarts == MOST_RESTARTS and not won:
                    retired = Lost("not played", f"no win in its first {number} games")
                else:
                    restarts += 1
                    retired = _enter(process, player)
            if retired:
                failures.append(Failure(secret, (), *retired.args))
                continue
            started = time.monotonic()
            outcome = _play(game, process, number, secret)
            seconds += time.monotonic() - started
            if isinstance(outcome, Failure):
                failures.append(outcome)
            else:
                won.append((secret, outcome))
            if progress:
                progress(number + 1, len(secrets))
    # A player may choose at random, so even its mean over every secret has an interval.
    figures = Bench.of(game, player.name, [turns for _, turns in won], sampled=True)
    return Standing(figures, dict(won), seconds, tuple(failures))


def _enter(process: StudentProcess, player: Player) -> Lost | None:
    try:
        cause = process.load("enter", player.function)
    except Lost as lost:
        cause = lost.args[1]
    return Lost("not loaded", cause) if cause else None


def _play(game: Game, process: StudentProcess, number: int, secret: str) -> int | Failure:
    """The number of guesses that the player needed, or how it lost."""
    moves: tuple[Move, ...] = ()
    limits = process.limits
    seconds = limits.seconds
    while len(moves) < limits.turns:
        try:
            asked = time.monotonic()
            kind, text = process.ask("guess", number, moves, seconds, seconds=seconds)
            seconds -= time.monotonic() - asked
            if kind == "out of memory":
                process.kill()  # What it still holds would cost it the next games too.
            if kind not in ("guess", "found"):
                raise Lost(kind, text)
            if printed := process.printed():
                raise Lost("printed", f"printed {quoted(printed.strip())}")
            guess = _scored(game, text, moves, limits)
        except Lost as lost:
            return Failure(secret, moves, *lost.args)
        except UnriddleError as error:
            return Failure(secret, moves, "illegal guess", str(error))
        if secret in game.rule.equals(guess):
            return len(moves) + 1
        if kind == "found":
            return Failure(secret, moves, "wrong claim", f"claimed that it is {quoted(guess)}")
        moves += (Move(guess, game.clue_for(guess, secret)),)
    return Failure(secret, moves, "out of guesses", f"no win in {limits.turns} guesses")


def _scored(game: Game, typed: str, moves: tuple[Move, ...], limits: Limits) -> str:
    """The guess as it is scored. The FoCdle exercise takes any string of the right length."""
    try:
        return game.legal_guess(typed, moves)
    except Malformed:
        if limits.strict or game.name != "focdle" or len(typed) != game.length:
            raise
    if objection := game.objection(typed, moves):
        raise IllegalGuess(objection)
    return typed
