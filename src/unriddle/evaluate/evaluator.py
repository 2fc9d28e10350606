"""Defines `evaluate`, which alone chooses the method that values a position's guesses.

A guess's figures are a `Forecast`: the guesses expected to finish, and the chance of winning within
the guess limit. On one board, the first of these methods that suits the position gives them:

1. `Counting` or `LastGuess`, at the last guess or with at most two secrets left.
2. `FromBook`, for the first guess of a built-in game.
3. `LookingAhead`, a search of the whole position, or `SearchingShared` for many quick ones.
4. `SearchingParts`, a search of the position after each clue, if the caller pays for that.
5. `Estimating`, a formula.

An effort with `search_up_to` is in a hurry, and skips 2 and 4.

Several boards have methods of their own. This module also caches the results, and sees that a
figure is called exact only if it holds against every legal guess.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from unriddle.evaluate import book, unlisted
from unriddle.evaluate.by_parts import Estimating, LastGuess, SearchingParts
from unriddle.evaluate.counting import Counting
from unriddle.evaluate.effort import DEFAULT_EFFORT, Effort, Scope
from unriddle.evaluate.evaluation import Evaluation
from unriddle.evaluate.lookahead import LookingAhead
from unriddle.evaluate.method import Comparison, Method, MethodGaveUp
from unriddle.evaluate.shared_table import SearchingShared, shared_table
from unriddle.model import Board, Forecast, Position
from unriddle.search.coverage import lists_every_guess
from unriddle.util.cache import Cache, sized_cache

# Each cache's first argument is its limit in bytes.
_comparison_cache: Cache[Comparison] = sized_cache(48_000_000, Comparison.nbytes)
# A forecast is so small that the cache's own charge for each entry covers it.
_forecast_cache: Cache[Forecast] = sized_cache(16_000_000, lambda _: 0)


def evaluate(
    position: Position,
    guesses: Sequence[str] = (),
    effort: Effort = DEFAULT_EFFORT,
    scope: Scope = Scope.BEST,
    threads: int = 1,
) -> Evaluation:
    """Return the figures of these guesses, and of the best ones, at a position that is not over.

    A figure is about the best play among all the guesses that the game and its options allow. The
    guesses that are asked about need not be legal. No figure depends on `threads`.

    `effort` sets how much work is spent. `scope` says which guesses to value beside `guesses`:
    none, the best, or the best and their runners-up.
    """
    for method in _suitable_methods(position, effort, threads):
        try:
            return _evaluate_by(method, position, guesses, effort, scope)
        except MethodGaveUp:
            continue
    raise AssertionError("the last method always gives an answer")


def _suitable_methods(position: Position, effort: Effort, threads: int) -> Iterator[Method]:
    """Yield the methods that suit a position, the most accurate first."""
    # This is None if several boards are still to be won.
    board = position.last_board
    if board is None:
        # Imported late, since most games have one board.
        from unriddle.evaluate.boards import methods

        yield from methods.for_several_boards(position)
    elif Counting.suits(board):
        yield Counting(board)
    elif board.guesses_left == 1:
        yield LastGuess(board, effort, best_play, threads)
    elif effort.search_up_to is not None:
        yield from _quick_searches(board, effort, effort.search_up_to)
        yield Estimating(board, effort, best_play, threads)
    else:
        entry = book.entry_for(board) if effort.uses_book else None
        if entry and "forecasts" in entry:
            # Other guesses are valued as the book's were, so that their figures can be compared.
            # `searched` says whether the book searched the position after each clue.
            searches_parts = entry["searched"] and effort.work >= 1
            like_the_book = Effort(min(1, effort.work), searches_parts=searches_parts)
            yield book.FromBook(entry, _thorough_method(board, like_the_book, threads))
        yield _thorough_method(board, effort, threads)


def _quick_searches(board: Board, effort: Effort, search_up_to: int) -> Iterator[Method]:
    """Yield the searches that a caller in a hurry can afford on this board, if any.

    `search_up_to` is the most secrets that are worth a search, or four times that if one is a
    favourite. A shared table holds every clue of the game, for a caller with many positions.
    """
    size, exact = board.candidates.count()
    worth_searching = exact and size <= search_up_to
    if exact and not worth_searching and size <= 4 * search_up_to:
        worth_searching = _has_a_favourite(board)
    table = shared_table(board.game) if effort.in_bulk else None
    if table and (worth_searching or table.is_small or board.guesses_left == 2):
        yield SearchingShared(board, table)
    if worth_searching and LookingAhead.suits(board, effort):
        yield LookingAhead(board, effort)


def _has_a_favourite(board: Board) -> bool:
    """Return whether one secret has a chance of at least a third.

    Whether the limit allows a bet on it is worth a whole guess, and only a search can tell.
    """
    listing = board.candidates.to_listing()
    if listing is None or listing.weights is None:
        return False
    return bool(3 * int(listing.weights.max()) >= listing.total_weight)


def _thorough_method(
    board: Board, effort: Effort, threads: int
) -> LookingAhead | SearchingParts | Estimating:
    """Return the most accurate method that the board's size and the effort allow."""
    if LookingAhead.suits(board, effort):
        return LookingAhead(board, effort)
    if effort.searches_parts and not board.game.prefers_own_search(board.moves):
        return SearchingParts(board, effort, best_play, threads)
    return Estimating(board, effort, best_play, threads)


