"""The default strategy, `auto`: play the best guess, unless an everyday word is nearly as good.

The evaluator ranks guesses by their chance of winning within the guess limit, and then by the
guesses that they are expected to take. This module adds a human preference. Words are in three
*tiers*: everyday, rare and coarse, which means vulgar or demeaning. A rare word that saves 0.02
guesses is not advised, although `stronger_than` can name it. One that saves 0.1 is advised.

An `Evaluation` holds the evaluator's result: a `Forecast` of those two figures for each guess, and
the guesses ranked best first. A lower `sort_key` is a better forecast.
"""

from unriddle.evaluate import Evaluation
from unriddle.model import Forecast, Position
from unriddle.search.word_tiers import WordTier, tiers_of_guesses

# A rare word is advised if it raises the chance of winning by this, or saves this many guesses.
_RARE_WORD_CHANCE_GAIN, _RARE_WORD_GUESSES_SAVED = 0.005, 0.1
# Estimates that differ by less than this, in chance or in guesses, show nothing.
_CHANCE_NOISE, _GUESSES_NOISE = 0.001, 0.01
# The floating-point error that a comparison forgives.
_TOLERANCE = 1e-9


def suggestions(position: Position, evaluation: Evaluation) -> list[str]:
    """Return the guess to advise, and then the other everyday guesses, best first.

    If no everyday guess was evaluated, return the rare ones, or failing those the coarse ones.
    """
    tiers = tiers_of_guesses(position, list(evaluation.ranked))
    if _optimum_needs_a_coarse_word(position, evaluation, tiers):
        tiers[evaluation.ranked[0]] = WordTier.EVERYDAY
    everyday = [guess for guess in evaluation.ranked if tiers[guess] == WordTier.EVERYDAY]
    rare = [guess for guess in evaluation.ranked if tiers[guess] == WordTier.RARE]
    if not everyday:
        return rare or list(evaluation.ranked)
    forecasts = evaluation.forecasts
    best_everyday = forecasts[everyday[0]]
    worthwhile = [guess for guess in rare if _is_worth_a_rare_word(forecasts[guess], best_everyday)]
    return worthwhile[:1] + everyday


def stronger_than(guess: str, position: Position, evaluation: Evaluation) -> str | None:
    """Return the best guess that is known to beat this one and is not coarse, if there is any."""
    forecasts, ranked = evaluation.forecasts, evaluation.ranked
    ahead = ranked[: ranked.index(guess)] if guess in ranked else ranked
    better = [other for other in ahead if _is_clearly_better(forecasts[other], forecasts[guess])]
    tiers = tiers_of_guesses(position, better)
    return next((other for other in better if tiers[other] != WordTier.COARSE), None)


def _optimum_needs_a_coarse_word(
    position: Position, evaluation: Evaluation, tiers: dict[str, int]
) -> bool:
    """Return whether a word of the user's own lists is proved best, and is coarse but no slur.

    Such a word is advised all the same. Whoever brings a list of answers has chosen the words, and
    may compare our results with published optima, which allow every word.
    """
    game, best = position.game, evaluation.ranked[0]
    # A game is `open_ended` unless the user gave the answers. `settled` means that the best guess
    # is proved to be so.
    if game.open_ended or not evaluation.settled or tiers[best] != WordTier.COARSE:
        return False
    beats_every_polite_word = all(
        evaluation.best.sort_key < evaluation.forecasts[guess].sort_key
        for guess in evaluation.ranked
        if tiers[guess] != WordTier.COARSE
    )
    # With a user's own lists, `preferred_probes` has every guess but the slurs. None means all.
    return beats_every_polite_word and (
        game.preferred_probes is None or best in game.preferred_probes
    )


def _is_clearly_better(one: Forecast, other: Forecast) -> bool:
    """Return whether one guess beats another: exactly, or by more than the noise of estimates."""
    if one.exact and other.exact:
        return one.sort_key < other.sort_key
    chance_gained = one.win_chance - other.win_chance
    guesses_saved = other.expected_guesses - one.expected_guesses
    if chance_gained >= _CHANCE_NOISE:
        return True
    return chance_gained >= 0 and guesses_saved >= _GUESSES_NOISE


def _is_worth_a_rare_word(rare: Forecast, everyday: Forecast) -> bool:
    """Return whether a rare word beats an everyday one by enough to be advised instead."""
    chance_gained = rare.win_chance - everyday.win_chance
    guesses_saved = everyday.expected_guesses - rare.expected_guesses
    if chance_gained >= _RARE_WORD_CHANCE_GAIN - _TOLERANCE:
        return True
    return chance_gained >= 0 and guesses_saved >= _RARE_WORD_GUESSES_SAVED - _TOLERANCE
