"""Looking ahead: the exact search, kept to the few best guesses at each turn, within a budget."""

from collections.abc import Sequence
from functools import cached_property

from unriddle.kernels.exact import ALL, ENDLESS, IMPOSSIBLE, NO_LIMIT, Engine, Problem, limit_of
from unriddle.model import Forecast, Position, Shortlist, Weights
from unriddle.search.parts import Evidence
from unriddle.search.probes import favour

# Each round tries this many guesses now, and this many at each later turn. The last is exact.
_ROUNDS = ((10, 1), (24, 3), (48, 8), (96, 24), (ALL, ALL))
# For each unit of effort. The opening gets more work, since every game passes through it.
_WORK = 30_000_000
_WEIGHTED_WORK = 18_000_000  # With weights, each unit takes longer.
_OPENING_WORK = 220_000_000
_CLUES = 40_000_000
# Beyond this, what the weighted work can see plays no better than entropy does.
_WEIGHTED_CLUES = 4_000_000
_MAX_TABLE_BYTES = 1_500_000_000
_MEMO_BYTES = 256_000_000
# Further rows of a table get estimates.
MOST_FORECASTS = 50


def can_look_ahead(position: Position, *, effort: int = 1, judging: bool = False) -> bool:
    """Whether it stays within its budget and, unless `judging`, plays better than one step."""
    prefers_search = position.game.family.prefers_search
    problem = None if prefers_search and prefers_search(position) else Problem.at(position)
    if problem is None or problem.table_bytes > _MAX_TABLE_BYTES:
        return False
    hurried = problem.secrets.weights is not None and not (judging or _is_opening(position))
    most = effort * (_WEIGHTED_CLUES if hurried else _CLUES)
    return 0 < problem.clues * problem.rule.cost <= most


