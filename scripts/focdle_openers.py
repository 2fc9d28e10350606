"""Search for the best first guesses in FoCdle, a Wordle for equations. make_book.py uses this.

A guess splits the secrets into parts, one for each clue, and small parts are good. So guesses are
first ranked by a cost that depends only on the sizes of their parts. The best then race: each is
followed by a brief search for the second guess, since parts of one size are not equally easy to
split.

Guesses and secrets are held as rows of symbol numbers. `unriddle.games.equations.probing` describes
the costs.
"""

from itertools import combinations, product

import numpy as np

from unriddle.games.equations import probing
from unriddle.kernels.probing import anneal, guess_costs
from unriddle.model.board import Board
from unriddle.model.space import sort_keys
from unriddle.util.seeded_random import random_permutation

# Each round of the race: the openers in it, and the secrets whose parts are searched.
RACE = ((16, 500), (4, 3000))
# Each round of `best_equations`: the secrets that guesses are costed on, and the guesses kept.
ELIMINATION_ROUNDS = ((1000, 100_000), (8000, 3000), (100_000, 60))


class OpenerSearch:
    """The search for one game's openers, with all its secrets in memory."""

    def __init__(self, game, threads):
        self.start = Board(game)
        self.threads = threads
        codes = game.secrets.codes()
        # In random order, so that the first so many are a fair sample.
        self.secrets = codes[random_permutation(len(codes), self.start.seed)]

    def sample_and_costs(self, count):
        """Return `count` secrets, or all for None, and the cost of each size of part among them."""
        sample = self.secrets[:count]
        return sample, probing.part_costs(self.start.game.mode, len(self.secrets), len(sample))

    def cheapest(self, guesses, keep, sample_size=None):
        """Return the `keep` cheapest guesses, best first, costed on a sample or on all secrets."""
        totals = guess_costs(guesses, *self.sample_and_costs(sample_size), self.threads)
        return guesses[totals.argsort(kind="stable")[:keep]]

    def annealed(self, starts, sample_size, work, heat):
        """Return the string that simulated annealing reaches from each start."""
        constraints = probing.mode_constraints(self.start)
        settings = {"work": work, "heat": heat, "seed": self.start.seed, "threads": self.threads}
        return anneal(starts, *self.sample_and_costs(sample_size), constraints, **settings)

    def best_equations(self):
        """Return the secrets that make the best guesses, by eliminating them on ever more data."""
        guesses = self.secrets
        for sample_size, keep in ELIMINATION_ROUNDS:
            guesses = self.cheapest(guesses, keep, sample_size)
        return guesses

    def best_strings(self):
        """Return the best guesses among all strings, whether they are equations or not.

        They come from the results of annealing, and the strings one step from the best two.
        """
        minima = self.annealed(self.secrets[:8], sample_size=100_000, work=1_500_000, heat=60)
        best_two = self.cheapest(distinct(minima), keep=2)
        refined = self.annealed(best_two, sample_size=1_000_000, work=3_000_000, heat=0)
        symbols = len(self.start.game.symbols)
        nearby = [neighbour for code in refined for neighbour in neighbours(code, symbols)]
        return self.cheapest(distinct(np.array([*minima, *nearby])), keep=40, sample_size=300_000)

    def expected_guesses(self, opener, sample_size):
        """Estimate the mean guesses of a game that starts with this opener.

        The sizes of its parts give a prediction. That is corrected by searching the parts of
        `sample_size` secrets for a second guess.
        """
        game, size = self.start.game, len(self.secrets)
        costs = probing.part_costs(game.mode, size, size)
        clues = game.rule.score_many(opener, self.secrets).astype(np.int64)
        # One sort of packed numbers gives the clues in order, and the secret that each came from.
        clues, order = np.divmod(np.sort(clues * size + np.arange(size)), size)
        # Evenly spaced secrets pick each part in proportion to its size.
        sampled_clues = clues[(2 * np.arange(sample_size) + 1) * size // (2 * sample_size)]
        correction = 0
        for clue_number, weight in zip(*np.unique(sampled_clues, return_counts=True), strict=True):
            start, stop = clues.searchsorted([clue_number, clue_number + 1])
            part = self.secrets[order[start:stop]]
            clue = game.rule.decode_clue(int(clue_number))
            position = self.start.after(game.alphabet.decode(opener), clue)
            budget = second_guess_budget(game.mode, len(part))
            totals = probing.guesses_with_costs(position, part, costs[: len(part) + 1], budget)[1]
            found = int(totals.min()) + (len(part) - 1) * probing.COST_OF_GUESS
            correction += int(weight) * (found - int(costs[len(part)])) / len(part)
        _, part_sizes = np.unique(clues, return_counts=True)
        predicted = int(costs[part_sizes].sum()) / size
        # The costs leave out the opener and the guess after it.
        return 2 + (predicted + correction / sample_size) / probing.COST_OF_GUESS

    def openers(self):
        """Return the openers as text, with the best first."""
        game = self.start.game
        pool = self.best_equations() if game.mode == "strict" else self.best_strings()
        ranked = list(self.cheapest(pool, RACE[0][0]))
        for racer_count, sample_size in RACE:
            ranked[:racer_count] = sorted(
                ranked[:racer_count], key=lambda row: self.expected_guesses(row, sample_size)
            )
        return [game.alphabet.decode(row) for row in ranked]


def second_guess_budget(mode, part_size):
    """Return the budget for a brief search of one part. Strict mode allows only its members."""
    if mode == "strict":
        return probing.SearchBudget(pairs=200 * part_size, climbs=0, work=0)
    # Annealing counts its work in blocks of 64 secrets.
    blocks = part_size // 64 + 2
    return probing.SearchBudget(pairs=20 * part_size, climbs=2, work=150 * blocks)


def distinct(codes):
    """Return the rows without repeats."""
    return codes[np.unique(sort_keys(codes), return_index=True)[1]]


def neighbours(code, symbols):
    """Yield each copy of a code with one symbol changed, or with two swapped."""
    places = range(len(code))
    changes = [([place], [symbol]) for place, symbol in product(places, range(symbols))]
    swaps = [([one, other], code[[other, one]]) for one, other in combinations(places, 2)]
    for where, new in changes + swaps:
        neighbour = code.copy()
        neighbour[where] = new
        yield neighbour
