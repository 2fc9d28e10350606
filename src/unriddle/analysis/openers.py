"""The best fixed openings, and what one's own costs beside them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from unriddle.evaluate import Effort, Scope, evaluate
from unriddle.kernels.exact import MAX_SECRETS
from unriddle.model import Board, Forecast, Game, Position
from unriddle.search.opening import TypedOpening, check_opening, read_opening, still_to_play
from unriddle.search.probes import Welcome, welcome_of
from unriddle.search.promising import FEW_OPENINGS, promising
from unriddle.search.stem import Stem
from unriddle.strategies.ranking import MAX_TRIES
from unriddle.util.cache import Memory, remembered
from unriddle.util.errors import BadOption, TooLarge, check_number
from unriddle.util.text import counted
from unriddle.util.work import Progress

MAX_SIZE, MAX_OPENERS = 3, 100
# Guesses times secrets.
MAX_PAIRS = 1_200_000_000
USUAL_EFFORT = 5
# The openings to value, for each unit of effort: so many pairs of a guess and a secret in all,
# within these bounds on their number. A proof is worth waiting longer for.
_PAIRS, _FEWEST, _MOST = 300_000_000, 2, 8
_PAIRS_FOR_A_PROOF = 120_000_000
# The evaluator's work for one opening, for each unit of effort.
_WORK = 1.5


@dataclass(frozen=True)
class Opener:
    guesses: tuple[str, ...]
    # As in a Forecast, with the best play that was found after the opening.
    expected_guesses: float
    win_chance: float
    exact: bool
    # The guesses summed over the secrets, unless they have weights.
    total: int | None

    @property
    def order(self) -> tuple[float, float]:
        return Forecast(self.expected_guesses, self.win_chance, self.exact).order


@dataclass(frozen=True)
class OpenerRanking:
    game: Game
    size: int
    openers: tuple[Opener, ...]
    tried: tuple[Opener, ...]
    # How many were valued, and whether that was all of them, each exactly.
    valued: int
    proved: bool

    def as_dict(self) -> dict[str, object]:
        rows = {key: list(map(asdict, getattr(self, key))) for key in ("openers", "tried")}
        facts = {"valued": self.valued, "proved": self.proved, "probes": self.game.probes}
        return {"size": self.size, **rows, **facts}


_searched: Memory[tuple[list[Opener], bool]] = remembered(2_000_000, lambda got: 500 * len(got[0]))


def rank_openers(
    game: Game,
    size: int | None = None,
    top: int = 10,
    tries: Sequence[TypedOpening] = (),
    *,
    effort: int = USUAL_EFFORT,
    most_pairs: int = MAX_PAIRS,
    progress: Progress | None = None,
) -> OpenerRanking:
    """Without a `size`, openings are as long as the first that is tried, where they can be."""
    start = _start(game, most_pairs)
    top = check_number("top", top, 1, MAX_OPENERS)
    if len(tries) > MAX_TRIES:
        raise TooLarge(f"the openings to try are over the limit of {MAX_TRIES}")
    ideas = list(dict.fromkeys(read_opening(game, typed) for typed in tries))
    if size is None:
        size = min(len(ideas[0]), MAX_SIZE) if ideas and game.mode == "normal" else 1
    for idea in ideas:
        check_opening(game, idea)
        _check_length(game, len(idea))
    length = check_number("size", size, 1, MAX_SIZE)
    _check_length(game, length)
    if length > 1 and game.mode != "normal":
        raise BadOption(
            f"{game.mode} mode allows no second guess whatever the clues, so only single openers "
            "are ranked; --try judges a longer opening"
        )
    key = game.identity, length, effort
    found, proved = _searched(key, lambda: _search(start, length, effort, progress))
    tried = tuple(_valued(start, idea, effort) for idea in ideas)
    # The search may have missed an idea that is as good as its own.
    rivals = {each.guesses: each for each in (*found, *tried) if len(each.guesses) == length}
    ranked = sorted(rivals.values(), key=lambda opener: opener.order)
    return OpenerRanking(game, length, tuple(ranked[:top]), tried, len(ranked), proved)


def _start(game: Game, most_pairs: int) -> Board:
    start = Position.start(game).board
    secrets = start.candidates.listed()
    if secrets is None or len(secrets) > MAX_SECRETS or (pool := start.pool.listed()) is None:
        raise TooLarge(
            f"ranking openers is limited to {MAX_SECRETS:,} secrets, and to guesses that can be "
            "listed; bench an opening with --first and --sample instead"
        )
    if len(secrets) * len(pool) > most_pairs:
        raise TooLarge(
            f"ranking openers would weigh {len(pool):,} guesses against {len(secrets):,} secrets, "
            f"over the limit of {most_pairs:,} pairs"
        )
    return start


def _check_length(game: Game, length: int) -> None:
    if not length:
        raise BadOption("an opening needs a guess")
    if game.max_guesses and length > game.max_guesses:
        limit = counted(game.max_guesses, "guess")
        raise BadOption(f"an opening of {length} is longer than the game's {limit}")


def _search(
    start: Board, size: int, effort: int, progress: Progress | None
) -> tuple[list[Opener], bool]:
    """Return the openings that were valued, and whether that proves their ranking."""

    def tick(share: float) -> None:
        if progress:
            progress(int(100 * share), 100)

    tick(0)
    guesses = start.pool.count().size
    if size == 1 and guesses > FEW_OPENINGS and not start.game.family.symmetric:
        return _single_openers(start, effort), False
    listed, complete = promising(start, size, _MOST * effort, effort, lambda share: tick(share / 3))
    if not listed:
        raise BadOption(f"this game has fewer than {size} guesses")
    pairs = guesses * len(start.listing) * start.game.rule.cost
    count = min(max(_FEWEST * effort, _PAIRS * effort // pairs), _MOST * effort)
    if complete and len(listed) * pairs <= _PAIRS_FOR_A_PROOF * effort:
        count = len(listed)
    found: list[Opener] = []
    for opening in listed[:count]:
        found.append(_valued(start, opening, effort))
        tick((1 + 2 * len(found) / min(count, len(listed))) / 3)
    return found, complete and len(found) == len(listed) and all(each.exact for each in found)


def _single_openers(start: Board, effort: int) -> list[Opener]:
    """Return the evaluator's own table, which is that of `solve` where the book has one."""
    position = Position.of(start)
    evaluation = evaluate(position, effort=_single_effort(effort), scope=Scope.TABLE)
    levels = welcome_of(position, list(evaluation.ranked))
    everyday = (guess for guess in evaluation.ranked if levels[guess] == Welcome.EVERYDAY)
    return [_opener(start, (guess,), evaluation.forecasts[guess]) for guess in everyday]


