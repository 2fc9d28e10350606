"""The quick estimate: a formula for how many guesses a game will take, with no search.

A guess splits the candidates (the secrets that still fit) into *parts*, one for each clue that it
can earn. The formula values each part from the number and weights of its secrets, and a guess's
figures are the mean over its parts.

Take a part of two equally likely secrets. The next guess wins half the time, and otherwise the one
after does, so it needs 1.5 further guesses. In general, if the likeliest secret has the share q:

    further guesses = 1 + (1 - q) * (1 + softplus((doubt - free bits) / bits per guess))

The *doubt* is roughly the entropy of the other secrets. The *bits per guess* come from the `Pace`
of a good guess in the present position. A softplus is a smooth max(0, x). The constants are in
`Curve`, and docs/methods.md says more.

A secret's *weight* is how likely it is, relative to the others. A guess's *figures* are a
`Forecast`: the guesses expected to finish, and the chance of winning within the guess limit.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Codes, Forecast, Game, Weights
from unriddle.search.parts import CandidateSample, group_by_clue

Floats = NDArray[np.float64]


class Parts(NamedTuple):
    """The parts of several guesses. Each array has one item for each part of each guess."""

    # The index of the guess that the part belongs to.
    guess: NDArray[np.intp]
    # The number of its clue, and whether that is the winning clue.
    clue: NDArray[np.uint64]
    won: NDArray[np.bool_]
    # Its share of all the weight, which is the chance of its clue.
    chance: Floats
    # The share of its own weight that the next guess can win.
    hit_chance: Floats
    # The number of its secrets. Those that one guess wins together count as one.
    size: Floats
    # The entropy of its secrets, in bits.
    entropy: Floats
    # Whether the sizes are scaled up from a sample.
    sampled: bool

    @classmethod
    def of(cls, candidates: CandidateSample, guesses: Codes) -> "Parts":
        """Split a board's candidates by each guess. The parts of a sample are scaled up."""
        board = candidates.board
        parts = cls.among(board.game, candidates.codes, candidates.weights, guesses)
        if not candidates.sampled:
            return parts
        scale = max(1, board.candidates.count().size / len(candidates.codes))
        scales = np.maximum(1, scale * parts._good_turing_discounts())
        return parts._replace(
            hit_chance=parts.hit_chance / scales,
            size=parts.size * scales,
            entropy=parts.entropy + np.log2(scales),
            sampled=True,
        )

    @classmethod
    def among(cls, game: Game, secrets: Codes, weights: Weights | None, guesses: Codes) -> "Parts":
        """Split exactly these secrets by each guess. Without weights, they are equally likely."""
        # `classes` is None unless one guess can win for several secrets. See `_merged_by_class`.
        rule, classes = game.rule, game.rule.class_numbers(secrets)
        # For each secret: its weight w, and w * log2(w), from which entropies follow.
        secret_weights = secret_logs = None
        if weights is not None:
            secret_weights = weights.astype(float)
            secret_logs = secret_weights * np.log2(secret_weights)

        arrays_by_guess: list[tuple[NDArray[Any], ...]] = []
        for index, guess in enumerate(guesses):
            clues, part_of_secret, sizes = group_by_clue(rule.score_many(guess, secrets))
            if classes is not None:
                part_of_secret, secret_weights = _merged_by_class(part_of_secret, classes)
                secret_logs = secret_weights * np.log2(secret_weights)
                sizes = np.bincount(part_of_secret)
            part_weights: NDArray[Any] = sizes
            heaviest: NDArray[Any] = np.ones(len(sizes))
            log_sums: NDArray[Any] = np.zeros(len(sizes))
            if secret_weights is not None:
                part_weights = np.bincount(part_of_secret, secret_weights)
                log_sums = np.bincount(part_of_secret, secret_logs)
                np.maximum.at(heaviest, part_of_secret, secret_weights)
            guess_indices = np.full(len(sizes), index)
            arrays_by_guess.append((guess_indices, clues, part_weights, heaviest, sizes, log_sums))

        joined: list[NDArray[Any]] = [
            np.concatenate(arrays) for arrays in zip(*arrays_by_guess, strict=True)
        ]
        guess_indices, clues, part_weights, heaviest, all_sizes, log_sums = joined
        total_weight = len(secrets) if weights is None else weights.sum(dtype=float)
        return cls(
            guess=guess_indices,
            clue=clues,
            won=clues == rule.encode_clue(rule.win),
            chance=part_weights / total_weight,
            hit_chance=heaviest / part_weights,
            size=all_sizes,
            entropy=np.log2(part_weights) - log_sums / part_weights,
            sampled=False,
        )

    @property
    def needs_search(self) -> NDArray[np.bool_]:
        """For each part: whether the best play in it is unclear. It is clear up to two secrets."""
        return (self.size > 2) & ~self.won

    def mean_by_guess(self, values: Floats) -> Floats:
        """Return, for each guess, the mean of a value over its parts, weighted by their chances."""
        return np.asarray(np.bincount(self.guess, self.chance * values), float)

    def _good_turing_discounts(self) -> Floats:
        """Return the factor by which each part is probably smaller than its share of a sample.

        Where most parts go unseen, one that is seen was lucky. The Good-Turing estimate gives the
        true count of a part that was seen once, and the same amount is taken off the others.
        """
        seen_once = np.bincount(self.guess, self.size == 1)
        seen_twice = np.bincount(self.guess, self.size == 2)
        # That estimate is 2 * seen_twice / seen_once. The added ones keep it positive and finite.
        worth_of_one = np.minimum(1, (2 * seen_twice + 1) / (seen_once + 1))
        return np.asarray(1 - (1 - worth_of_one[self.guess]) / self.size)


