"""The quick estimate: what a guess comes to, judged only by the sizes and weights of its parts.

docs/methods.md gives the formula.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Codes, Forecast, Game, Weights
from unriddle.search.parts import Evidence, grouped

Reals = NDArray[np.float64]


class Parts(NamedTuple):
    """The parts of several guesses, with one item in each array for each part."""

    # The index of its guess, and its clue's number.
    guess: NDArray[np.intp]
    clue: NDArray[np.uint64]
    won: NDArray[np.bool_]
    # Its share of the weight, and the share of that which one guess can win.
    chance: Reals
    likeliest: Reals
    # The guesses that it would take to try every secret, and the entropy of the secrets in bits.
    size: Reals
    entropy: Reals
    # Whether the sizes are scaled up from a sample.
    sampled: bool

    @classmethod
    def of(cls, evidence: Evidence, guesses: Codes) -> "Parts":
        """Split the candidates, or a sample of them, by each guess."""
        scale = 1.0
        if evidence.sampled:
            scale = max(1, evidence.board.candidates.count().size / len(evidence.codes))
        parts = cls.among(evidence.board.game, evidence.codes, evidence.weights, guesses)
        if not evidence.sampled:
            return parts
        scales = np.maximum(1, scale * parts._discounts())
        return parts._replace(
            likeliest=parts.likeliest / scales,
            size=parts.size * scales,
            entropy=parts.entropy + np.log2(scales),
            sampled=True,
        )

    @classmethod
    def among(cls, game: Game, secrets: Codes, weights: Weights | None, guesses: Codes) -> "Parts":
        """Split these secrets by each guess."""
        rule, classes = game.rule, game.rule.classes(secrets)
        heaviness = None
        if weights is not None:
            # In ascending order, the last weight that is written to a part is its heaviest.
            order = weights.argsort()
            secrets, heaviness = secrets.take(order, axis=0), weights.take(order).astype(float)
        surprise = None if heaviness is None else heaviness * np.log2(heaviness)
        columns: list[tuple[NDArray[Any], ...]] = []
        for index, guess in enumerate(guesses):
            numbers, part, sizes = grouped(rule.numbers(guess, secrets))
            if classes is not None:
                part, heaviness = _merged_by_class(part, classes)
                surprise, sizes = heaviness * np.log2(heaviness), np.bincount(part)
            mass: NDArray[Any] = sizes
            heaviest: NDArray[Any] = np.ones(len(sizes))
            weighted_logs: NDArray[Any] = np.zeros(len(sizes))
            if heaviness is not None:
                mass, weighted_logs = np.bincount(part, heaviness), np.bincount(part, surprise)
                heaviest[part] = heaviness
            columns.append(
                (np.full(len(sizes), index), numbers, mass, heaviest, sizes, weighted_logs)
            )
        joined: list[NDArray[Any]] = [np.concatenate(each) for each in zip(*columns, strict=True)]
        owner, clue, mass, heaviest, size, logs = joined
        whole = len(secrets) if weights is None else weights.sum(dtype=float)
        won = clue == rule.number(rule.win)
        entropy = np.log2(mass) - logs / mass
        return cls(owner, clue, won, mass / whole, heaviest / mass, size, entropy, sampled=False)

    def _discounts(self) -> Reals:
        """Return how much smaller each part probably is than its share of a sample.

        Where most parts go unseen, one that is seen was lucky. This is the Good-Turing estimate
        for those seen once, and the same amount is taken off the others.
        """
        once, twice = (np.bincount(self.guess, self.size == times) for times in (1, 2))
        worth_of_one = np.minimum(1, (2 * twice + 1) / (once + 1))
        return np.asarray(1 - (1 - worth_of_one[self.guess]) / self.size)

    def summed(self, values: Reals) -> Reals:
        """Return, for each guess, the mean of a value over its parts."""
        return np.asarray(np.bincount(self.guess, self.chance * values), float)


def _merged_by_class(
    part: NDArray[np.intp], classes: NDArray[np.uint32]
) -> tuple[NDArray[np.intp], Reals]:
    """Treat equal secrets in one part as one heavier secret, and sort those by weight."""
    pairs, copies = np.unique(part.astype(np.int64) << 32 | classes, return_counts=True)
    order = copies.argsort()
    return (pairs[order] >> 32).astype(np.intp), copies[order].astype(float)


class Pace(NamedTuple):
    """How quickly play should go from a position, as shown by a good guess there."""

    # The entropy of that guess's clue, and that which it leaves among the secrets.
    bits: float
    unsettled: float
    # Whether the mode or the options limit later guesses to those that fit, or nearly so.
    restricted: bool
    # The most bits that the game's clues give, guess after guess.
    ceiling: float = math.inf

    @classmethod
    def of(cls, game: Game, parts: Parts) -> "Pace":
        """Return the pace of the guess whose clue tells the most."""
        bits = parts.summed(-np.log2(parts.chance))
        best = int(bits.round(9).argmax())
        restricted = game.mode != "normal" or game.probes == "none"
        unsettled = float(parts.summed(parts.entropy)[best])
        ceiling = game.sustained_bits if parts.sampled else math.inf
        return cls(float(bits[best]), unsettled, restricted, ceiling)


class Curve(NamedTuple):
    """The constants of the formula. scripts/fit_estimate.py fits them to searched positions."""

    # The bits that two guesses settle outright.
    free_bits: float
    # What each further guess settles, as a multiple of a good guess's bits.
    per_bit: float
    # Where a good guess leaves little unsettled, its bits understate what a guess can do.
    hidden: float
    hidden_decay: float
    # The share of its bits that a restricted guess loses.
    restriction: float
    # How much the rare secrets of a weighted list count, beyond their weight.
    tail: float
    # How gradually a part comes to need another guess.
    spread: float
    # The bits that each guess is sure to give, and how sharply care sets in when they fall short.
    sure_bits: float
    care: float
    # A game is as likely lost as won if it should overrun by this, and games vary by this much.
    even_odds: float
    variation: float


CURVE = Curve(1.856, 1.298, 8.411, 7.484, 0.074, 0.393, 0.083, 1.685, 1.376, 0.57, 0.563)


def after_the_guess(
    parts: Parts, pace: Pace, left: int | None, curve: Curve = CURVE
) -> tuple[Reals, Reals]:
    """Return, for each part, the further guesses that it needs and the chance that it is lost.

    `left` is the number of guesses that may follow, or None if there is no limit.
    """
    missed = np.where(parts.won, 0, 1 - parts.likeliest)
    further = np.where(parts.won, 0, 1 + missed)
    if left == 0:
        return (~parts.won).astype(float), (~parts.won).astype(float)
    if left == 1:
        return further, missed

    bits = _bits_per_guess(pace, curve)
    beyond_two = (_doubt_after_a_miss(parts, curve) - curve.free_bits) / bits
    spread = curve.spread * np.sqrt(1 + np.maximum(beyond_two, 0))

    def overrun(allowed: int) -> Reals:
        """Return the guesses needed beyond the first `allowed`, by a softplus."""
        needed = spread * np.logaddexp(0, (beyond_two + 2 - allowed) / spread)
        # Trying each secret in turn always works.
        return np.asarray(missed * np.minimum(needed, np.maximum(parts.size - allowed, 0)))

    if left is None:
        return further + overrun(2), np.zeros(len(further))
    variation = curve.variation * np.sqrt(np.maximum(beyond_two, 0.01))
    lateness = (beyond_two + 2 - left - curve.even_odds) / variation
    lost = missed * (parts.size > left) * _sigmoid(2 * lateness)
    # Where the limit is tight, the best play gives up its bet on the likeliest secret, and probes.
    pressure = curve.care * (np.log2(parts.size) - curve.sure_bits * (left - 1))
    probing = (parts.size > left) * ~parts.won * _sigmoid(pressure)
    further += overrun(2) - overrun(left + 1) + probing * parts.likeliest
    # No game takes more than the guesses that are left, and one more if it is lost.
    return np.minimum(further, left + lost), lost


def _sigmoid(values: Reals) -> Reals:
    return np.asarray((1 + np.tanh(values / 2)) / 2)


def _bits_per_guess(pace: Pace, curve: Curve) -> float:
    bits = max(pace.bits, 0.01)
    multiple = curve.per_bit + curve.hidden * math.exp(-curve.hidden_decay * pace.unsettled / bits)
    return min(bits * multiple, pace.ceiling) * (1 - curve.restriction * pace.restricted)


def _doubt_after_a_miss(parts: Parts, curve: Curve) -> Reals:
    """Return the bits of doubt in each part, once its likeliest secret is ruled out."""
    hit, missed = parts.likeliest, np.maximum(1 - parts.likeliest, 1e-9)
    entropy = (parts.entropy + hit * np.log2(hit)) / missed + np.log2(missed)
    most = np.log2(np.maximum(parts.size - 1, 1))
    entropy = np.clip(entropy, 0, most)
    return np.asarray(entropy + curve.tail * (most - entropy))


def forecasts_from(
    parts: Parts, further: Reals, lost: Reals, guesses_left: int | None
) -> list[Forecast]:
    """Return each guess's figures, given those of its parts."""
    expected, chances = 1 + parts.summed(further), 1 - parts.summed(lost)
    # Parts of one or two secrets need no search, and nor does any part at the last guess.
    doubtful = parts.summed(((parts.size > 2) & ~parts.won).astype(float)) > 0
    forecasts = []
    for guesses, chance, in_doubt in zip(
        expected.tolist(), chances.tolist(), doubtful, strict=True
    ):
        exact = not parts.sampled and (guesses_left in (1, 2) or not in_doubt)
        if guesses_left == 0:
            chance = 0
        elif not exact and guesses_left not in (1, 2):
            chance = round(chance, 3)  # Further digits would be noise.
        if parts.sampled:
            guesses = round(guesses, 2)
        forecasts.append(Forecast.of(guesses, max(0, chance), exact))
    return forecasts


def following(guesses_left: int | None) -> int | None:
    """Return the guesses that may follow the next. Past the limit, play goes on without one."""
    return guesses_left - 1 if guesses_left else None


def estimates(evidence: Evidence, guesses: Sequence[str]) -> dict[str, Forecast]:
    """Return the quick estimate for each of some promising guesses."""
    board, game = evidence.board, evidence.board.game
    parts = Parts.of(evidence, game.alphabet.encode_all(guesses, game.length))
    figures = after_the_guess(parts, Pace.of(game, parts), following(board.guesses_left))
    return dict(zip(guesses, forecasts_from(parts, *figures, board.guesses_left), strict=True))
