"""A finished game, turn by turn: what was luck, what was skill, and what the engine would do.

docs/methods.md gives the formulas.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from unriddle.analysis.luck import luck
from unriddle.evaluate import evaluate
from unriddle.model import BoardsMove, Game, Move, Position, Secrets
from unriddle.strategies.solver import Solver
from unriddle.util.work import Progress, thread_count


@dataclass(frozen=True)
class Turn:
    guess: str
    clue: str
    # The secrets that fit before and after; estimates unless `counted`.
    before: int
    after: int
    counted: bool
    engine_guess: str
    # What the earlier clues had shown, and this guess went against.
    ignored: list[str]
    # Why the game would have refused the guess.
    illegal: str | None
    past_limit: bool
    # From 0 to 100; None where there was only one possible outcome.
    luck: float | None
    # As `solve` gives them for this guess, and how far they fall short of the best guess's.
    expected_guesses: float
    win_chance: float
    guesses_lost: float
    chance_lost: float
    # Whether those losses are proved; otherwise they are estimates.
    exact: bool


@dataclass(frozen=True)
class Review:
    # After the last guess.
    position: Position
    secrets: Secrets
    turns: tuple[Turn, ...]
    # The engine's own game, at its end.
    engine: Position
    notices: tuple[str, ...]

    @property
    def secret(self) -> str:
        """The secrets as one text."""
        return ", ".join(self.secrets)

    @property
    def engine_game(self) -> tuple[Move, ...] | tuple[BoardsMove, ...]:
        return self.engine.moves

    @property
    def won(self) -> bool:
        return self.position.won and not self.turns[-1].past_limit

    @property
    def lost(self) -> bool:
        """A game that stops short of its limit is neither won nor lost."""
        return not self.won and self.position.guesses_left == 0

    @property
    def guesses_lost(self) -> float:
        return sum(turn.guesses_lost for turn in self.turns)

    @property
    def luck(self) -> float | None:
        """The mean over the turns in which luck had a part."""
        lucks = [turn.luck for turn in self.turns if turn.luck is not None]
        return sum(lucks) / len(lucks) if lucks else None

    @property
    def exact(self) -> bool:
        return all(turn.exact for turn in self.turns)

    def as_dict(self) -> dict[str, Any]:
        return {
            "secret": self.secret,
            "won": self.won,
            "lost": self.lost,
            "turns": [asdict(turn) for turn in self.turns],
            "luck": self.luck,
            "guesses_lost": self.guesses_lost,
            "exact": self.exact,
            "probes": self.position.game.probes,
            "engine_game": [move.as_dict() for move in self.engine_game],
        }


def reviewed(
    solver: Solver,
    game: Game,
    guesses: Sequence[str],
    secrets: Secrets,
    notices: Sequence[str] = (),
    progress: Progress | None = None,
) -> Review:
    """Judge each guess of a game against these secrets, and let the solver play it too."""
    position = start = Position.start(game)
    turns: list[Turn] = []
    for guess in guesses:
        if progress:
            progress(len(turns), len(guesses) + 1)
        after = position.answered(guess, secrets)
        turns.append(_turn(solver, position, after))
        position = after
    return Review(position, secrets, tuple(turns), solver.play(start, secrets), tuple(notices))


def _turn(solver: Solver, position: Position, after: Position) -> Turn:
    game, move, earlier = position.game, after.moves[-1], position.longest.moves
    evaluation = evaluate(position, [move.guess], threads=thread_count(solver.threads))
    played, loss = evaluation.forecasts[move.guess], evaluation.loss(move.guess)
    return Turn(
        guess=move.guess,
        clue=move.written,
        before=max(1, position.remaining.size),
        after=max(1, after.remaining.size),
        counted=position.remaining.exact and after.remaining.exact,
        # A sampler that loses its way has no advice, and then nothing better is known.
        engine_guess=solver.advise(position) or move.guess,
        # On several boards, nearly every guess ignores the clues of some.
        ignored=ignored_clues(game, move.guess, earlier) if game.boards == 1 else [],
        illegal=game.objection(move.guess, earlier),
        past_limit=position.guesses_left == 0,
        luck=luck(position, after),
        expected_guesses=played.expected_guesses,
        win_chance=played.win_chance,
        guesses_lost=round(loss.guesses, 4),
        chance_lost=loss.chance,
        exact=loss.exact,
    )


def ignored_clues(game: Game, guess: str, moves: Sequence[Move]) -> list[str]:
    """What rules `guess` out as the secret. Empty exactly when it could still win."""
    if any(game.fits(code, moves) for code in game.rule.equals(guess)):
        return []
    facts: dict[str, int] = {}
    for row, move in enumerate(moves, 1):
        if not game.fits(guess, [move]):
            for fact in game.rule.broken_facts(guess, move):
                facts.setdefault(fact, row)
    return [f"{fact} (row {row})" for fact, row in facts.items()]
