"""The fixed openings that are worth valuing, judged only by the sizes of their parts."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import combinations, islice, pairwise

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.scoring import unmirrored
from unriddle.model import Board, Codes, Listing, Position
from unriddle.search.probes import Welcome, welcome
from unriddle.util.draws import shuffled

# With no more openings than this, every one is listed.
FEW_OPENINGS = 2000
# The table of clues: its secrets, and its cells, each counted by the cost of its rule.
_JUDGES, _CELLS = 2500, 40_000_000
# For each unit of effort and each guess after the first: the shorter openings that are extended,
# and the times that one guess of a good opening is exchanged.
_EXTENDED, _VARIED = 5, 3
# Of the guesses that might join an opening, so many are counted out, and so many kept.
_SCREENED = 120
_KEPT = 10
# For each unit of effort: the openings that are looked at one guess further.
_FINALISTS = 60

# Places in the pool, in ascending order.
_Choice = tuple[int, ...]


def promising(
    start: Board, size: int, count: int, effort: int, tick: Callable[[float], None]
) -> tuple[list[tuple[str, ...]], bool]:
    """Openings, likeliest first, and whether they are all that there are but for mirror images.

    There are at least `count`, if so many exist. `tick` is told the share of the work done.
    """
    secrets, pool = start.candidates.listed(), start.pool.listed()
    assert secrets is not None and pool is not None
    pool = pool.take(welcome(Position.of(start), pool.codes) == Welcome.EVERYDAY)
    every = {
        frozenset(each): each for each in islice(_every(start, pool, size), 6 * FEW_OPENINGS + 1)
    }
    complete = len(every) <= FEW_OPENINGS
    if complete:
        pool = pool.take(np.unique([pool.index(g) or 0 for g in set().union(*every)]).astype(int))
    table = _Sieve(start, pool, secrets, whole=complete)
    if complete:
        places = {guess: place for place, guess in enumerate(pool)}
        choices = [tuple(sorted(map(places.__getitem__, each))) for each in every.values()]
        choices.sort(key=table.cost)
    else:
        choices = table.search(size, max(count, _KEPT), effort, tick)

    def chance(guess: str) -> int:
        place = secrets.index(guess)
        return 0 if place is None else 1 if secrets.weights is None else int(secrets.weights[place])

    # Order changes only how soon each guess can win.
    ordered = (sorted(choice, key=table.alone.__getitem__) for choice in choices)
    named = ([table.pool[place] for place in choice] for choice in ordered)
    return [tuple(sorted(guesses, key=chance, reverse=True)) for guesses in named], complete


def _every(board: Board, pool: Listing, size: int) -> Iterator[tuple[str, ...]]:
    played = tuple(guess for guess, _ in board.moves)
    if len(played) == size:
        yield played
        return
    for guess in unmirrored(board, pool):
        if guess not in played:
            # Mirror images depend on the guesses alone, so any clue will do.
            yield from _every(board.after(guess, board.game.rule.win), pool, size)


class _Sieve:
    """Every guess's clue for each of some secrets."""

    def __init__(self, start: Board, pool: Listing, secrets: Listing, *, whole: bool) -> None:
        rule, self.symmetric = start.game.rule, start.game.family.symmetric
        judges = np.unique(secrets.spread(_JUDGES // (1 if rule.cost == 1 else 8)), axis=0)
        most = max(_SCREENED, _CELLS // (len(judges) * rule.cost))
        if len(pool) > most and not whole:
            pool = pool.take(np.sort(shuffled(len(pool), start.seed)[:most]))
        self.rule, self.judges, self.pool = rule, judges, pool
        self.shuffle = np.asarray(shuffled(len(judges), start.seed))
        clues, self.wins = self._table(pool.codes), secrets.find(pool.codes) >= 0
        # In eighths of a guess: n - 1 if the next guess tells all n apart, and more as n grows.
        sizes = np.arange(1, len(judges) + 1)
        self.tolls = np.append(0, 8 * (sizes - 1) + np.rint(sizes * np.log2(sizes))).astype(int)
        # The guesses that make the most parts come first.
        self.alone = [-np.count_nonzero(np.bincount(row)) for row in clues]
        self.by_secret = np.ascontiguousarray(clues.T)

    def _table(self, guesses: Codes) -> NDArray[np.uint16]:
        table = np.empty((len(guesses), len(self.judges)), np.uint16)
        for row, guess in zip(table, guesses, strict=True):
            clues = self.rule.numbers(guess, self.judges)
            # Small numbers can stand as they are, which saves a sort.
            row[:] = clues if clues.max() < 1 << 16 else np.unique(clues, return_inverse=True)[1]
        return table

    @cached_property
    def mutual(self) -> NDArray[np.uint16]:
        return self._table(self.judges)

    def parts(self, choice: _Choice) -> NDArray[np.intp]:
        """A number for each secret, shared by those that these guesses do not tell apart."""
        parts = np.zeros(len(self.judges), np.intp)
        for place in choice:
            parts = np.unique(parts << 16 | self.by_secret[:, place], return_inverse=True)[1]
        return parts

    def cost(self, choice: _Choice) -> int:
        return int(self.tolls[np.bincount(self.parts(choice))].sum()) - self._saved(choice)

    def closer_cost(self, choice: _Choice) -> int:
        """Also asks how well each part's best candidate splits it, which sizes do not show."""
        parts = self.parts(choice)
        sizes, members = np.bincount(parts), np.argsort(parts, kind="stable")
        cost = 8 * (len(parts) - len(sizes)) - self._saved(choice)
        starts = sizes.cumsum() - sizes
        for size in np.unique(sizes[sizes > 2]).tolist():
            alike = members[starts[sizes == size, None] + np.arange(size)]
            clues = np.sort(self.mutual[alike[:, :, None], alike[:, None, :]])
            unsettled = np.count_nonzero(clues[..., 1:] == clues[..., :-1], axis=2).min(axis=1)
            # A probe costs one guess, and does better where candidates do badly.
            cost += int(np.minimum(8 * unsettled, 4 + 4 * unsettled).sum())
        return cost

    def _saved(self, choice: _Choice) -> int:
        """A win at the last guess saves one guess, at the one before it two, and so on."""
        winners = int(self.wins[list(choice)].sum())
        return 8 * sum(range(len(choice), len(choice) - winners, -1))

    def partners(self, choice: _Choice, count: int) -> list[int]:
        """The guesses that, with these, make the most parts."""
        parts = self.parts(choice)
        # Every guess is screened on pairs of secrets that share a part.
        order = self.shuffle[np.argsort(parts[self.shuffle], kind="stable")]
        confused = np.zeros(len(self.pool), np.uint16)
        for one, other in pairwise(order.tolist()):
            if parts[one] == parts[other]:
                confused += self.by_secret[one] == self.by_secret[other]
        among = np.argsort(confused, kind="stable")[: max(_SCREENED, 2 * count)]
        keys = np.sort((self.by_secret[:, among].T | parts << 16).astype(np.uint32, order="C"))
        made = np.count_nonzero(keys[:, 1:] != keys[:, :-1], axis=1)
        best = among[np.argsort(-made, kind="stable")[: count + len(choice)]]
        return [place for place in best.tolist() if place not in choice]

    def search(
        self, size: int, count: int, effort: int, tick: Callable[[float], None]
    ) -> list[_Choice]:
        """Extends the best shorter openings, then changes one guess at a time in the best."""
        singles = np.argsort(self.alone, kind="stable")
        best: list[_Choice] = [(place,) for place in singles.tolist()]
        if self.symmetric:
            best = self._ranked({choice: self.cost(choice) for choice in best})
        for length in range(1, size):
            found: dict[_Choice, int] = {}
            tried: set[_Choice] = set()
            # Longer openings have more hills to climb, and each step is cheaper.
            steps = effort * (_EXTENDED + _VARIED * length**3)
            for step in range(steps):
                # The best differ by one guess, so they would all lead to the same place.
                used = set().union(*tried)
                bases: Iterable[_Choice] = filter(used.isdisjoint, best)
                if step >= effort * _EXTENDED:
                    bases = (b for each in self._ranked(found) for b in combinations(each, length))
                base = next((base for base in bases if base not in tried), best[0])
                tried.add(base)
                for place in self.partners(base, count):
                    if (choice := tuple(sorted((*base, place)))) not in found:
                        found[choice] = self.cost(choice)
                tick((length - 1 + (step + 1) / steps) / (size - 1))
            best = self._ranked(found)
        finalists = best[: max(count, effort * _FINALISTS // (4 if size == 1 else 1))]
        return sorted(finalists, key=self.closer_cost)

    def _ranked(self, costs: dict[_Choice, int]) -> list[_Choice]:
        ranked = sorted(costs, key=costs.__getitem__)
        if not self.symmetric:
            return ranked
        # Openings of one cost are mostly mirror images.
        return list({costs[choice]: choice for choice in reversed(ranked)}.values())[::-1]
