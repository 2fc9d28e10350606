"""`evaluate`, which alone chooses how a position's guesses are valued."""

from collections.abc import Iterator, Sequence

from unriddle.evaluate import book, unlisted
from unriddle.evaluate.by_parts import Counting, Estimating, LastBet, SearchingParts
from unriddle.evaluate.effort import USUAL, Effort, Scope
from unriddle.evaluate.evaluation import Evaluation
from unriddle.evaluate.lookahead import LookingAhead
from unriddle.evaluate.method import Comparison, Method, OutOfReach
from unriddle.evaluate.shared_table import SearchingShared, shared_table
from unriddle.model import Board, Forecast, Position
from unriddle.search.coverage import lists_every_guess
from unriddle.util.cache import Memory, remembered

_comparisons: Memory[Comparison] = remembered(48_000_000, Comparison.nbytes)
_forecasts: Memory[Forecast] = remembered(16_000_000, lambda _: 0)


def evaluate(
    position: Position,
    guesses: Sequence[str] = (),
    effort: Effort = USUAL,
    scope: Scope = Scope.BEST,
    threads: int = 1,
) -> Evaluation:
    """Return the figures of these guesses, and of the best ones, at a position that is not over.

    A figure is about the best play among all the guesses that the game and its options allow. The
    guesses that are asked about need not be legal. No figure depends on `threads`.
    """
    for method in _methods(position, effort, threads):
        try:
            return _evaluated(position, guesses, effort, scope, method)
        except OutOfReach:
            continue
    raise AssertionError("the last method always gives an answer")


def _methods(position: Position, effort: Effort, threads: int) -> Iterator[Method]:
    """Yield the methods that suit a position, the most accurate first."""
    board = position.last_board
    if board is None:
        from unriddle.evaluate.boards import methods  # Late: most games have one board.

        yield from methods.for_boards(position)
    elif Counting.suits(board):
        yield Counting(board)
    elif board.guesses_left == 1:
        yield LastBet(board, effort, best_play, threads)
    elif effort.search_up_to is not None:
        yield from _quick_searches(board, effort, effort.search_up_to)
        yield Estimating(board, effort, best_play, threads)
    else:
        entry = book.entry_for(board) if effort.uses_book else None
        if entry and "forecasts" in entry:
            # Other guesses are valued as the book's were, so that their figures can be compared.
            alike = Effort(
                min(1, effort.work), searches_parts=entry["searched"] and effort.work >= 1
            )
            yield book.FromBook(entry, _thorough_method(board, alike, threads))
        yield _thorough_method(board, effort, threads)


def _quick_searches(board: Board, effort: Effort, search_up_to: int) -> Iterator[Method]:
    size, exact = board.candidates.count()
    few = exact and size <= search_up_to
    if exact and not few and size <= 4 * search_up_to:
        few = _has_a_favourite(board)
    table = shared_table(board.game) if effort.in_bulk else None
    if table and (few or table.is_small or board.guesses_left == 2):
        yield SearchingShared(board, table)
    if few and LookingAhead.suits(board, effort):
        yield LookingAhead(board, effort)


def _has_a_favourite(board: Board) -> bool:
    """Return whether one secret has much of the weight.

    Whether the limit allows a bet on it is worth a whole guess, and only a search can tell.
    """
    listing = board.candidates.listed()
    if listing is None or listing.weights is None:
        return False
    return bool(3 * int(listing.weights.max()) >= listing.weight)


def _thorough_method(
    board: Board, effort: Effort, threads: int
) -> LookingAhead | SearchingParts | Estimating:
    if LookingAhead.suits(board, effort):
        return LookingAhead(board, effort)
    if effort.searches_parts and not board.game.prefers_own_search(board.moves):
        return SearchingParts(board, effort, best_play, threads)
    return Estimating(board, effort, best_play, threads)


def best_play(part: Board, effort: Effort) -> Forecast:
    """Return the figures of the best play in one part of a position that is being evaluated."""
    if effort.searches_parts and not Counting.suits(part):
        # There are hundreds of parts, so no time goes to finding each one's everyday guess.
        method = _thorough_method(part, effort, 1)
        if isinstance(method, LookingAhead | SearchingParts):
            return method.best()
    return evaluate(Position.of(part), effort=effort).best


def _evaluated(
    position: Position, guesses: Sequence[str], effort: Effort, scope: Scope, method: Method
) -> Evaluation:
    key = position.key, effort, type(method)
    compared = Comparison({})
    if scope is not Scope.NO_OTHERS:
        table = scope is Scope.TABLE and method.skips_runners_up
        compared = _comparisons((key, table), lambda: _compared(position, method, table))
    found = dict(compared.forecasts)
    barred = set()
    for guess in guesses:
        if guess not in found and not _is_allowed(position, guess):
            barred.add(guess)
        if guess not in found or guess in compared.provisional:
            found[guess] = _forecasts((key, guess), lambda: _forecast(position, method, guess))  # noqa: B023

    ranked = sorted((guess for guess in found if guess not in barred), key=lambda g: found[g].order)
    if compared.settled and compared.forecasts:
        # An estimate cannot displace a guess that is proved to be the best.
        proved = min(compared.forecasts, key=lambda guess: compared.forecasts[guess].order)
        ranked.sort(key=lambda guess: guess != proved)
    contenders = [*filter(None, [compared.best]), *(found[guess] for guess in ranked[:1])]
    best = min(contenders or found.values(), key=lambda forecast: forecast.order)
    provisional = compared.provisional.difference(guesses)
    facts = compared.settled, method.name, compared.sample, provisional
    return Evaluation(found, tuple(ranked), best, *facts)


def _compared(position: Position, method: Method, table: bool) -> Comparison:
    compared = method.compare(table=table)
    if lists_every_guess(position.game):
        return compared
    rows = {g: _for_any_guess(position, g, each) for g, each in compared.forecasts.items()}
    best = compared.best or min(compared.forecasts.values(), key=lambda each: each.order)
    board = position.last_board
    if board is None:
        settled = compared.settled and bool(position.certain)
    else:
        settled = compared.settled and unlisted.best_is_unbeatable(board, best)
    nameless = compared.best and compared.best._replace(exact=settled)
    return compared._replace(forecasts=rows, settled=settled, best=nameless)


def _forecast(position: Position, method: Method, guess: str) -> Forecast:
    forecast = method.forecast(guess)
    return (
        forecast if lists_every_guess(position.game) else _for_any_guess(position, guess, forecast)
    )


def _for_any_guess(position: Position, guess: str, forecast: Forecast) -> Forecast:
    """Return a forecast that is called exact only if unlisted guesses cannot beat it either."""
    if not forecast.exact:
        return forecast
    board = position.last_board
    if board is None:
        left = position.guesses_left or len(position.open)
        exact = position.outlook == "solved" or left < len(position.open)
    else:
        exact = Counting.suits(board) or unlisted.later_play_is_unbeatable(board, guess, forecast)
    return forecast._replace(exact=exact)


def _is_allowed(position: Position, guess: str) -> bool:
    """Return whether the game, its mode and its option `probes` allow the guess here."""
    game = position.game
    if game.objection(guess, position.longest.moves):
        return False
    return not game.probes or any(guess in position.boards[at].pool for at in position.open)
