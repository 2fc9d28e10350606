"""Compare players of FoCdle, a Wordle for equations that is set as a programming exercise.

The default strategy, `auto`, plays in each mode, beside a random equation that fits the clues and
the course's positional baseline. `times` plays 100 games in a new process. `means` gives the
guesses taken, which are the same on any machine.
"""

import argparse
import random
import sys
from functools import partial

from harness import run, table

import unriddle
from unriddle.analysis.bench import Bench, draw_secrets
from unriddle.classroom.focdle import create_guess, solve_FoCdle
from unriddle.model.board import Board

LENGTHS = range(7, 16)
# Nothing was tuned on the secrets that this seed draws.
SEED = 2027


def play_auto(game, secret):
    """Return the guesses that it takes to find the secret by following `unriddle.solve`."""
    moves = []
    while not moves or moves[-1][0] != secret:
        match unriddle.solve(game, moves):
            case unriddle.StillGuessing(guess) | unriddle.FoundSolution(guess):
                moves.append((guess, game.score(guess, secret)))
            case _:
                raise AssertionError(f"lost {secret} after {moves}")
    return len(moves)


def play_random_candidate(game, secret):
    """Return the guesses that it takes if each is a random equation that fits the clues."""
    board = Board(game)
    while not board.won:
        guess = game.alphabet.decode(board.candidates.sample(1, random.getrandbits(64))[0])
        board = board.after(guess, game.clue_for(guess, secret))
    return len(board.moves)


def play_positional(game, secret):
    """Return the guesses that the course's baseline takes."""
    return solve_FoCdle(secret, create_guess)[0]


# For each column, the function that plays a game, and the game's mode.
PLAYERS = {
    "auto": (play_auto, "normal"),
    "hard": (play_auto, "hard"),
    "strict": (play_auto, "strict"),
    "random-candidate": (play_random_candidate, "normal"),
    "positional": (play_positional, "normal"),
}


def bench_player(name, length, games):
    """Play seeded secrets with one of PLAYERS, and return the statistics."""
    player, mode = PLAYERS[name]
    game = unriddle.game("focdle", length=length, mode=mode)
    random.seed(SEED)
    turns = [player(game, secret) for secret in draw_secrets(game, games, SEED)]
    return Bench.from_guess_counts(
        game, name, turns, sampled=len(turns) < game.secrets.count().size
    )


def mean_cell(name, length, games):
    """Return a player's mean guesses, with its margin and its worst game."""
    result = bench_player(name, length, games)
    return f"{result.mean:.3f} ± {result.margin or 0:.3f} ({result.worst})"


def time_cell(name, length, games):
    """Return the time and memory that a new process takes to play the games."""
    options = "--players", name, "--lengths", length, "--games", games
    process = run(sys.executable, __file__, "means", *options)
    return f"{process.wall:.2f} s ({process.cpu:.2f} s, {process.megabytes:.0f} MB)"


def main():
    """Print a table with a row for each length, and a column for each player."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", nargs="?", choices=("times", "means"), default="times")
    parser.add_argument("--lengths", type=int, nargs="+", choices=LENGTHS, default=LENGTHS)
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--games", type=int, help="default: 100 for times, 1000 for means")
    arguments = parser.parse_args()
    if arguments.figures == "means":
        cell = partial(mean_cell, games=arguments.games or 1000)
        print("Mean guesses ± half the 95% confidence interval (worst game).")
    else:
        cell = partial(time_cell, games=arguments.games or 100)
        print("Wall time of a new process (CPU time, peak memory).")
    rows = (
        [length, *(cell(name, length) for name in arguments.players)]
        for length in arguments.lengths
    )
    table(["Length", *arguments.players], rows)


if __name__ == "__main__":
    main()
