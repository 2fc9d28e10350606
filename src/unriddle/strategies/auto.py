"""`auto`: the evaluator's best guess, unless an everyday word is nearly as good."""

from unriddle.evaluate import Evaluation
from unriddle.model import Forecast, Position
from unriddle.search.probes import Welcome, welcome_of

# A rare word is advised if it raises the chance of winning by this, or saves this many guesses.
WORTH_A_RARE_WORD = Forecast(expected_guesses=0.1, win_chance=0.005, exact=False)
# Estimates that differ by less than this show nothing.
_NOISE = Forecast(expected_guesses=0.01, win_chance=0.001, exact=False)
_ROUNDING = 1e-9


def suggestions(position: Position, evaluation: Evaluation) -> list[str]:
    """Return the guess to advise, and then the other everyday guesses, best first."""
    levels = welcome_of(position, list(evaluation.ranked))
    if _optimum_needs_a_coarse_word(position, evaluation, levels):
        levels[evaluation.ranked[0]] = Welcome.EVERYDAY
    everyday = [guess for guess in evaluation.ranked if levels[guess] == Welcome.EVERYDAY]
    rare = [guess for guess in evaluation.ranked if levels[guess] == Welcome.RARE]
    if not everyday:
        return rare or list(evaluation.ranked)
    usual = evaluation.forecasts[everyday[0]]
    worthwhile = [guess for guess in rare if _is_much_better(evaluation.forecasts[guess], usual)]
    return worthwhile[:1] + everyday


def stronger_than(guess: str, position: Position, evaluation: Evaluation) -> str | None:
    """Return the best guess that is known to beat this one, and that is not coarse."""
    forecasts, ranked = evaluation.forecasts, evaluation.ranked
    ahead = ranked[: ranked.index(guess)] if guess in ranked else ranked
    better = [other for other in ahead if _is_clearly_better(forecasts[other], forecasts[guess])]
    levels = welcome_of(position, better)
    return next((other for other in better if levels[other] != Welcome.COARSE), None)


def _optimum_needs_a_coarse_word(
    position: Position, evaluation: Evaluation, levels: dict[str, int]
) -> bool:
    """Return whether a word of the user's own lists is proved best, and is coarse but no slur.

    Whoever brings a list of answers has chosen the words, and compares totals with published ones.
    """
    game, best = position.game, evaluation.ranked[0]
    if game.open_ended or not evaluation.settled or levels[best] != Welcome.COARSE:
        return False
    others = (evaluation.forecasts[g] for g in evaluation.ranked if levels[g] != Welcome.COARSE)
    unmatched = all(evaluation.best.order < other.order for other in others)
    return unmatched and (game.favoured is None or best in game.favoured)


def _is_clearly_better(one: Forecast, other: Forecast) -> bool:
    if one.exact and other.exact:
        return one.order < other.order
    gained = one.win_chance - other.win_chance
    saved = other.expected_guesses - one.expected_guesses
    return gained >= _NOISE.win_chance or (gained >= 0 and saved >= _NOISE.expected_guesses)


def _is_much_better(rare: Forecast, usual: Forecast) -> bool:
    gained = rare.win_chance - usual.win_chance
    saved = usual.expected_guesses - rare.expected_guesses
    if gained >= WORTH_A_RARE_WORD.win_chance - _ROUNDING:
        return True
    return gained >= 0 and saved >= WORTH_A_RARE_WORD.expected_guesses - _ROUNDING