def look_ahead(position: Position, top: int = 1, *, effort: int = 1) -> Shortlist:
    """The best guesses found, best first. The same position always gives the same list."""
    search, budget = Widening(position), effort * _budget(position)
    settled = search.choose(budget, rivals=_ROUNDS[0][0])
    best = search.ranked()[:1]
    if top > 1:
        count = min(top, MOST_FORECASTS)
        listed = search.lowers if len(search.lowers) >= count else search.openers(count)[0]
        rest = list(dict.fromkeys([*search.ranked(), *listed]))[1:count]
        # The runners-up get what the choice left over, and a little more.
        spare = budget - search.engine.work + budget // (2 if _is_opening(position) else 6)
        search.judge([*best, *rest], min(spare, budget // 2))
        best += sorted(rest, key=search.tolls.__getitem__)
    guesses = [search.problem.guesses[guess] for guess in best]
    return Shortlist(guesses, forecasts=list(map(search.forecast, best)), settled=settled)


def forecasts(position: Position, guesses: Sequence[str]) -> list[Forecast]:
    """For guesses that need not be in the pool. They share one budget."""
    found: dict[str, Forecast] = {}
    # A stranger joins the pool of its own search only.
    groups = {guess: [guess] for guess in guesses if guess not in position.pool}
    pooled = [guess for guess in guesses if guess not in groups]
    for opener, group in [*groups.items(), *[(None, pooled)] * bool(pooled)]:
        search = Widening(position, opener)
        numbers = list(map(search.problem.number, group))
        search.judge(numbers, _budget(position) * len(group) // len(guesses))
        found |= dict(zip(group, map(search.forecast, numbers), strict=True))
    return [found[guess] for guess in guesses]


def forecast_by_parts(position: Position, guess: str) -> Forecast:
    """For a position that is too large to search whole, although most of its parts are not."""
    evidence, expected, lost, exact = Evidence.at(position), 1.0, 0.0, True
    pace = evidence.pace(guess)
    for clue, size, chance in evidence.split(guess).parts:
        after = position.after(guess, clue)
        if after.won:
            continue
        if size > 2 and can_look_ahead(after, judging=True):
            search = Widening(after)
            exact &= search.choose(int(chance * _OPENING_WORK))
            part = search.forecast(search.ranked()[0])
        else:
            within = Evidence.at(after)
            part = within.estimate(within.best_bets(1)[0], pace)
            exact &= size <= 2
        expected += chance * part.expected_guesses
        lost += chance * (1 - part.win_chance)
    # So small a budget misses some ways to save the rarest words: further digits would be noise.
    return Forecast(round(expected, 10), round(1 - lost, 10 if exact else 3), exact)


def _budget(position: Position) -> int:
    candidates = position.candidates.listed()
    weighted = candidates is not None and candidates.weights is not None
    return _OPENING_WORK if _is_opening(position) else _WEIGHTED_WORK if weighted else _WORK


def _is_opening(position: Position) -> bool:
    """A search by letters has no moves either, but only one game passes through it."""
    return not position.moves and position.game.spare is None


class Widening:
    """Ever wider searches, until one is a proof or the budget is spent."""

    def __init__(self, position: Position, opener: str | None = None) -> None:
        problem = Problem.at(position, opener)
        assert problem is not None
        self.position, self.problem = position, problem
        self.engine = Engine(*problem.arrays(), _MEMO_BYTES)
        self.left = limit_of(position) or NO_LIMIT
        # For each guess, by the best strategy found: the weight that is not won within the limit,
        # and the guesses summed by weight.
        self.tolls: dict[int, tuple[int, int]] = {}
        self.proved: set[int] = set()
        # Bounds on the total of any strategy that loses no game.
        self.lowers: dict[int, int] = {}

    def openers(self, count: int) -> tuple[dict[int, int], int]:
        return self.engine.openers(count, self._favour)

    def ranked(self) -> list[int]:
        return sorted(self.tolls, key=self.tolls.__getitem__)

    def forecast(self, guess: int) -> Forecast:
        weight, (lost, total) = self.problem.secrets.weight, self.tolls[guess]
        chance = 0.0 if self.position.guesses_left == 0 else 1 - lost / weight
        return Forecast(total / weight, chance, guess in self.proved)

    def choose(self, budget: int, rivals: int = 1) -> bool:
        """Whether it proves its best guess to be the best. `rivals` may overrun the budget."""
        limit = self.engine.work + budget
        listed = rest = 0
        for count, width in _ROUNDS:
            if count > listed:
                # Listing is dear in a large position, so there one list serves several rounds.
                listed = count if self.problem.clues < 100_000 else max(count, _ROUNDS[-2][0])
                openers, rest = self.openers(listed)
                self.lowers |= {g: max(low, self.lowers.get(g, 0)) for g, low in openers.items()}
            guesses = list(openers)[:count]
            if width == 1:
                # Each is valued in full, so that there are runners-up to show.
                self._value(guesses[:rivals], width, ENDLESS)
                self._value(guesses[rivals:], width, limit)
            if self._best_in_time() == IMPOSSIBLE and self._save_most(guesses, width, limit):
                return True
            if self._best_in_time() < IMPOSSIBLE:
                self._save_all(guesses if width > 1 else [], width, limit)
                if min(rest, *self.lowers.values()) >= self._best_in_time():
                    self.proved.add(self.ranked()[0])
                    return True
            if self.engine.work > limit:
                break
        return False

    def judge(self, guesses: list[int], budget: int) -> None:
        """Values each guess in full. The first, narrowest look may overrun the budget."""
        limit = self.engine.work + max(0, budget)
        self._value([guess for guess in guesses if guess not in self.tolls], 1, ENDLESS)
        for _, width in _ROUNDS[1:]:
            self._value([guess for guess in guesses if guess not in self.proved], width, limit)

    def _save_all(self, guesses: list[int], width: int, limit: int) -> None:
        """Among strategies that lose no game, where bounds on the total rule out most guesses."""
        best = self._best_in_time()
        hopeful = [guess for guess in guesses if self.lowers[guess] < best]
        found = self.engine.play(hopeful, self.left, best, width=width, work_limit=limit)
        for guess, lower, upper in found:
            self.lowers[guess] = max(self.lowers[guess], lower)
            self._note(guess, 0, upper, self.lowers[guess] >= upper)

    def _save_most(self, guesses: list[int], width: int, limit: int) -> bool:
        """Whether it is proved that no guess loses less."""
        if width == 1:
            # That search is the better at finding a way past traps, but there may be none.
            self._save_all(self.ranked(), width, (self.engine.work + limit) // 2)
            return False
        guesses = list(dict.fromkeys([*self.ranked()[:1], *guesses]))
        for toll in self.engine.rescue(guesses, self.left, False, width, limit):
            self._note(*toll)
        return width == ALL and self.engine.work <= limit

    def _best_in_time(self) -> int:
        """The least total of a strategy that loses no game."""
        lost, total = min(self.tolls.values())
        return IMPOSSIBLE if lost else total

    def _value(self, guesses: list[int], width: int, limit: int) -> None:
        if self.left != NO_LIMIT:
            for toll in self.engine.rescue(guesses, self.left, True, width, limit):
                self._note(*toll)
            return
        found = self.engine.play(
            guesses, NO_LIMIT, margin=IMPOSSIBLE, width=width, work_limit=limit
        )
        for guess, lower, upper in found:
            self._note(guess, 0, upper, lower >= upper)

    def _note(self, guess: int, lost: int, total: int, proved: bool) -> None:
        if total < IMPOSSIBLE:
            self.tolls[guess] = min((lost, total), self.tolls.get(guess, (lost, total)))
            if proved:
                self.proved.add(guess)
                self.lowers[guess] = IMPOSSIBLE if lost else total

    @cached_property
    def _favour(self) -> Weights | None:
        return favour(self.position, self.problem.guesses)
