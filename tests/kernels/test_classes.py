"""The kernels where one guess wins for a class of secrets, against plain versions."""

import math
import random
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import permutations

import plain
import pytest

import unriddle
from unriddle.evaluate import evaluate
from unriddle.evaluate.estimate import quick_estimates
from unriddle.kernels.exact import ALL, IMPOSSIBLE, NO_WORK_LIMIT, Engine, Problem, guess_limit_of
from unriddle.kernels.scoring import MEASURES, split_costs
from unriddle.model import Board, Move, Position
from unriddle.rules.reordered import Reordered, keys_of
from unriddle.search.parts import CandidateSample
from unriddle.spaces.listed import ListedSpace
from unriddle.strategies.optimal.proof import prove
from unriddle.strategies.solver import Solver
from unriddle.trees.growing import grow
from unriddle.util.errors import Impossible


class ByForm:
    """Classes of the codes that have the same form."""

    def __init__(self, forms, alphabet):
        self.forms, self.alphabet = forms, alphabet

    def members(self, code):
        return [other for other, form in self.forms.items() if form == self.forms[code]]

    def least_keys(self, secrets):
        firsts = [min(self.members(self.alphabet.decode(row))) for row in secrets]
        return keys_of(self.alphabet.encode_all(firsts, secrets.shape[1]))