def best_play(part: Board, effort: Effort) -> Forecast:
    """Return the figures of the best play after one clue of a guess that is being valued."""
    if effort.searches_parts and not Counting.suits(part):
        # A guess has hundreds of clues, so no time goes to finding an everyday word after each.
        method = _thorough_method(part, effort, threads=1)
        if isinstance(method, LookingAhead | SearchingParts):
            return method.best_forecast()
    return evaluate(Position.of(part), effort=effort).best


def _evaluate_by(
    method: Method, position: Position, guesses: Sequence[str], effort: Effort, scope: Scope
) -> Evaluation:
    """Return one method's evaluation: its own choice of guesses, and those that are asked about."""
    key = position.cache_key, effort, type(method)
    comparison = Comparison({})
    if scope is not Scope.NO_OTHERS:
        # A method that always gives its runners-up needs only one entry in the cache.
        with_runners_up = scope is Scope.TABLE and method.skips_runners_up
        compare = partial(_compare, position, method, with_runners_up)
        comparison = _comparison_cache((key, with_runners_up), compare)

    forecasts = dict(comparison.forecasts)
    forbidden = set()
    for guess in guesses:
        if guess not in forecasts and not _is_allowed(position, guess):
            forbidden.add(guess)
        if guess not in forecasts or guess in comparison.provisional:
            forecast = partial(_forecast, position, method, guess)
            forecasts[guess] = _forecast_cache((key, guess), forecast)

    ranked = [guess for guess in forecasts if guess not in forbidden]
    ranked.sort(key=lambda guess: forecasts[guess].sort_key)
    if comparison.settled and comparison.forecasts:
        # An estimate cannot displace a guess that is proved to be the best.
        proved = min(comparison.forecasts, key=lambda guess: comparison.forecasts[guess].sort_key)
        ranked.sort(key=lambda guess: guess != proved)

    contenders = [comparison.best] if comparison.best else []
    if ranked:
        contenders.append(forecasts[ranked[0]])
    return Evaluation(
        forecasts=forecasts,
        ranked=tuple(ranked),
        best=min(contenders or forecasts.values(), key=lambda forecast: forecast.sort_key),
        settled=comparison.settled,
        method=method.name,
        sample=comparison.sample,
        provisional=comparison.provisional.difference(guesses),
    )


def _compare(position: Position, method: Method, with_runners_up: bool) -> Comparison:
    """Return the method's comparison, without any claim that an unlisted guess could upset.

    An *unlisted* guess is legal, but no search tries it, like a Nerdle equation that is no secret.
    """
    comparison = method.compare(with_runners_up=with_runners_up)
    if lists_every_guess(position.game):
        return comparison
    forecasts = {
        guess: _allowing_for_unlisted(position, guess, forecast)
        for guess, forecast in comparison.forecasts.items()
    }
    best = comparison.best or min(comparison.forecasts.values(), key=lambda found: found.sort_key)
    board = position.last_board
    if board is None:
        settled = comparison.settled and bool(position.certain_guesses)
    else:
        settled = comparison.settled and unlisted.best_is_unbeatable(board, best)
    unnamed_best = comparison.best._replace(exact=settled) if comparison.best else None
    return comparison._replace(forecasts=forecasts, settled=settled, best=unnamed_best)


def _forecast(position: Position, method: Method, guess: str) -> Forecast:
    """Return the method's forecast, without any claim that an unlisted guess could upset."""
    forecast = method.forecast(guess)
    if lists_every_guess(position.game):
        return forecast
    return _allowing_for_unlisted(position, guess, forecast)


def _allowing_for_unlisted(position: Position, guess: str, forecast: Forecast) -> Forecast:
    """Return a forecast that is called exact only if unlisted guesses cannot beat it either.

    Games such as Nerdle allow more guesses than any search tries.
    """
    if not forecast.exact:
        return forecast
    board = position.last_board
    if board is None:
        # On several boards, that is known only if every secret is, or if the game must be lost.
        left = position.guesses_left or len(position.open_indices)
        exact = position.outlook == "solved" or left < len(position.open_indices)
    else:
        exact = Counting.suits(board) or unlisted.later_play_is_unbeatable(board, guess, forecast)
    return forecast._replace(exact=exact)


def _is_allowed(position: Position, guess: str) -> bool:
    """Return whether the game, its mode and its option `probes` allow the guess here."""
    game = position.game
    if game.objection(guess, position.longest_board.moves):
        return False
    return not game.probes or any(
        guess in position.boards[index].guess_pool for index in position.open_indices
    )
