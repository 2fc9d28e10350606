"""Check the evaluator's estimates: `python benchmarks/calibration.py [PART...]`.

The evaluator gives each guess its expected guesses and its chance of winning. The part `openers`
compares those with what happens when every game is played out. The part `regret` compares two
measures of the guesses that a move wastes: the quick one that rewards an agent, and the one in a
review.

The seeds differ from those of scripts/fit_estimate.py, which also never sees Spanish or 5x8
Mastermind.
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
REGRET_GAMES = 100
# Two exact figures that differ by more than this, in guesses, disagree.
TOLERANCE = 1e-4
# Nearer the limit a wasted guess costs less, since a loss counts as only one more.
MIN_GUESSES_LEFT_FOR_REPEAT = 4


def openers_of(name, game):
    """Return the engine's opener, two random ones, and the one of fifty with fewest symbols."""
    rng, secrets = random.Random(f"openers {name}"), list(game.secrets)
    poorest = min(rng.sample(secrets, 50), key=lambda guess: len(set(guess)))
    return [unriddle.solve(game).guess, *rng.sample(secrets, 2), poorest]


def played_out(game, opener):
    """Return the mean guesses and the win chance of the tree that `bench --first` plays."""
    tree = grow(Position.start(game).board, Solver(first=opener))
    weights = tree.secrets.weights
    weights = [1] * len(tree.turns) if weights is None else weights.tolist()
    games = list(zip(map(int, tree.turns), weights, strict=True))
    # The figures count a lost game as one guess over the limit.
    total = sum(min(turns, game.max_guesses + 1) * weight for turns, weight in games)
    won = sum(weight for turns, weight in games if turns <= game.max_guesses)
    return total / sum(weights), won / sum(weights)


def opener_rows():
    """Yield a row for each opener of each game, with the errors of its forecast."""
    for name, game in GAMES.items():
        for opener in openers_of(name, game):
            forecast = evaluate(Position.start(game), [opener]).forecasts[opener]
            guesses, chance = played_out(game, opener)
            guess_error = forecast.expected_guesses - guesses
            win_error = 100 * (forecast.win_chance - chance)
            yield name, opener, f"{guesses:.3f}", f"{guess_error:+.3f}", f"{win_error:+.2f}"


def mistaken_games(name, game, count):
    """Yield the secret and the moves of seeded games, played as a careless person might.

    Each move is the position, the kind of guess that was made there, and the guess.
    """
    rng, secrets = random.Random(f"people {name}"), list(game.secrets)
    weights = game.secrets.to_listing().weights
    for _ in range(count):
        secret = rng.choices(secrets, None if weights is None else weights.tolist())[0]
        position, moves = Position.start(game), []
        while not position.won and position.guesses_left:
            kinds = ["fits", "fits", "ignores clues", "repeats"] if moves else ["any opener"]
            kind = rng.choice(kinds)
            choices = secrets
            if kind == "fits":
                choices = list(position.board.listing)
            elif kind == "repeats":
                choices = [earlier for _, _, earlier in moves]
            guess = rng.choice(choices)
            moves.append((position, kind, guess))
            position = position.after_guess(guess, (secret,))
        yield secret, moves


def regret_rows():
    """Yield a row for each game, comparing the quick regret with the review's guesses lost.

    Where both are exact they must agree, and the review must agree with `solve`. For the other
    moves, the row gives the size of the difference. It ends with the mean regret of repeating a
    guess, which should be near 1.
    """
    effort = regret_effort(DEFAULT_EXACT_UP_TO)
    for name, game in GAMES.items():
        errors, repeats, differing = [], [], []
        for secret, moves in mistaken_games(name, game, REGRET_GAMES):
            turns = unriddle.review(game, [guess for _, _, guess in moves], secret).turns
            for (position, kind, guess), turn in zip(moves, turns, strict=True):
                quick = regret(position, guess, effort)
                if quick.exact and turn.exact:
                    tried = unriddle.rank(game, position.moves, tries=[guess]).tried[0]
                    losses_differ = abs(quick.guesses - turn.guesses_lost) > TOLERANCE
                    figures_differ = tried.expected_guesses != turn.expected_guesses
                    differing.append(losses_differ or figures_differ)
                else:
                    errors.append(abs(quick.guesses - turn.guesses_lost))
                if kind == "repeats" and position.guesses_left >= MIN_GUESSES_LEFT_FOR_REPEAT:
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
