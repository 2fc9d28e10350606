"""Ranks students' solvers, for `unriddle bench --player` and `unriddle.classroom.rank_players`.

A *player* is a student's function or program that makes the guesses. All players meet the same
secrets, and so do Unriddle's own strategies, for comparison. Each gets a `Standing`, which is one
row of the table.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cached_property
from importlib.resources import files
from pathlib import Path

from unriddle.analysis.bench import bench_secrets, draw_secrets
from unriddle.classroom._programs.program import Commands, Program, commands_from
from unriddle.classroom._ranking.contestants import (
    Contestant,
    ProgramContestant,
    PythonContestant,
    game_files,
)
from unriddle.classroom._ranking.entrants import (
    Player,
    baseline_player,
    find_players,
    lone_program,
    split_argument,
)
from unriddle.classroom._ranking.referee import in_playing_order, run_player
from unriddle.classroom._ranking.standings import Standing
from unriddle.classroom._sandbox.opening import open_sandbox
from unriddle.classroom._sandbox.sandbox import Sandbox
from unriddle.classroom._student_process.client import StudentProcess, runner_entry
from unriddle.classroom._student_process.limits import Limits
from unriddle.classroom._student_process.protocol import GameRecipe
from unriddle.classroom._submissions.finding import open_finder
from unriddle.model import Board, Game, Position
from unriddle.strategies.solver import Solver
from unriddle.util.errors import BadOption
from unriddle.util.files import FilePath, as_paths
from unriddle.util.work import Progress, warn

# A top-level statement of the student's file gets as long as a game does, but at least this long,
# since it may be working out data for all the games.
_MIN_STATEMENT_SECONDS = 10
# A game reads the built-in word lists when it first needs them.
_WORD_LIST_FOLDERS = [
    Path(str(files("unriddle") / "data" / name)) for name in ("english", "languages")
]

NEVER_WON = "it won no game"
ONLY_CREATE_GUESS = "only create_better_guess takes part in the contest"
BEHIND_BASELINE = "it does not beat the baseline"


def rank_players(
    game: Game,
    players: FilePath | Iterable[FilePath] = (),
    *,
    sample: int | None = None,
    seed: int = 0,
    time_limit: float = Limits.seconds,
    program: str | None = None,
    build: str | None = None,
    no_sandbox: bool = False,
) -> list[Standing]:
    """Rank solvers as `unriddle bench --player` does, and return the rows of its table in order."""
    contest = Contest(game, sample, seed, Limits(time_limit), lambda _: nullcontext(), warn)
    commands = commands_from(program, build, "program")
    return contest.rank(as_paths(players), commands, [Solver("auto")], no_sandbox)


class Contest:
    """A game with the secrets that all players are to meet."""

    def __init__(
        self,
        game: Game,
        sample: int | None,
        seed: int,
        limits: Limits,
        progress_for: Callable[[str], AbstractContextManager[Progress | None]],
        notify: Callable[[str], None],
    ) -> None:
        """Draw `sample` secrets, or take them all for None.

        `progress_for` is given each player's name as its games begin, and `notify` each notice.
        """
        # Asking for `board` raises an error if the game has several, which players cannot play.
        self._game = game = Position.start(game).board.game
        self._limits = limits
        self._progress_for = progress_for
        self._notify = notify
        # In an `open_ended` game, the secrets are only our own list of what someone might choose,
        # and some are obscure. So use just the common ones, from which `unriddle play` picks.
        fair_secrets = game.host_secrets if game.open_ended else None
        game_to_draw_from = replace(game, secrets=fair_secrets) if fair_secrets else game
        self._secrets = draw_secrets(game_to_draw_from, sample, seed)
        self._has_every_secret = not fair_secrets and not sample
        self._shuffled_secrets = in_playing_order(self._secrets, seed)

    def rank(
        self,
        arguments: Sequence[str],
        commands: Commands | None,
        solvers: Sequence[Solver],
        no_sandbox: bool,
    ) -> list[Standing]:
        """Play all the games, and return the rows of the table in order.

        `arguments` are each PATH or PATH:FUNCTION. Without any, `commands` is the one player. The
        players come first, best first. In FoCdle, the course exercise's simple baseline player
        comes next. Unriddle's own `solvers` come last.
        """
        if not arguments and not commands:
            raise BadOption("there is no player to rank")
        own_files = [Path(file) for file in self._game.files]
        with (
            open_sandbox(
                runner_entry(_game_to_send(self._game)),
                confined=not no_sandbox,
                commands=commands.all if commands else (),
                private=[*(Path(split_argument(each)[0]) for each in arguments), *own_files],
                public=_WORD_LIST_FOLDERS,
            ) as sandbox,
            open_finder(any_language=commands is not None, scratch=sandbox.root) as finder,
        ):
            if commands and not arguments:
                players = [lone_program(commands)]
            else:
                players = find_players(finder, arguments)
            notes = [
                f"{player.name}: {note}" for player in players for note in player.submission.notes
            ]
            for notice in (*finder.notices, *notes):
                self._notify(notice)

            engine_rows = [self._run_solver(solver) for solver in solvers]
            rows = [self._run_student(sandbox, player, commands) for player in players]
            baseline = baseline_player(self._game)
            baseline_rows = [self._run(sandbox, baseline, Limits(), None)] if baseline else []
        return [*_ranked(rows, next(iter(baseline_rows), None)), *baseline_rows, *engine_rows]

    def _run_student(self, sandbox: Sandbox, player: Player, commands: Commands | None) -> Standing:
        """Return a student's row. Raise OSError if a full disk may be why a game was lost."""
        standing = self._run(sandbox, player, self._limits, commands)
        if standing.failures:
            sandbox.require_room()
        return replace(standing, name=player.submission.name, id=player.submission.id)

    def _run(
        self, sandbox: Sandbox, player: Player, limits: Limits, commands: Commands | None
    ) -> Standing:
        """Play one player on the secrets, and return its row."""
        submission = player.submission
        contestant: Contestant
        if commands and commands.apply_to(submission):
            program = Program(sandbox, submission, commands, limits, self._game_files)
            contestant = ProgramContestant(program, self._game)
        else:
            seconds = max(limits.seconds, _MIN_STATEMENT_SECONDS)
            process = StudentProcess(sandbox, submission, limits, seconds)
            contestant = PythonContestant(process, player.function)
        with self._progress_for(player.name) as progress:
            return run_player(self._game, player.name, contestant, self._shuffled_secrets, progress)

    @cached_property
    def _game_files(self) -> dict[str, bytes]:
        return game_files(self._game)

    def _run_solver(self, solver: Solver) -> Standing:
        """Play one of Unriddle's own strategies on the secrets, and return its row."""
        started = time.monotonic()
        with self._progress_for(solver.name) as progress:
            # None asks for every secret, which is done by building the strategy's whole tree at
            # once.
            secrets = None if self._has_every_secret else self._secrets
            statistics, guess_counts = bench_secrets(Board(self._game), solver, secrets, progress)
        guesses_by_secret = dict(zip(self._secrets, guess_counts, strict=True))
        return Standing(statistics, guesses_by_secret, time.monotonic() - started, is_engine=True)


