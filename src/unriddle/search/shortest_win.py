"""Searches for the shortest way to beat the adversary, which gives each guess its worst clue.

The adversary's clue follows from the guesses alone. So a game against it is a puzzle for one
player, and its solution is a *line*: a list of guesses that ends with the win. A *state* is what
some guesses lead to: the secrets that the adversary still has, and the guesses that are still
legal.

`LineSearch.within` is a beam search, which keeps only the states with the fewest secrets after each
guess. It runs again with a wider beam until it finds a line, or until the beam has room for every
state. It is then a breadth-first search, and proves that there is no such line.

A counting bound prunes it. If no guess has more than 150 clues, then two guesses can win against
at most 150 secrets, and a state with more is dropped.

Secrets and guesses are indices into one array of codes, which has the preferred guesses first.
*Work* is counted in the time that a kernel takes to score one guess against one secret.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.scoring import Measure, split_costs, without_equivalent_guesses
from unriddle.model import Board, Clue, Codes, Listing, Move
from unriddle.model.adversary import least_helpful_clue
from unriddle.search.telling_apart import AlikePairs

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

# The work of one step in Python, and of each code that such a step handles in NumPy.
_STEP_WORK = 40_000
_CODE_WORK = 12
# A kernel spends as long on each guess as it does on this many more secrets.
_SECRETS_OF_OVERHEAD = 64
# Ranking the guesses of one state may take this share of the whole budget.
_SHARE_FOR_ONE_STATE = 0.25
# Where that is too little, guesses are first screened on at most this many secrets.
_SCREENING_SECRETS = 500
# However little work is left, a state compares this many guesses.
_MIN_GUESSES_COMPARED = 16
# A state that must be won in two guesses is cheap to settle, so the beam is this much wider there.
_WIDER_AT_THE_END = 16
# `AlikePairs` repays its making once a state has this many of those to settle, and its memory grows
# with the number of secrets.
_MIN_TRIES_FOR_PAIRS = 100
_MAX_SECRETS_FOR_PAIRS = 1500


class Undecided(Exception):
    """A search could neither find a line nor rule one out, with the work that it had."""


class Budget:
    """The work that some searches may do between them."""

    def __init__(self, work: float) -> None:
        self.total = self.left = int(work)

    def check(self) -> None:
        """Raise `Undecided` if the work is used up."""
        if self.left <= 0:
            raise Undecided


class _Ranking(NamedTuple):
    """The guesses that rule out some of a state's secrets, those that leave the fewest first."""

    guesses: Indices
    # How many secrets each leaves.
    sizes: NDArray[np.int64]
    # Whether every guess was considered, or else only a sample.
    complete: bool


@dataclass(eq=False)
class _State:
    """The secrets and guesses that are left after some moves, and what is known about them."""

    # The first board by which the search came here.
    board: Board
    secrets: Indices
    pool: Indices
    # Whether a symmetry may make some of its guesses equivalent.
    symmetric: bool
    ranking: _Ranking | None = None
    # The state after each guess that has been followed.
    children: "dict[int, _State]" = field(default_factory=dict)
    # How many guesses at the top of the ranking are known to start no win in three.
    refuted: int = 0


# The states at one depth, each with the guesses that lead to it.
_Beam = dict[_State, tuple[int, ...]]


