"""The best fixed openings, and what one's own costs beside them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from unriddle.kernels.exact import MAX_SECRETS
from unriddle.model import Forecast, Game, Position
from unriddle.search.lookahead import Widening, can_look_ahead, forecast_by_parts
from unriddle.search.opening import TypedOpening, check_opening, read_opening, still_to_play
from unriddle.search.parts import Evidence
from unriddle.search.promising import promising
from unriddle.search.solver import MAX_TRIES
from unriddle.search.stem import Stem
from unriddle.util.cache import Memory, remembered
from unriddle.util.errors import BadOption, TooLarge, check_number
from unriddle.util.text import counted
from unriddle.util.work import Progress

MAX_SIZE, MAX_OPENERS = 3, 100
# Guesses times secrets.
MAX_PAIRS = 1_200_000_000
USUAL_EFFORT = 5
# In the engine's units, for each unit of effort: all the openings, and the search within one.
_WORK, _WORK_EACH = 160_000_000, 40_000_000
# What a position costs before any search, and one that is too large to search whole.
_POSITION, _LARGE_POSITION = 200_000, 400_000_000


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
        return self.expected_guesses, -self.win_chance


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
        return {"size": self.size, **rows, "valued": self.valued, "proved": self.proved}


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
    key = game.identity, length, top, effort
    found, proved = _searched(key, lambda: _search(start, length, top, effort, progress))
    known = {opener.guesses: opener for opener in found}
    tried = tuple(known.get(idea) or _valued(start, idea, effort)[0] for idea in ideas)
    # The search may have missed an idea that is as good as its own.
    rivals = {frozenset(each.guesses): each for each in (*tried, *found)}.values()
    ranked = sorted((o for o in rivals if len(o.guesses) == length), key=lambda o: o.order)
    return OpenerRanking(game, length, tuple(ranked[:top]), tried, len(ranked), proved)


def _start(game: Game, most_pairs: int) -> Position:
    start = replace(Position.read(game), favouring=True)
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
    start: Position, size: int, top: int, effort: int, progress: Progress | None
) -> tuple[list[Opener], bool]:
    def tick(share: float) -> None:
        if progress:
            progress(int(100 * share), 100)

    tick(0)
    listed, complete = promising(start, size, top, effort, lambda share: tick(share / 3))
    if not listed:
        raise BadOption(f"this game has fewer than {size} guesses")
    found: list[Opener] = []
    # A proof is worth waiting longer for.
    spent, budget = 0, effort * _WORK * (4 if complete else 1)
    for guesses in listed:
        if spent >= budget and len(found) >= top:
            break
        opener, work = _valued(start, guesses, effort)
        found.append(opener)
        spent += work
        done = max(len(found) / len(listed), min(spent / budget, len(found) / top))
        tick((1 + 2 * min(1, done)) / 3)
    return found, complete and len(found) == len(listed) and all(each.exact for each in found)


def _valued(start: Position, guesses: tuple[str, ...], effort: int) -> tuple[Opener, int]:
    """Also the work that it took. The engine takes one fixed guess, so it starts at the last."""
    secrets = start.candidates.listed()
    assert secrets is not None
    stem = Stem.unfold(start, lambda node: next(iter(still_to_play(guesses, node)[:-1]), None))
    fixed, weights = stem.costs()
    whole, total, lost, exact, work = secrets.weight, float(fixed), 0.0, True, 0
    for tip, weight in zip(stem.tips, weights, strict=True):
        last = next(iter(still_to_play(guesses, tip)), None)
        forecast, spent = _forecast(tip, last, effort * _WORK_EACH * weight // whole)
        total += weight * forecast.expected_guesses
        lost += weight * (1 - forecast.win_chance)
        exact, work = exact and forecast.exact, work + spent + _POSITION
    # Rounded, so that equal openings tie.
    figures = round(total / whole, 8), round(1 - lost / whole, 8), exact
    return Opener(guesses, *figures, round(total) if secrets.weights is None else None), work


def _forecast(tip: Position, guess: str | None, budget: int) -> tuple[Forecast, int]:
    """For this guess, or else for the best."""
    evidence = Evidence.at(tip)
    plain = guess or evidence.likeliest(1)[0]
    if (guess or len(evidence.codes) <= 2) and (known := evidence.estimate(plain, 1)).exact:
        return known, 0
    if not can_look_ahead(tip, judging=True):
        return forecast_by_parts(tip, plain)._replace(exact=False), _LARGE_POSITION
    search = Widening(tip, guess)
    if guess:
        search.judge([search.problem.number(guess)], budget)
    settled = bool(guess) or search.choose(budget)
    found = search.forecast(search.ranked()[0])
    return found._replace(exact=found.exact and settled), search.engine.work + search.problem.clues