def _ranked(rows: Sequence[Standing], baseline: Standing | None) -> list[Standing]:
    """Return the players' rows in order, each with its rank or with why it has none."""
    rows = [replace(row, unranked=_why_unranked(row, baseline)) for row in rows]
    rows.sort(key=lambda row: (row.unranked is not None, row.sort_key()))
    # Players with equal results share a rank.
    rank_by_result: dict[tuple[int, float], int] = {}
    for place, row in enumerate(rows, 1):
        rank_by_result.setdefault(row.sort_key(), place)
    return [
        row if row.unranked else replace(row, rank=rank_by_result[row.sort_key()]) for row in rows
    ]


def _why_unranked(row: Standing, baseline: Standing | None) -> str | None:
    """Return why a player gets no rank, or None if it does. Only FoCdle has a `baseline`."""
    if any(failure.reason == "not own work" for failure in row.failures):
        return "it takes its guesses from Unriddle"
    if not row.won.games:
        return NEVER_WON
    if baseline and row.function == "create_guess":
        return ONLY_CREATE_GUESS
    if baseline and row.sort_key() >= baseline.sort_key():
        return BEHIND_BASELINE
    return None


def _game_to_send(game: Game) -> Game | GameRecipe:
    """Return the game in a form that can be pickled for the players' processes.

    A game from a user's Python file has functions that cannot be pickled. So where possible a
    recipe is sent: the game's options and its `address`, which is a built-in name or FILE.py:NAME.
    A built-in game with the user's own word lists cannot be rebuilt from those, and is sent whole.
    """
    is_built_in = game.address == game.name
    if game.address is None or (is_built_in and game.own_lists):
        return game
    return GameRecipe(game.address, dict(game.options))