def _merged_by_class(
    part_of_secret: NDArray[np.intp], classes: NDArray[np.uint32]
) -> tuple[NDArray[np.intp], Floats]:
    """Merge the secrets of one part and class, and return the part and weight of each result.

    A *class* is a set of secrets that one guess wins, such as 1+2=3 and 2+1=3 in commutative
    Nerdle. They act as one heavier secret.
    """
    part_and_class = part_of_secret.astype(np.int64) << 32 | classes
    distinct, counts = np.unique(part_and_class, return_counts=True)
    return (distinct >> 32).astype(np.intp), counts.astype(float)


class Pace(NamedTuple):
    """How quickly play should narrow the secrets from a position, as a good guess there shows."""

    # The entropy of that guess's clue, and the entropy that it leaves among the secrets.
    bits: float
    bits_left: float
    # Whether the mode or the options limit later guesses to those that fit, or nearly so.
    restricted: bool
    # The most bits that the game's clues can keep giving, guess after guess.
    max_bits: float = math.inf

    @classmethod
    def of(cls, game: Game, parts: Parts) -> "Pace":
        """Return the pace of the guess whose clue tells the most."""
        bits = parts.mean_by_guess(-np.log2(parts.chance))
        best = int(bits.round(9).argmax())  # Rounding keeps floating-point noise out of ties.
        return cls(
            bits=float(bits[best]),
            bits_left=float(parts.mean_by_guess(parts.entropy)[best]),
            restricted=game.mode != "normal" or game.probes == "none",
            max_bits=game.sustained_bits if parts.sampled else math.inf,
        )


class Curve(NamedTuple):
    """The constants of the formula. scripts/fit_estimate.py fits them to searched positions."""

    # The bits of doubt that two guesses settle outright.
    free_bits: float
    # What each further guess settles, as a multiple of a good guess's bits.
    pace_multiple: float
    # Where a good guess leaves little doubt, its bits understate what a guess can do. The multiple
    # then gets a bonus, which decays exponentially with the doubt that is left.
    pace_bonus: float
    pace_bonus_decay: float
    # The share of its bits that a guess loses if it must fit the clues.
    restriction_penalty: float
    # How far the doubt moves from the entropy towards log2 of the number of secrets, since rare
    # secrets must be told apart too.
    rare_secret_share: float
    # The width of the softplus: how gradually a part comes to need another guess.
    softness: float
    # The bits that each guess is sure to give, and how sharply play turns from trying to win to
    # gathering clues when those fall short.
    sure_bits: float
    caution: float
    # A game is as likely lost as won if it should pass the limit by this many guesses.
    even_odds_overrun: float
    # How much the length of a game varies about that.
    variation: float


# The fitted values, in the order of the fields above.
CURVE = Curve(1.856, 1.298, 8.411, 7.484, 0.074, 0.393, 0.083, 1.685, 1.376, 0.57, 0.563)