def small_game(seed, most=12, limits=(0, 0, 1, 2, 2, 3, 3, 4)):
    """Random classes of anagrams, some of whose members are only guesses."""
    draw = random.Random(seed)
    stem, forms = "abcdefg"[: draw.choice([0, 2, 3, 7])], {}
    while len(forms) < most:
        orders = sorted(set(permutations(draw.choices("efghijkl"[: 3 + most // 8], k=3))))
        tail = "".join(draw.choices("ab", k=most // 40))
        for order in draw.sample(orders, draw.randint(1, len(orders))):
            forms[stem[: 10 - 3 - len(tail)] + "".join(order) + tail] = (
                orders[0],
                tail,
                draw.random() < 0.25,
            )
    game = unriddle.define_game(
        "small",
        symbols="abcdefghijkl",
        secrets=draw.sample(sorted(forms), draw.randint(most // 2, most)),
        guesses=list(forms),
        mode=draw.choice(["normal", "hard", "strict"]),
        max_guesses=draw.choice(limits),
    )
    rule = Reordered(game.guesses.to_listing(), ByForm(forms, game.alphabet), game.wording)
    # Advice is kept by fingerprint, which does not tell these classes apart.
    rule.cache_token = str(seed)
    return replace(game, rule=rule)


def parts_of(game, guess, secrets):
    """All but the win."""
    parts = defaultdict(list)
    for secret in secrets:
        parts[game.clue_for(guess, secret)].append(secret)
    return {Move(guess, clue): tuple(part) for clue, part in parts.items() if not game.is_win(clue)}


def tolls(game):
    """For each opener, without pruning: the fewest games lost, and then the least total."""
    split = cache(lambda guess, secrets: parts_of(game, guess, secrets))
    allows = cache(lambda move, guess: not game.objection(guess, [move]))

    def toll(secrets, pool, left, guess):
        below = [
            least(part, tuple(other for other in pool if allows(move, other)), left - 1)
            for move, part in split(guess, secrets).items()
        ]
        return tuple(map(sum, zip((0, len(secrets)), *below, strict=True)))

    @cache
    def least(secrets, pool, left):
        useful = (g for g in pool if secrets not in split(g, secrets).values())
        return min(toll(secrets, pool, left, g) for g in useful) if left else (len(secrets),) * 2

    start = tuple(game.secrets), tuple(game.guesses), game.max_guesses or math.inf
    return [toll(*start, guess) for guess in game.guesses]


def replayed(tree):
    """The guesses for each secret, having checked that a player could follow the tree."""
    game, book, turns = tree.board.game, tree.playbook(), []
    for secret in tree.secrets:
        position = tree.board
        while not position.won:
            guess = game.legal_guess(book[position.moves], position.moves)
            position = position.after(guess, game.clue_for(guess, secret))
        turns.append(len(position.moves))
    assert turns == tree.turns.tolist()
    return turns


@pytest.mark.parametrize("seed", range(150))
def test_the_search_agrees_with_unpruned_search(seed):
    game, draw = small_game(seed), random.Random(seed)
    position, true = Board(game), tolls(game)
    costs = [IMPOSSIBLE if lost else total for lost, total in true]
    engine = Engine(*Problem.from_board(position).arrays(), 10**6)
    assert all(bound <= costs[guess] for guess, bound in engine.openers()[0].items())
    for guess, cost in enumerate(costs):
        cutoff = min(cost + draw.randint(-3, 3), IMPOSSIBLE)
        for terms in ({"width": 1}, {"deep": False}, {}):
            [found] = engine.play([guess], guess_limit_of(position), cutoff, **terms)
            assert found.lower <= cost <= found.upper
        assert found.lower >= cutoff or found.lower == found.upper
    if game.max_guesses:
        rescued = engine.rescue(list(range(len(true))), game.max_guesses, True, ALL, NO_WORK_LIMIT)
        assert [toll[1:3] for toll in rescued] == true
    (lost, total), size = min(true), game.secrets.count().size
    assert evaluate(Position.of(position)).best[:2] == pytest.approx(
        (total / size, 1 - lost / size)
    )
    if lost:
        with pytest.raises(Impossible):
            prove(position, threads=1)
    else:
        tree = prove(position, threads=1)
        assert (sum(replayed(tree)), tree.lower_bound, tree.proof) == (total, total, "optimal")


@pytest.mark.parametrize("seed", range(30))
def test_the_last_two_guesses_are_foreseen_exactly(seed):
    game = small_game(seed, limits=(1, 2))
    game, size = replace(game, mode="strict"), game.secrets.count().size
    true = dict(zip(game.guesses, tolls(game), strict=True))
    for guess, (lost, total) in true.items():
        found = quick_estimates(CandidateSample.at(Board(game)), [guess])[guess]
        assert found == pytest.approx((total / size, 1 - lost / size, True))
    assert true[Solver().next_guess(Position.start(game))] == min(true.values())


@pytest.mark.parametrize(("seed", "most"), [(s, most) for s in range(4) for most in (40, 199)])
def test_each_vector_loop_gives_the_plain_bound(seed, most):
    game = small_game(seed, most)
    check_bounds(Board(game), seed)


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.parametrize(("length", "size"), [(5, 100), (7, 400)])
def test_equations_get_the_plain_bound(length, size, mode):
    game = unriddle.game("nerdle", length=length, commutative=True, mode=mode)
    secrets = ListedSpace.of(game.alphabet, length, [s for s in game.secrets if "+" in s][:size])
    check_bounds(Board(replace(game, secrets=secrets, probes="all")), size)


def check_bounds(position, seed):
    game, problem = position.game, Problem.from_board(position)
    engine, secrets = Engine(*problem.arrays(), 0), list(problem.secrets)
    bounds = engine.openers()[0]
    for number in random.Random(seed).sample(sorted(bounds), 8):
        bound = len(secrets)
        for part in parts_of(game, problem.guesses[number], secrets).values():
            bound += 2 * len(part) - max(
                Counter(game.rule.secrets_won_by(s)[0] for s in part).values()
            )
        assert bounds[number] == bound
    # A short list lets the loops give up early, which must not cost it the best guess.
    best, rest = engine.openers(3)
    assert min(rest, *best.values()) == min(bounds.values())


def sizes_of(game, guess, secrets):
    sizes = [len(part) for part in parts_of(game, guess, secrets).values()]
    return sizes + [1] * (len(secrets) - sum(sizes))


@pytest.mark.parametrize("seed", range(6))
def test_clues_and_costs_match_their_definitions(seed):
    game = small_game(seed, 70)
    guesses, secrets = game.guesses.to_listing(), game.secrets.to_listing()
    for guess, row in zip(guesses, guesses.codes, strict=True):
        clues = [game.rule.encode_clue(game.clue_for(guess, secret)) for secret in secrets]
        assert game.rule.score_many(row, secrets.codes).tolist() == clues
    splits = [sizes_of(game, guess, list(secrets)) for guess in guesses]
    for measure in "minimax", "expected-size":
        costs = split_costs(game.rule, guesses.codes, secrets.codes, measure)
        assert costs.tolist() == list(map(plain.COSTS[measure], splits))


@pytest.mark.parametrize("seed", range(30))
def test_trees_match_the_plain_strategies(seed):
    game, measure = small_game(seed, 30), MEASURES[1 + seed % 4]
    tree = grow(Board(game), Solver(measure, threads=1))
    replayed(tree)
    for moves, guess in tree.playbook().items():
        secrets = [secret for secret in game.secrets if game.fits(secret, moves)]
        legal = [other for other in game.guesses if not game.objection(other, moves)]
        costs = {g: plain.COSTS[measure](sizes_of(game, g, secrets)) for g in legal}
        assert guess == min(legal, key=lambda other: (costs[other], other not in secrets))
