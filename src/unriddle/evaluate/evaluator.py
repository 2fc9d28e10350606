"""Defines `evaluate`, which alone chooses the method that values a position's guesses.

A guess's figures are a `Forecast`: the guesses expected to finish, and the chance of winning within
the guess limit. On one board, the first of these methods that suits the position gives them:

1. `Counting` or `LastGuess`, at the last guess or with at most two secrets left.
2. `FromBook`, which has figures that were computed ahead of time for a built-in game's first guess.
3. `LookingAhead`, a search of the whole position. `SearchingShared` is a quicker search, on one
   table of clues that serves all the positions of a game.
4. `SearchingParts`, a search of each *part*, which is the position after one of a guess's clues.
5. `Estimating`, a formula.

The caller's `Effort` says how much work to spend. A quick effort skips 2 and 4, and searches only
positions with at most `effort.search_up_to` secrets left. Several boards have methods of their own,
clues that are a matter of chance have `WeighingChances`, and an adversary has `ShortestWin`.

A method answers two questions. `method.forecast(guess)` values one guess. `method.compare()` looks
for the best guesses, and returns a `Comparison` with these fields:

    forecasts     the figures of the guesses that it found
    provisional   those of them whose figures are rough, and which `forecast` would improve
    best          the figures of the best play, if it found those but not the guess; usually None
    settled       whether it proved that no other guess does better
    sample        the secrets that it sampled, if there were too many to use them all

So `settled` says that the choice of guess is proved, while `Forecast.exact` says that one guess's
figures are. A method knows only the *listed* guesses, and some games allow more: Nerdle accepts
equations that are never secrets. This module withdraws any claim that such an *unlisted* guess
could upset. It also caches the results.
"""

from collections.abc import Iterable, Iterator, Sequence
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
    the best (BEST), those and enough runners-up to fill a table of advice (TABLE), or none
    (NO_OTHERS). With none, `guesses` must not be empty, and the result's `best` is one of theirs.
    """
    for method in _suitable_methods(position, effort, threads):
        try:
            return _evaluate_by(method, position, guesses, effort, scope)
        except MethodGaveUp:
            continue
    # Only `SearchingShared` and the endgame search on several boards give up, and neither is last.
    raise AssertionError("the last method always gives an answer")


def _suitable_methods(position: Position, effort: Effort, threads: int) -> Iterator[Method]:
    """Yield the methods that suit a position, the most accurate first."""
    # This is None if several boards are still to be won.
    board = position.last_board
    if board is None:
        # Imported late, since most games have one board.
        from unriddle.evaluate.boards import methods

        yield from methods.for_several_boards(position)
    elif board.game.adversary:
        from unriddle.evaluate.adversary import ShortestWin  # Imported late, as above.

        yield ShortestWin(board, effort)
    elif board.game.rule.by_chance and board.guesses_left != 1:
        from unriddle.evaluate.by_chance import WeighingChances  # Imported late, as above.

        yield WeighingChances(board)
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
            # The book was made with the usual amount of work, which is 1. Its entry `searched` says
            # whether it searched each part.
            searches_parts = entry["searched"] and effort.work >= 1
            like_the_book = Effort(min(1, effort.work), searches_parts=searches_parts)
            yield book.FromBook(entry, _thorough_method(board, like_the_book, threads))
        yield _thorough_method(board, effort, threads)


def _quick_searches(board: Board, effort: Effort, search_up_to: int) -> Iterator[Method]:
    """Yield the searches that a caller in a hurry can afford on this board, if any.

    A board is worth a search if it has at most `search_up_to` secrets. If one of them is a
    favourite, it may have four times as many. The shared table holds the clue of every guess for
    every secret, and is built only for a caller that has many positions to value (`in_bulk`).
    """
    size, exact = board.candidates.count()
    worth_searching = exact and size <= search_up_to
    if exact and not worth_searching and size <= 4 * search_up_to:
        worth_searching = _has_a_favourite(board)
    table = shared_table(board.game) if effort.in_bulk else None
    # With the table, a search is cheap anyway in a small game, or with only two guesses to plan.
    if table and (worth_searching or table.is_small or board.guesses_left == 2):
        yield SearchingShared(board, table)
    if worth_searching and LookingAhead.suits(board, effort):
        yield LookingAhead(board, effort)


def _has_a_favourite(board: Board) -> bool:
    """Return whether one secret has a chance of at least a third.

    Guessing such a secret at once often saves a whole guess. But if it is wrong, too few guesses
    may be left to tell the others apart. A formula cannot see which is the case, and a search can.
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
    # Some games, such as FoCdle, have their own way of finding guesses, which beats any search of
    # the listed ones. `Estimating` values the guesses that it finds.
    if effort.searches_parts and not board.game.prefers_own_search(board.moves):
        return SearchingParts(board, effort, best_play, threads)
    return Estimating(board, effort, best_play, threads)