def estimate_parts(
    parts: Parts, pace: Pace, left: int | None, curve: Curve = CURVE
) -> tuple[Floats, Floats]:
    """Return, for each part, the further guesses that it needs and the chance that it is lost.

    `left` is the number of guesses that may follow, or None if there is no limit. A lost game
    counts as one guess more than the limit.
    """
    if left == 0:
        return (~parts.won).astype(float), (~parts.won).astype(float)
    # Start from the best case: try the likeliest secret, and after a miss, win with the next guess.
    miss_chance = np.where(parts.won, 0, 1 - parts.hit_chance)
    further = np.where(parts.won, 0, 1 + miss_chance)
    if left == 1:
        return further, miss_chance

    # After a miss, the doubt should take this many guesses beyond those two. It may be negative.
    beyond_two = (_doubt_after_a_miss(parts, curve) - curve.free_bits) / _bits_per_guess(
        pace, curve
    )
    softness = curve.softness * np.sqrt(1 + np.maximum(beyond_two, 0))

    def guesses_beyond(allowed: int) -> Floats:
        """Return the guesses that each part is expected to need beyond the first `allowed`."""
        softplus = softness * np.logaddexp(0, (beyond_two + 2 - allowed) / softness)
        # Trying each secret in turn always works.
        at_most = np.maximum(parts.size - allowed, 0)
        return np.asarray(miss_chance * np.minimum(softplus, at_most))

    if left is None:
        return further + guesses_beyond(2), np.zeros(len(further))

    can_be_lost = parts.size > left
    variation = curve.variation * np.sqrt(np.maximum(beyond_two, 0.01))
    lateness = (beyond_two + 2 - left - curve.even_odds_overrun) / variation
    lost = miss_chance * can_be_lost * _sigmoid(2 * lateness)
    # Where the limit is tight, the best play gives up its bet on the likeliest secret, and plays a
    # probe: a guess that cannot win but tells more.
    pressure = curve.caution * (np.log2(parts.size) - curve.sure_bits * (left - 1))
    probe_chance = (can_be_lost & ~parts.won) * _sigmoid(pressure)
    # Guesses beyond `left + 1` are taken off, since a lost game counts as no more than that. A
    # probe costs one guess whenever the bet would have won.
    further += guesses_beyond(2) - guesses_beyond(left + 1) + probe_chance * parts.hit_chance
    # No game takes more than the guesses that are left, and one more if it is lost.
    return np.minimum(further, left + lost), lost


def _sigmoid(values: Floats) -> Floats:
    """Return the logistic function 1 / (1 + exp(-x)), in a form that cannot overflow."""
    return np.asarray((1 + np.tanh(values / 2)) / 2)


def _bits_per_guess(pace: Pace, curve: Curve) -> float:
    """Return the bits of doubt that each later guess is expected to remove."""
    bits = max(pace.bits, 0.01)  # It is a divisor.
    bonus = curve.pace_bonus * math.exp(-curve.pace_bonus_decay * pace.bits_left / bits)
    per_guess = min(bits * (curve.pace_multiple + bonus), pace.max_bits)
    return per_guess * (1 - curve.restriction_penalty) if pace.restricted else per_guess


def _doubt_after_a_miss(parts: Parts, curve: Curve) -> Floats:
    """Return the bits of doubt in each part, once its likeliest secret is ruled out."""
    hit = parts.hit_chance
    miss = np.maximum(1 - hit, 1e-9)  # It is a divisor.
    # Take that secret's term out of the entropy, and scale the other chances to add up to 1.
    entropy = (parts.entropy + hit * np.log2(hit)) / miss + np.log2(miss)
    max_entropy = np.log2(np.maximum(parts.size - 1, 1))
    entropy = np.clip(entropy, 0, max_entropy)
    return np.asarray(entropy + curve.rare_secret_share * (max_entropy - entropy))


def forecasts_from(
    parts: Parts, further: Floats, lost: Floats, guesses_left: int | None
) -> list[Forecast]:
    """Return each guess's figures, given the further guesses and chance of loss of each part.

    `guesses_left` includes the guess itself. Estimates lose the digits that would be noise.
    """
    expected = 1 + parts.mean_by_guess(further)
    chances = 1 - parts.mean_by_guess(lost)
    has_unclear_part = parts.mean_by_guess(parts.needs_search.astype(float)) > 0
    # If at most one guess follows, the best play in every part is to try its likeliest secret.
    near_the_limit = guesses_left in (1, 2)
    forecasts = []
    for guesses, chance, unclear in zip(
        expected.tolist(), chances.tolist(), has_unclear_part, strict=True
    ):
        exact = not parts.sampled and (near_the_limit or not unclear)
        if guesses_left == 0:
            chance = 0
        elif not exact and not near_the_limit:
            chance = round(chance, 3)
        if parts.sampled:
            guesses = round(guesses, 2)
        forecasts.append(Forecast.of(guesses, max(0, chance), exact))
    return forecasts


def guesses_after_next(guesses_left: int | None) -> int | None:
    """Return how many guesses may follow the next, or None if there is no limit.

    A game that is already past its limit goes on without one.
    """
    return guesses_left - 1 if guesses_left else None


def quick_estimates(candidates: CandidateSample, guesses: Sequence[str]) -> dict[str, Forecast]:
    """Return the quick estimate of each guess. The best sets the pace, so it should be good."""
    board, game = candidates.board, candidates.board.game
    parts = Parts.of(candidates, game.alphabet.encode_all(guesses, game.length))
    further, lost = estimate_parts(
        parts, Pace.of(game, parts), guesses_after_next(board.guesses_left)
    )
    forecasts = forecasts_from(parts, further, lost, board.guesses_left)
    return dict(zip(guesses, forecasts, strict=True))
