"""FoCdle's `auto`, beside a random candidate and the course's positional baseline.

`times` plays 100 games in a new process. `means` gives the same figures on any machine.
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


def auto(game, secret):
    moves = []
    while not moves or moves[-1][0] != secret:
        match unriddle.solve(game, moves):
            case unriddle.StillGuessing(guess) | unriddle.FoundSolution(guess):
                moves.append((guess, game.score(guess, secret)))
            case _:
                raise AssertionError(f"lost {secret} after {moves}")
    return len(moves)


def random_candidate(game, secret):
    position = Board(game)
    while not position.won:
        guess = game.alphabet.decode(position.candidates.sample(1, random.getrandbits(64))[0])
        position = position.after(guess, game.clue_for(guess, secret))
    return len(position.moves)


def positional(game, secret):
    return solve_FoCdle(secret, create_guess)[0]


PLAYERS = {
    "auto": (auto, "normal"),
    "hard": (auto, "hard"),
    "strict": (auto, "strict"),
    "random-candidate": (random_candidate, "normal"),
    "positional": (positional, "normal"),
}


def play(name, length, games):
    player, mode = PLAYERS[name]
    game = unriddle.game("focdle", length=length, mode=mode)
    random.seed(SEED)
    turns = [player(game, secret) for secret in draw_secrets(game, games, SEED)]
    return Bench.from_guess_counts(
        game, name, turns, sampled=len(turns) < game.secrets.count().size
    )


def means(name, length, games):
    result = play(name, length, games)
    return f"{result.mean:.3f} ± {result.margin or 0:.3f} ({result.worst})"


def times(name, length, games):
    options = "--players", name, "--lengths", length, "--games", games
    process = run(sys.executable, __file__, "means", *options)
    return f"{process.wall:.2f} s ({process.cpu:.2f} s, {process.megabytes:.0f} MB)"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", nargs="?", choices=("times", "means"), default="times")
    parser.add_argument("--lengths", type=int, nargs="+", choices=LENGTHS, default=LENGTHS)
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--games", type=int, help="default: 100 for times, 1000 for means")
    arguments = parser.parse_args()
    if arguments.figures == "means":
        cell = partial(means, games=arguments.games or 1000)
        print("Mean guesses ± half the 95% confidence interval (worst game).")
    else:
        cell = partial(times, games=arguments.games or 100)
        print("Wall time of a new process (CPU time, peak memory).")
    rows = ([n, *(cell(name, n) for name in arguments.players)] for n in arguments.lengths)
    table(["Length", *arguments.players], rows)


if __name__ == "__main__":
    main()
