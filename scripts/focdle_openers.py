"""Searches for FoCdle's opening guesses, for make_book.py.

Guesses are first judged by the sizes of their parts. The best then race: each is followed by a
brief search for the second guess, since parts of one size are not equally easy to split.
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


class Search:
    def __init__(self, game, threads):
        self.start = Board(game)
        self.threads = threads
        codes = game.secrets.codes()
        # In random order, so that the first so many are a fair sample.
        self.secrets = codes[random_permutation(len(codes), self.start.seed)]

    def judged_on(self, count):
        sample = self.secrets[:count]
        return sample, probing.part_costs(self.start.game.mode, len(self.secrets), len(sample))

    def best(self, guesses, keep, judges=None):
        totals = guess_costs(guesses, *self.judged_on(judges), self.threads)
        return guesses[totals.argsort(kind="stable")[:keep]]

    def climbed(self, starts, judges, work, heat):
        bounds = probing.mode_bounds(self.start)
        settings = {"work": work, "heat": heat, "seed": self.start.seed, "threads": self.threads}
        return anneal(starts, *self.judged_on(judges), bounds, **settings)

    def equations(self):
        """Every secret is tried on a few others, and the survivors on ever more."""
        guesses = self.secrets
        for judges, keep in ((1000, 100_000), (8000, 3000), (100_000, 60)):
            guesses = self.best(guesses, keep, judges)
        return guesses

    def strings(self):
        """The peaks that climbs reach, with the strings one step from the two highest."""
        peaks = self.climbed(self.secrets[:8], 100_000, 1_500_000, 60)
        highest = self.climbed(self.best(distinct(peaks), 2), 1_000_000, 3_000_000, 0)
        symbols = len(self.start.game.symbols)
        near = [step for peak in highest for step in steps_from(peak, symbols)]
        return self.best(distinct(np.array([*peaks, *near])), 40, 300_000)

    def expected(self, opener, sampled):
        """Roughly the mean guesses: what the part sizes predict, corrected on sampled parts."""
        game, size = self.start.game, len(self.secrets)
        costs = probing.part_costs(game.mode, size, size)
        clues = game.rule.score_many(opener, self.secrets).astype(np.int64)
        clues, order = np.divmod(np.sort(clues * size + np.arange(size)), size)
        spread = clues[(2 * np.arange(sampled) + 1) * size // (2 * sampled)]
        surprise = 0
        for number, weight in zip(*np.unique(spread, return_counts=True), strict=True):
            part = self.secrets[order[slice(*clues.searchsorted([number, number + 1]))]]
            clue = game.rule.decode_clue(int(number))
            position = self.start.after(game.alphabet.decode(opener), clue)
            effort = probing.SearchBudget(20 * len(part), 2, 150 * (len(part) // 64 + 2))
            if game.mode == "strict":
                effort = probing.SearchBudget(200 * len(part), 0, 0)
            totals = probing.guesses_with_costs(position, part, costs[: len(part) + 1], effort)[1]
            found = int(totals.min()) + (len(part) - 1) * probing.COST_OF_GUESS
            surprise += int(weight) * (found - int(costs[len(part)])) / len(part)
        predicted = int(costs[np.unique(clues, return_counts=True)[1]].sum()) / size
        return 2 + (predicted + surprise / sampled) / probing.COST_OF_GUESS

    def openers(self):
        game = self.start.game
        pool = self.equations() if game.mode == "strict" else self.strings()
        ranked = list(self.best(pool, RACE[0][0]))
        for racers, sampled in RACE:
            ranked[:racers] = sorted(ranked[:racers], key=lambda row: self.expected(row, sampled))
        return [game.alphabet.decode(row) for row in ranked]


def distinct(codes):
    return codes[np.unique(sort_keys(codes), return_index=True)[1]]


def steps_from(code, symbols):
    """The code with one symbol changed, or two swapped."""
    places = range(len(code))
    changes = [([place], [symbol]) for place, symbol in product(places, range(symbols))]
    swaps = [([one, other], code[[other, one]]) for one, other in combinations(places, 2)]
    for where, new in changes + swaps:
        step = code.copy()
        step[where] = new
        yield step
