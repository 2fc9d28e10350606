"""Whether the evaluator's figures are true: `python benchmarks/calibration.py [PART...]`.

The parts are `openers` and `regret`. The seeds differ from those of
scripts/fit_estimate.py, which also never sees Spanish or 5x8 Mastermind.
"""

import random
import sys
from statistics import mean

from harness import table

import unriddle
from unriddle.analysis.regret import DEFAULT_EXACT_UP_TO, regret, regret_effort
from unriddle.evaluate import evaluate
from unriddle.model import Position
from unriddle.strategies.solver import Solver
from unriddle.trees.growing import grow

GAMES = {
    "Wordle": unriddle.game("wordle"),
    "Spanish": unriddle.game("wordle", language="es"),
    "Nerdle": unriddle.game("nerdle"),
    "5x8 Mastermind": unriddle.game("mastermind", length=5, colors=8),
}


def openers_of(name, game):
    """Return the engine's opener, two random ones, and the poorest of fifty."""
    draw, secrets = random.Random(f"openers {name}"), list(game.secrets)
    poorest = min(draw.sample(secrets, 50), key=lambda guess: len(set(guess)))
    return [unriddle.solve(game).guess, *draw.sample(secrets, 2), poorest]


def played_out(game, opener):
    """Return the guesses and the win chance of the tree that `bench --first` plays."""
    tree = grow(Position.start(game).board, Solver(first=opener))
    weights = tree.secrets.weights
    weights = [1] * len(tree.turns) if weights is None else weights.tolist()
    games = list(zip(map(int, tree.turns), weights, strict=True))
    # The figures count a lost game as one guess over the limit.
    total = sum(min(turns, game.max_guesses + 1) * weight for turns, weight in games)
    won = sum(weight for turns, weight in games if turns <= game.max_guesses)
    return total / sum(weights), won / sum(weights)


def opener_rows():
    for name, game in GAMES.items():
        for opener in openers_of(name, game):
            said = evaluate(Position.start(game), [opener]).forecasts[opener]
            guesses, chance = played_out(game, opener)
            errors = said.expected_guesses - guesses, 100 * (said.win_chance - chance)
            yield name, opener, f"{guesses:.3f}", f"{errors[0]:+.3f}", f"{errors[1]:+.2f}"


def mistaken_games(name, game, count):
    """Yield the secret and guesses of seeded games, each guess with its kind of play."""
    draw, secrets = random.Random(f"people {name}"), list(game.secrets)
    weights = game.secrets.listed().weights
    for _ in range(count):
        secret = draw.choices(secrets, None if weights is None else weights.tolist())[0]
        position, moves = Position.start(game), []
        while not position.won and position.guesses_left:
            kinds = ["fits", "fits", "ignores clues", "repeats"] if moves else ["any opener"]
            kind = draw.choice(kinds)
            choices = secrets
            if kind == "fits":
                choices = list(position.board.listing)
            elif kind == "repeats":
                choices = [guess for _, _, guess in moves]
            moves.append((position, kind, draw.choice(choices)))
            position = position.after_guess(moves[-1][2], (secret,))
        yield secret, moves


def regret_rows():
    """Compare regret with the review's loss, and exact figures between `solve` and both."""
    effort = regret_effort(DEFAULT_EXACT_UP_TO)
    for name, game in GAMES.items():
        errors, repeats, differing = [], [], []
        for secret, moves in mistaken_games(name, game, 100):
            turns = unriddle.review(game, [guess for _, _, guess in moves], secret).turns
            for (position, kind, guess), turn in zip(moves, turns, strict=True):
                quick = regret(position, guess, effort)
                if quick.exact and turn.exact:
                    tried = unriddle.rank(game, position.moves, tries=[guess]).tried[0]
                    losses_differ = abs(quick.guesses - turn.guesses_lost) > 1e-4
                    figures_differ = tried.expected_guesses != turn.expected_guesses
                    differing.append(losses_differ or figures_differ)
                else:
                    errors.append(abs(quick.guesses - turn.guesses_lost))
                # Nearer the limit a wasted guess costs less, since a loss counts as only one more.
                if kind == "repeats" and position.guesses_left >= 4:
                    repeats.append(quick.guesses)
        estimated = len(errors), f"{mean(errors):.3f}", f"{max(errors):.3f}"
        over = sum(error > 0.2 for error in errors)
        yield name, len(differing), sum(differing), *estimated, over, f"{mean(repeats):.2f}"


if __name__ == "__main__":
    parts = sys.argv[1:] or ["openers", "regret"]
    if "openers" in parts:
        table(("Game", "Opener", "Played out", "Error", "In points of win chance"), opener_rows())
    if "regret" in parts:
        header = "Game", "Exact moves", "Differing", "Other moves", "Mean error", "Largest"
        table((*header, "Over 0.2", "A repeated guess"), regret_rows())