class LineSearch:
    """Finds lines from one board, and remembers its states from one question to the next."""

    def __init__(
        self, board: Board, codes: Codes, secrets: Indices, pool: Indices, budget: Budget
    ) -> None:
        """Prepare a search among the guesses of `pool`, which must be legal on this board.

        Both `secrets` and `pool` are ascending indices into `codes`. The last guess of a line is
        the secret, whether or not that is in the pool.
        """
        self.budget = budget
        self._game, self._rule, self._codes = board.game, board.game.rule, codes
        # Reordering the positions would change how the adversary breaks ties between tiles.
        symmetric = board.game.family.symmetric and self._rule.style != "tiles"
        self._root = _State(board, secrets, pool, symmetric)
        self._max_work_for_one_state = int(budget.total * _SHARE_FOR_ONE_STATE)
        self._pool_is_fixed = board.game.mode == "normal" and not (
            board.game.probes or board.candidates_only
        )
        self._states: dict[bytes, _State] = {}
        # The sets of secrets that no guess tells apart. It is used only if the pool is fixed.
        self._inseparable: set[bytes] = set()
        self._last_pairs: tuple[_State, AlikePairs] | None = None
        # In commutative Nerdle, one guess wins for a whole class of secrets.
        self._classes = self._rule.class_numbers(codes)
        self._largest_class = 1
        if self._classes is not None:
            _, class_sizes = np.unique(self._classes[secrets], return_counts=True)
            self._largest_class = int(class_sizes.max())

    def greedy(self) -> list[str]:
        """Return the line that always leaves the fewest secrets, even if the work is used up."""
        state, guesses = self._root, []
        while not self._is_cornered(state.secrets):
            ranked = self._ranking(state).guesses
            # A secret rules out at least itself.
            guesses.append(int(ranked[0] if len(ranked) else state.secrets[0]))
            state = self._child(state, guesses[-1])
        return self._line(*guesses, state.secrets[0])

    def best_first_guesses(self, count: int) -> list[str]:
        """Return the guesses that leave the fewest secrets, best first."""
        return self._line(*self._ranking(self._root).guesses[:count])

    def within(self, length: int) -> list[str] | None:
        """Return a line of at most this many guesses, or None if it is proved that there is none.

        Raise `Undecided` if the budget settles neither.
        """
        root = self._root
        if self._is_cornered(root.secrets):
            return self._line(root.secrets[0])
        if length <= 1:
            return None
        if length == 2:
            ending = self._win_in_two(root.secrets, root.pool)
            return self._line(*ending) if ending else None
        width = 1
        while True:
            self.budget.check()
            found, had_room, complete = self._beam_search(length, width)
            if found:
                return self._line(*found)
            if had_room and complete:
                return None
            if had_room:
                raise Undecided
            width *= 2

    def _beam_search(self, length: int, width: int) -> tuple[tuple[int, ...], bool, bool]:
        """Look for a line of at most `length` guesses, which is at least 3, with one width of beam.

        Return the line, which is empty if none was found, whether the beam had room for every
        state, and whether every state considered all its guesses.
        """
        beam: _Beam = {self._root: ()}
        had_room = complete = True
        for guesses_after in range(length - 1, 1, -1):
            room = width * _WIDER_AT_THE_END if guesses_after == 2 else width
            counts, all_fit = self._share_out(beam, self._most_secrets(guesses_after), room)
            had_room &= all_fit
            complete &= all(self._ranking(state).complete for state in beam)
            if guesses_after == 2:
                for (state, path), count in zip(beam.items(), counts, strict=True):
                    if ending := self._win_in_three(state, count):
                        return (*path, *ending), had_room, complete
                break
            beam = self._next_beam(beam, counts)
            for state, path in beam.items():
                if self._is_cornered(state.secrets):
                    return (*path, int(state.secrets[0])), had_room, complete
            if not beam:
                break
        return (), had_room, complete

    def _share_out(self, beam: _Beam, most_secrets: int, room: int) -> tuple[list[int], bool]:
        """Choose the `room` guesses that leave the fewest secrets, over all of a beam's states.

        Return how many come from the top of each state's ranking, and whether there was room for
        all the guesses that leave at most `most_secrets`.
        """
        sizes = []
        for state in beam:
            self.budget.check()
            self.budget.left -= _STEP_WORK // 4
            ranked = self._ranking(state).sizes[: room + 1]
            sizes.append(ranked[ranked <= most_secrets])
        owners = np.repeat(np.arange(len(beam)), [len(of_state) for of_state in sizes])
        self.budget.left -= _CODE_WORK * len(owners)
        chosen = np.argsort(np.concatenate(sizes), kind="stable")[:room]
        return np.bincount(owners[chosen], minlength=len(beam)).tolist(), len(owners) <= room

    def _next_beam(self, beam: _Beam, counts: list[int]) -> _Beam:
        """Return the distinct states after this many of each state's best guesses."""
        following: _Beam = {}
        for (state, path), count in zip(beam.items(), counts, strict=True):
            for guess in self._ranking(state).guesses[:count].tolist():
                self.budget.check()
                following.setdefault(self._child(state, guess), (*path, guess))
        return dict(sorted(following.items(), key=lambda item: len(item[0].secrets)))

    def _most_secrets(self, guesses: int) -> int:
        """Return a bound on how many secrets a state can have, if this many guesses win it."""
        most = self._largest_class
        for _ in range(guesses - 1):
            # No clue leaves more than the adversary's does, and one more clue may be the win.
            most = min(len(self._root.secrets), self._most_clues * most + self._largest_class)
        return most

    @cached_property
    def _most_clues(self) -> int:
        """A bound on how many clues, apart from the win, any guess can earn in any state."""
        root = self._root
        ranking = self._ranking(root)
        if not ranking.complete or not len(ranking.guesses):
            return len(root.secrets)
        # This measure is the number of secrets less the number of clues.
        clues = len(root.secrets) - self._costs(ranking.guesses, root.secrets, "most-parts")
        return int((clues - np.isin(ranking.guesses, root.secrets)).max())

    # The end of a line.

    def _is_cornered(self, secrets: Indices) -> bool:
        """Return whether one guess wins for all these secrets."""
        if len(secrets) > self._largest_class:
            return False
        return self._classes is None or len(set(self._classes[secrets].tolist())) == 1

    def _win_in_three(self, state: _State, count: int) -> tuple[int, ...]:
        """Return a line of at most three guesses that starts with one of a state's `count` best.

        It is empty if there is none.
        """
        guesses = self._ranking(state).guesses[state.refuted : count].tolist()
        pairs = self._alike_pairs(state) if len(guesses) >= _MIN_TRIES_FOR_PAIRS else None
        for guess in guesses:
            self.budget.check()
            clue, left = self._answer(state.secrets, guess)
            secrets = state.secrets[left]
            if self._is_cornered(secrets):
                return guess, int(secrets[0])
            if secrets.tobytes() not in self._inseparable:
                pool = state.pool
                if pairs:
                    self.budget.left -= _STEP_WORK
                    pool = pool[pairs.guesses_left(left)]
                if ending := self._win_in_two(secrets, self._still_legal(pool, guess, clue)):
                    return guess, *ending
                if self._pool_is_fixed:
                    self._inseparable.add(secrets.tobytes())
            state.refuted += 1
        return ()

    def _alike_pairs(self, state: _State) -> AlikePairs | None:
        """Return the means to screen guesses for the states after this one, where that applies."""
        # Two secrets of one class need not be told apart.
        if self._classes is not None or len(state.secrets) > _MAX_SECRETS_FOR_PAIRS:
            return None
        if self._last_pairs is None or self._last_pairs[0] is not state:
            work = _CODE_WORK * self._scoring_work(len(state.pool), len(state.secrets))
            if work > self.budget.left:
                return None
            self.budget.left -= work
            pairs = AlikePairs(self._rule, self._codes[state.pool], self._codes[state.secrets])
            self._last_pairs = state, pairs
        return self._last_pairs[1]

    def _win_in_two(self, secrets: Indices, pool: Indices) -> tuple[int, ...]:
        """Return a guess that corners the adversary and then the win, or nothing if none does."""
        # A guess that fails on some of the secrets fails on them all, and most fail on a few.
        tested = 0
        while tested < len(secrets) and len(pool):
            tested = max(_SECRETS_OF_OVERHEAD, 4 * tested)
            if self._scoring_work(len(pool), min(tested, len(secrets))) > self.budget.total:
                raise Undecided
            pool = pool[self._costs(pool, secrets[:tested], "minimax") <= self._largest_class]
        if not len(pool):
            return ()
        secrets_first = np.argsort(~np.isin(pool, secrets), kind="stable")
        for guess in pool[secrets_first].tolist():
            _, left = self._answer(secrets, guess)
            if self._is_cornered(secrets[left]):
                return guess, int(secrets[left][0])
            self.budget.check()
        return ()

    # States, and their guesses.

    def _child(self, state: _State, guess: int) -> _State:
        """Return the state after a guess that does not win. Equal states are one object."""
        if guess not in state.children:
            clue, left = self._answer(state.secrets, guess)
            secrets, pool = state.secrets[left], self._still_legal(state.pool, guess, clue)
            key = secrets.tobytes()
            if not self._pool_is_fixed:
                key = b"%d %b%b" % (len(secrets), key, pool.tobytes())
            if key not in self._states:
                board = state.board.after(self._line(guess)[0], clue)
                self._states[key] = _State(board, secrets, pool, state.symmetric)
            state.children[guess] = self._states[key]
        return state.children[guess]

    def _answer(self, secrets: Indices, guess: int) -> tuple[Clue, Mask]:
        """Return the adversary's clue for a guess, and a mask of the secrets that it leaves."""
        self.budget.left -= _STEP_WORK + 4 * _CODE_WORK * len(secrets)
        return least_helpful_clue(self._game, self._codes[guess], self._take(secrets))

    def _still_legal(self, pool: Indices, guess: int, clue: Clue) -> Indices:
        """Return the guesses of a pool that the game's mode and options allow after a move."""
        if self._pool_is_fixed or not len(pool):
            return pool
        self.budget.left -= _STEP_WORK + 4 * _CODE_WORK * len(pool)
        game, codes = self._game, self._take(pool)
        fits = self._rule.score_many(self._codes[guess], codes) == self._rule.encode_clue(clue)
        if game.mode == "strict" or self._root.board.candidates_only:
            return pool.compress(fits)
        may_probe = self._is_probe[pool]
        if game.mode == "hard":
            may_probe &= self._rule.allowed_in_hard_mode(Move(self._line(guess)[0], clue), codes)
        return pool.compress(fits | may_probe)

    @cached_property
    def _is_probe(self) -> Mask:
        """For each code, whether the option `probes` allows it even when it cannot win."""
        game = self._game
        everyday = game.preferred_probes.to_listing() if game.preferred_probes else None
        if everyday is None or not game.probes:
            return np.ones(len(self._codes), np.bool_)
        return everyday.find(self._codes) >= 0

    def _ranking(self, state: _State) -> _Ranking:
        """Return a state's guesses by how many secrets they leave, working that out only once."""
        if state.ranking is None:
            distinct = self._without_equivalents(state)
            guesses = self._affordable(distinct, state.secrets)
            sizes = self._costs(guesses, state.secrets, "minimax")
            self.budget.left -= _STEP_WORK + 4 * _CODE_WORK * len(guesses)
            # Of guesses that leave equally many, one that could be the secret comes first.
            order = np.argsort(2 * sizes + ~np.isin(guesses, state.secrets), kind="stable")
            order = order[sizes[order] < len(state.secrets)]
            state.ranking = _Ranking(guesses[order], sizes[order], len(guesses) == len(distinct))
        return state.ranking

    def _without_equivalents(self, state: _State) -> Indices:
        """Return a state's pool, without the guesses that a symmetry makes equal to another."""
        game, pool = self._game, state.pool
        if not state.symmetric:
            return pool
        self.budget.left -= _STEP_WORK + self._scoring_work(len(pool), 0)
        # Such a game prefers no guess, so its codes are in the order of a listing.
        listing = Listing(game.alphabet, self._take(pool))
        distinct = without_equivalent_guesses(state.board, listing)
        # Further moves only break more symmetries, so the states after this one need not look.
        state.symmetric = len(distinct) < len(pool)
        return pool[listing.find(distinct.codes)]

    def _affordable(self, pool: Indices, secrets: Indices) -> Indices:
        """Return the whole pool if there is work enough to rank it, or else its likeliest part."""
        # Only `greedy` goes on when the work is used up, and it then hurries.
        work = self._max_work_for_one_state // (1 if self.budget.left > 0 else 16)
        if self._scoring_work(len(pool), len(secrets)) <= work:
            return pool
        count = max(_MIN_GUESSES_COMPARED, work // 2 // self._scoring_work(1, len(secrets)))
        if len(secrets) <= 2 * _SCREENING_SECRETS:
            return _spread_over(pool, count)
        screened_count = work // 2 // self._scoring_work(1, _SCREENING_SECRETS)
        screened = _spread_over(pool, max(count, screened_count))
        costs = self._costs(screened, _spread_over(secrets, _SCREENING_SECRETS), "expected-size")
        return np.sort(screened[np.argsort(costs, kind="stable")[:count]])

    # Scoring.

    def _costs(self, guesses: Indices, secrets: Indices, measure: Measure) -> NDArray[np.int64]:
        """Return how well each guess splits the secrets, and charge the work."""
        if not len(guesses):
            return np.zeros(0, np.int64)
        self.budget.left -= _STEP_WORK // 4 + self._scoring_work(len(guesses), len(secrets))
        return split_costs(self._rule, self._take(guesses), self._take(secrets), measure)

    def _scoring_work(self, guess_count: int, secret_count: int) -> int:
        """Return the work of scoring this many guesses against this many secrets."""
        if self._rule.scoring_cost > 1:  # A user's function takes far longer than any overhead.
            return guess_count * secret_count * self._rule.scoring_cost
        pairs = guess_count * (secret_count + _SECRETS_OF_OVERHEAD)
        return pairs * max(self._game.length, 5) // 5

    def _take(self, indices: Indices) -> Codes:
        return self._codes.take(indices, axis=0)

    def _line(self, *guesses: int | np.integer) -> list[str]:
        return [self._game.alphabet.decode(self._codes[guess]) for guess in guesses]


def _spread_over(indices: Indices, count: int) -> Indices:
    """Return at most `count` of the indices, evenly spaced."""
    if len(indices) <= count:
        return indices
    return indices[np.arange(count, dtype=np.int64) * len(indices) // count]