def _single_effort(effort: int) -> Effort:
    return Effort(searches_parts=effort >= USUAL_EFFORT)


def _valued(start: Board, guesses: tuple[str, ...], effort: int) -> Opener:
    """Return the figures of an opening. Each position of its last guess is evaluated alone."""
    if len(guesses) == 1:
        evaluation = evaluate(Position.of(start), guesses, _single_effort(effort))
        return _opener(start, guesses, evaluation.forecasts[guesses[0]])
    stem = Stem.unfold(start, lambda node: next(iter(still_to_play(guesses, node)[:-1]), None))
    fixed, weights = stem.costs()
    whole, total, lost, exact = start.listing.weight, float(fixed), 0.0, True
    for tip, weight in zip(stem.tips, weights, strict=True):
        share = Effort(effort * _WORK * weight / whole, searches_parts=True)
        if last := still_to_play(guesses, tip)[:1]:
            forecast = evaluate(Position.of(tip), last, share, Scope.NO_OTHERS).forecasts[last[0]]
        else:
            evaluation = evaluate(Position.of(tip), effort=share)
            forecast = evaluation.best._replace(exact=evaluation.best.exact and evaluation.settled)
        total += weight * forecast.expected_guesses
        lost += weight * (1 - forecast.win_chance)
        exact = exact and forecast.exact
    # The tips' own figures are rounded, and equal openings must still tie.
    chance = round(1 - lost / whole, 8 if exact else 3)
    return _opener(start, guesses, Forecast(round(total / whole, 8), chance, exact))


def _opener(start: Board, guesses: tuple[str, ...], forecast: Forecast) -> Opener:
    secrets = start.listing
    total = round(forecast.expected_guesses * len(secrets)) if secrets.weights is None else None
    return Opener(guesses, *forecast, total)
