"""Grading a file of finished games, as the `grade` command does for a language model's play.

Each line of the file is a *transcript* in JSON: one game's secret, and the player's replies. Each
game is replayed by the same referee as in our training environments, so it scores as it would have
there. A reply with no legal guess is counted as illegal, gets no clue and uses no turn.

The main measure of skill is *regret*: the guesses that a move is expected to cost, beyond those of
the best play.
"""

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

# 95% of a normal distribution lies within this many standard deviations of its mean.
_Z_95 = 1.96
# The low and high ends of a 95% confidence interval.
Interval = tuple[float, float]


class GameScore(NamedTuple):
    """The figures of one game."""

    won: bool
    # The number of legal guesses, and of replies that had no legal guess.
    guesses: int
    illegal: int
    # The number of legal guesses that earlier clues had ruled out as the secret.
    ignored_clues: int
    # The sum of the moves' regrets, in guesses.
    regret: float
    # The number of moves in that sum. Giving up counts as a move.
    judged_moves: int
    # How many of those have a regret that is proved, not estimated.
    exact_moves: int


@dataclass
class Average:
    """The running mean of some values that are never negative, with its confidence interval."""

    count: int = 0
    total: float = 0
    sum_of_squares: float = 0

    def add(self, value: float) -> None:
        """Include one more value."""
        self.count += 1
        self.total += value
        self.sum_of_squares += value * value

    @property
    def mean(self) -> float | None:
        """The mean, or None if there are no values."""
        return self.total / self.count if self.count else None

    @property
    def interval(self) -> Interval | None:
        """The mean's 95% interval by the normal approximation, or None with under two values."""
        if self.count < 2:
            return None
        mean = self.total / self.count
        # Rounding can make this slightly negative when all the values are equal.
        variance = max(0, self.sum_of_squares / self.count - mean * mean)
        margin = _Z_95 * sqrt(variance / (self.count - 1))
        return max(0, mean - margin), mean + margin


@dataclass
class Grades:
    """The figures of all the games in a file, gathered from the `GameScore` of each."""

    game: Game
    # This is averaged over only the games that were won.
    guesses: Average = field(default_factory=Average)
    # These three are averaged over all games.
    illegal: Average = field(default_factory=Average)
    ignored_clues: Average = field(default_factory=Average)
    regret: Average = field(default_factory=Average)
    judged_moves: int = 0
    exact_moves: int = 0
    # The line number and the error message of each line that could not be graded.
    skipped: list[tuple[int, str]] = field(default_factory=list)

    @property
    def games(self) -> int:
        """The number of games that were graded."""
        return self.regret.count

    @property
    def won(self) -> int:
        """The number of games that were won."""
        return self.guesses.count

    @property
    def win_interval(self) -> Interval:
        """The Wilson score interval, at 95%, for the share of games won.

        Unlike the normal approximation, it holds up when nearly all games are won, or nearly none.
        """
        games, won = self.games, self.won
        centre = won + _Z_95**2 / 2
        margin = _Z_95 * sqrt(won * (games - won) / games + _Z_95**2 / 4)
        denominator = games + _Z_95**2
        # At the extremes the formula gives 0 and 1, but only up to rounding.
        low = (centre - margin) / denominator if won else 0.0
        high = (centre + margin) / denominator if won < games else 1.0
        return low, high

    def add(self, score: GameScore) -> None:
        """Include one more game."""
        if score.won:
            self.guesses.add(score.guesses)
        self.illegal.add(score.illegal)
        self.ignored_clues.add(score.ignored_clues)
        self.regret.add(score.regret)
        self.judged_moves += score.judged_moves
        self.exact_moves += score.exact_moves

    def as_dict(self) -> dict[str, Any]:
        """Return the JSON of the `grade` command. At least one game must have been graded.

        `won`, `illegal` and `ignored_clues` are totals, but their intervals are for one game.
        """
        return {
            "games": self.games,
            "won": self.won,
            "mean": self.guesses.mean,
            "illegal": int(self.illegal.total),
            "ignored_clues": int(self.ignored_clues.total),
            "regret": self.regret.mean,
            "exact": self.exact_moves == self.judged_moves,
            # The user's `--probes`, if any. It narrows the guesses that the best play may use.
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
    """Grade the transcripts in `text`, one on each line. A bad line is recorded and skipped.

    Regret is found by an exact search in positions where at most `exact_up_to` secrets remain.
    """
    referee = referee_of(game)
    game = referee.game
    effort = regret_effort(exact_up_to)
    grades = Grades(game)
    line_count = text.count("\n") + 1
    for line_number, line in numbered_lines(text):
        if progress:
            progress(line_number, max(line_number, line_count))
        try:
            positions, illegal_replies = _replay(referee, read_transcript(game, line))
        except UnriddleError as error:
            grades.skipped.append((line_number, str(error)))
        else:
            grades.add(_score_game(positions, illegal_replies, effort))
    return grades


def _replay(referee: Referee, transcript: Transcript) -> tuple[list[Position], int]:
    """Return the positions at the start and after each legal guess, and the count of other replies.

    Replies after the last guess that the limit allows are ignored. Replies after a win are an
    error.
    """
    positions = [referee.start.with_given_rows(transcript.secrets, transcript.seed)]
    illegal_replies = 0
    for replies_read, reply in enumerate(transcript.replies):
        if positions[-1].won:
            raise Malformed(f"guess {replies_read} wins the game, but more guesses follow")
        if positions[-1].guesses_left == 0:
            break
        try:
            # This finds the guess in free text, and raises an error if there is no legal one.
            guess = referee.read_reply(reply, lambda: positions[-1])
        except UnriddleError:
            illegal_replies += 1
        else:
            positions.append(positions[-1].after_guess(guess, transcript.secrets, transcript.seed))
    return positions, illegal_replies


def _score_game(positions: list[Position], illegal_replies: int, effort: Effort) -> GameScore:
    """Score a replayed game. One that stops while it could go on is taken to be given up."""
    end = positions[-1]
    # Each guess is paired with the position in which it was played.
    guesses = [move.guess for move in end.moves[end.game.given_rows :]]
    turns = list(zip(positions, guesses, strict=False))
    regrets = [regret(position, guess, effort) for position, guess in turns]
    # The referee gives every game a limit, so `guesses_left` is never None here.
    gave_up = not end.won and end.guesses_left != 0
    if gave_up:
        regrets.append(regret(end, None, effort))  # A guess of None stands for giving up.
    return GameScore(
        won=end.won,
        guesses=len(turns),
        illegal=illegal_replies,
        ignored_clues=sum(_ignores_a_clue(position, guess) for position, guess in turns),
        regret=sum(move.guesses for move in regrets),
        judged_moves=len(regrets),
        exact_moves=sum(move.exact for move in regrets),
    )


def _ignores_a_clue(position: Position, guess: str) -> bool:
    """Return whether the clues so far rule out the guess as the secret of every unwon board."""
    open_boards = (position.boards[index] for index in position.open_indices)
    return all(ignored_clues(position.game, guess, board.moves) for board in open_boards)