def best_play(part: Board, effort: Effort) -> Forecast:
    """Return the figures of the best play in a part: the board after one of a guess's clues.

    The methods that value a guess part by part are given this function to call.
    """
    if effort.searches_parts and not Counting.suits(part):
        # `evaluate` would also look for the best familiar word, to suggest to a player. A guess has
        # hundreds of parts and only their figures are needed, so that work is skipped.
        method = _thorough_method(part, effort, threads=1)
        if isinstance(method, LookingAhead | SearchingParts):
            return method.best_forecast()
    return evaluate(Position.of(part), effort=effort).best


def _evaluate_by(
    method: Method, position: Position, guesses: Sequence[str], effort: Effort, scope: Scope
) -> Evaluation:
    """Return one method's evaluation: its own choice of guesses, and those that are asked about."""
    key = position.cache_key, effort, type(method)

    # First let the method find the best guesses, if they are wanted.
    comparison = Comparison(forecasts={})
    if scope is not Scope.NO_OTHERS:
        # Some methods can save work by leaving out the runners-up. The others always give them, and
        # so share one entry in the cache between both scopes.
        with_runners_up = scope is Scope.TABLE and method.skips_runners_up
        compare = partial(_compare, position, method, with_runners_up)
        comparison = _comparison_cache((key, with_runners_up), compare)

    # Then value each of the caller's guesses that has no figure yet, or only a rough one.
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
        # A hopeful estimate for one of the caller's guesses cannot displace the proved best.
        proved = min(comparison.forecasts, key=lambda guess: comparison.forecasts[guess].sort_key)
        ranked.remove(proved)
        ranked.insert(0, proved)

    # The best play is the first guess's, unless the method knows of better without naming a guess.
    contenders = [comparison.best] if comparison.best else []
    if ranked:
        contenders.append(forecasts[ranked[0]])
    return Evaluation(
        forecasts=forecasts,
        ranked=tuple(ranked),
        best=_best_of(contenders or forecasts.values()),
        settled=comparison.settled,
        method=method.name,
        sample=comparison.sample,
        provisional=comparison.provisional.difference(guesses),
    )


def _best_of(forecasts: Iterable[Forecast]) -> Forecast:
    """Return the forecast with the highest chance of winning, and then the fewest guesses."""
    return min(forecasts, key=lambda forecast: forecast.sort_key)


def _compare(position: Position, method: Method, with_runners_up: bool) -> Comparison:
    """Return the method's comparison, without any claim that an unlisted guess could upset."""
    comparison = method.compare(with_runners_up=with_runners_up)
    if lists_every_guess(position.game) or method.allows_for_unlisted:
        return comparison
    forecasts = {
        guess: _allowing_for_unlisted(position, guess, forecast)
        for guess, forecast in comparison.forecasts.items()
    }
    best = comparison.best or _best_of(comparison.forecasts.values())
    board = position.last_board
    if board is None:
        # On several boards, the choice stays proved only if some guess is sure to win a board.
        settled = comparison.settled and bool(position.certain_guesses)
    else:
        settled = comparison.settled and unlisted.best_is_unbeatable(board, best)
    unnamed_best = comparison.best._replace(exact=settled) if comparison.best else None
    return comparison._replace(forecasts=forecasts, settled=settled, best=unnamed_best)


def _forecast(position: Position, method: Method, guess: str) -> Forecast:
    """Return the method's forecast, without any claim that an unlisted guess could upset."""
    forecast = method.forecast(guess)
    if lists_every_guess(position.game) or method.allows_for_unlisted:
        return forecast
    return _allowing_for_unlisted(position, guess, forecast)


def _allowing_for_unlisted(position: Position, guess: str, forecast: Forecast) -> Forecast:
    """Return a forecast that is called exact only if unlisted guesses cannot beat it either."""
    if not forecast.exact:
        return forecast
    board = position.last_board
    if board is None:
        # On several boards that is sure in only two cases, in which no guess can make a difference.
        every_secret_is_known = position.outlook == "solved"
        # This is None if there is no limit. At 0, the figures are about playing on past the limit.
        left = position.guesses_left
        must_be_lost = left is not None and 0 < left < len(position.open_indices)
        exact = every_secret_is_known or must_be_lost
    else:
        exact = Counting.suits(board) or unlisted.later_play_is_unbeatable(board, guess, forecast)
    return forecast._replace(exact=exact)


def _is_allowed(position: Position, guess: str) -> bool:
    """Return whether the game, its mode and its option `probes` allow the guess here."""
    game = position.game
    if game.objection(guess, position.longest_board.moves):
        return False
    # Unless the user gave `probes`, which narrows the guesses to consider, any legal one will do.
    if not game.probes:
        return True
    return any(guess in position.boards[index].guess_pool for index in position.open_indices)
