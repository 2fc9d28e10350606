from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import click

from unriddle.cli.board_advice import advice, counted_board, repairs
from unriddle.cli.board_paint import prose, show
from unriddle.cli.options import CodesCommand, GameSetup, game_options, solver_options, try_option
from unriddle.cli.output import json_option, notice, print_json
from unriddle.cli.proving import proving_options, resuming, watched
from unriddle.model import Position, State
from unriddle.model.secrets import check_secret, read_secrets
from unriddle.reading.share import from_hard_mode
from unriddle.search.ranking import Ranking
from unriddle.search.solver import Solver
from unriddle.util.errors import UnriddleError, reads
from unriddle.views.bench import scope, verdict


@click.command(cls=CodesCommand)
@game_options
@click.argument("moves", nargs=-1, metavar="[GUESS:CLUE]...")
@click.option("--top", type=int, default=10, metavar="N", help="How many to list; 10 unless given.")
@try_option
@click.option("--secret", metavar="CODE", help="Play the whole game against this secret.")
@click.option("--tree", type=click.Path(), metavar="FILE", help="Play from a stored tree.")
@solver_options
@proving_options
@json_option
def command(
    setup: GameSetup,
    moves: tuple[str, ...],
    top: int,
    tries: tuple[str, ...],
    secret: str | None,
    tree: str | None,
    solver: Solver,
    proving: dict[str, Any],
    as_json: bool,
) -> int:
    """Find the best next guess after your moves.

    Tiles are G for exact, Y for misplaced and - for absent. Counts are exact, then misplaced. If
    nothing fits, the likeliest repairs are listed and the exit status is 1.

    \b
    Examples:
      unriddle solve wordle crane:--Y-G
      unriddle solve wordle --pattern s.... --has r --try shirt
      unriddle solve wordle crane:--Y-G/G---- moist:-----/-Y---
      unriddle solve mastermind RROO:1,1 ROYG:bww
      unriddle solve nerdle --secret 48-32=16
    """
    setups = setup.sized(moves, secret or solver.typed_first or next(iter(tries), None))
    if tree is None:
        position = setups[0].state(moves)
    else:
        solver, position = _following(solver, tree, setups, moves)
    position = resuming(position, proving) if isinstance(position, Position) else position
    game, solver = position.game, replace(solver, proving=proving).starting(position)
    if game.mode == "normal" and from_hard_mode(moves):
        notice("this grid is from hard mode; add --mode hard for guesses that it allows")
    with watched(solver, position.longest, bar=False) as (watched_solver, _):
        if secret is not None:
            position = watched_solver.play(position, _agreed_secret(position, secret))
        ranking = watched_solver.rank(position, top, tries)
    if ranking.status == "contradiction":
        _contradiction(ranking, solver, top, tries, as_json)
        return 1
    if as_json:
        print_json(ranking.as_dict())
    else:
        show([*counted_board(position), *[""] * bool(position.moves), *advice(ranking)])
        searched = ranking.status == "guessing" and not solver.opener(position.longest)
        if solver.strategy == "optimal" and searched:
            said = verdict(position.game, ranking.proof, solver.objective)
            show([*prose(said), *prose(scope(position.longest))])
    return 0


def _following(
    solver: Solver, tree: str, setups: Sequence[GameSetup], moves: Sequence[str]
) -> tuple[Solver, Position]:
    from unriddle.trees.verify import playbook

    position = setups[0].position(moves)
    try:
        stored = playbook(tree, Position(position.game), setups[0].encoding)
    except UnriddleError:
        # The tree may count a word's letters in another way.
        others = [
            each
            for each in setups
            if each.options.get("length") not in (None, position.game.length)
        ]
        if not others:
            raise
        return _following(solver, tree, others[-1:], moves)
    notice(*stored.notices)
    if not all(reads(position.game.read_code, guess) for guess in set(stored.guesses.values())):
        position = Position.read(stored.position.game, position.moves)
    if position.moves not in stored.guesses and not position.won:
        notice(f"these moves are not in the tree, so the strategy {solver.strategy} takes over")
    return replace(solver, playbook=stored.guesses), position


def _agreed_secret(position: State, typed: str) -> str:
    secret = read_secrets(position.game, typed, position.game.read_secret)
    check_secret(position, secret)
    return secret


def _contradiction(
    ranking: Ranking, solver: Solver, top: int, tries: Sequence[str], as_json: bool
) -> None:
    # Late: most hints need no repair.
    from unriddle.analysis.boards import diagnose_state
    from unriddle.playing.assist import Assist
    from unriddle.views.advice import assist_view

    position = ranking.state
    diagnosis, view = diagnose_state(position), assist_view(Assist(position))
    if as_json:
        print_json(ranking.as_dict() | diagnosis.as_dict())
        return
    lines = [*counted_board(position, diagnosis), "", *prose(" ".join(view.messages))]
    lines += repairs(diagnosis) * (view.status != "won")
    if len(diagnosis.unlisted) > (position.game.boards == 1):
        lines += ["", *prose("If the clues are right:", bold=True)]
        lines += advice(solver.rank(position.widened, top, tries), count=False)
    show(lines)
