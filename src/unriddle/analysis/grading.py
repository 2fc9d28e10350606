"""A file of finished games, scored as the environments would have scored them."""

from dataclasses import dataclass, field
from math import sqrt
from typing import Any, NamedTuple

from unriddle.analysis.regret import regret, regret_effort
from unriddle.analysis.review import ignored_clues
from unriddle.evaluate import Effort
from unriddle.model import Game, Position
from unriddle.playing.referee import Referee, referee_of
from unriddle.reading.transcripts import Transcript, numbered_lines, read_transcript
from unriddle.util.errors import Malformed, UnriddleError
from unriddle.util.work import Progress

_Z = 1.96
Interval = tuple[float, float]


class GameScore(NamedTuple):
    won: bool
    guesses: int
    illegal: int
    ignored_clues: int
    regret: float
    # The moves that were judged, giving up among them, and those whose regret is proved.
    judged: int
    exact: int


@dataclass
class Average:
    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, value: float) -> None:
        self.count, self.total = self.count + 1, self.total + value
        self.squares += value * value

    @property
    def mean(self) -> float | None:
        return self.total / self.count if self.count else None

    @property
    def interval(self) -> Interval | None:
        """95%, by the normal approximation. Nothing that is averaged here is negative."""
        if self.count < 2:
            return None
        mean = self.total / self.count
        half = _Z * sqrt(max(0, self.squares / self.count - mean * mean) / (self.count - 1))
        return max(0, mean - half), mean + half


@dataclass
class Grades:
    game: Game
    # Over the games that were won.
    guesses: Average = field(default_factory=Average)
    # Each over all games.
    illegal: Average = field(default_factory=Average)
    ignored_clues: Average = field(default_factory=Average)
    regret: Average = field(default_factory=Average)
    judged: int = 0
    exact: int = 0
    # The number and the fault of each bad line.
    skipped: list[tuple[int, str]] = field(default_factory=list)

    @property
    def games(self) -> int:
        return self.regret.count

    @property
    def won(self) -> int:
        return self.guesses.count

    @property
    def win_interval(self) -> Interval:
        """Wilson's, which holds up when nearly all games are won, or nearly none."""
        games, won = self.games, self.won
        half = _Z * sqrt(won * (games - won) / games + _Z**2 / 4)
        low, high = ((won + _Z**2 / 2 + side) / (games + _Z**2) for side in (-half, half))
        return (low if won else 0.0), (high if won < games else 1.0)

    def add(self, score: GameScore) -> None:
        if score.won:
            self.guesses.add(score.guesses)
        self.illegal.add(score.illegal)
        self.ignored_clues.add(score.ignored_clues)
        self.regret.add(score.regret)
        self.judged, self.exact = self.judged + score.judged, self.exact + score.exact

    def as_dict(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "won": self.won,
            "mean": self.guesses.mean,
            "illegal": int(self.illegal.total),
            "ignored_clues": int(self.ignored_clues.total),
            "regret": self.regret.mean,
            "exact": self.exact == self.judged,
            "probes": self.game.probes,
            "intervals": {
                "won": self.win_interval,
                "mean": self.guesses.interval,
                "illegal": self.illegal.interval,
                "ignored_clues": self.ignored_clues.interval,
                "regret": self.regret.interval,
            },
            "skipped": len(self.skipped),
        }


def grade(game: Game, text: str, exact_up_to: int, progress: Progress | None = None) -> Grades:
    referee, grades = referee_of(game), Grades(game)
    effort, lines = regret_effort(exact_up_to), text.count("\n") + 1
    for number, line in numbered_lines(text):
        if progress:
            progress(number, max(number, lines))
        try:
            moves, illegal = _replayed(referee, read_transcript(game, line))
        except UnriddleError as error:
            grades.skipped.append((number, str(error)))
        else:
            grades.add(_scored(effort, moves, illegal))
    return grades


def _replayed(referee: Referee, transcript: Transcript) -> tuple[list[Position], int]:
    """The game at its start and after each legal guess, and how many replies were none."""
    states, illegal = [referee.start], 0
    for number, reply in enumerate(transcript.replies):
        if states[-1].won:
            raise Malformed(f"guess {number} wins the game, but more guesses follow")
        if states[-1].guesses_left == 0:
            break
        try:
            guess = referee.guess_in(reply, lambda: states[-1])
        except UnriddleError:
            illegal += 1
        else:
            states.append(states[-1].answered(guess, transcript.secrets))
    return states, illegal


def _scored(effort: Effort, states: list[Position], illegal: int) -> GameScore:
    end = states[-1]
    moves = list(zip(states, (move.guess for move in end.moves), strict=False))
    regrets = [regret(*move, effort) for move in moves]
    if not end.won and end.guesses_left:
        regrets.append(regret(end, None, effort))
    ignored = sum(_ignores_a_clue(*move) for move in moves)
    lost, exact = sum(each.guesses for each in regrets), sum(each.exact for each in regrets)
    return GameScore(end.won, len(moves), illegal, ignored, lost, len(regrets), exact)


def _ignores_a_clue(state: Position, guess: str) -> bool:
    """On several boards, one of every board that is open."""
    return all(ignored_clues(state.game, guess, state.boards[at].moves) for at in state.open)
