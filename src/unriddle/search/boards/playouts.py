"""Guesses compared on the same imagined secrets, each game played out by a quick judgement."""

import numpy as np

from unriddle.kernels.boards import Places
from unriddle.model import Codes, Forecast
from unriddle.model.space import all_differ
from unriddle.search.boards.survey import CHARGES, Survey
from unriddle.util.draws import seed_of, shuffled

# Each heat of a race has so many guesses, and so many deals.
_HEATS = (24, 300), (9, 900), (3, 2400)
_DEALS = 500
_PROBES = 12
# For a heat, or a table.
_WORK = 1_700_000
# What a lost game costs, in guesses. Playouts lose some games that advice would have saved.
_LOSS = 4


def best_guess(survey: Survey) -> Codes:
    listed = survey.shortlist
    # Near the limit, the quick judgement undervalues probes.
    probes = np.flatnonzero(survey.candidates.find(listed) < 0)[: _HEATS[-1][0]]
    places = np.union1d(np.arange(min(len(listed), _HEATS[0][0] - len(probes))), probes)
    sums = np.zeros(len(listed))
    for heat, (count, deals) in enumerate(_HEATS):
        places = places[:count]
        turns, lost = _played(survey, listed[places], deals, heat + 1)
        sums[places] += (turns + _LOSS * lost).sum(axis=0)
        places = places[sums[places].round(6).argsort(kind="stable")]
    best: Codes = listed[places[0]]
    return best


def forecasts(survey: Survey, guesses: Codes) -> list[Forecast]:
    turns, lost = _played(survey, guesses, _DEALS, 0)
    chances = np.zeros(len(guesses)) if survey.hopeless else 1 - lost.mean(axis=0)
    means = np.maximum(turns.mean(axis=0), len(survey.kinds))
    return [
        Forecast(round(float(m), 3), round(float(c), 3), False)
        for m, c in zip(means, chances, strict=True)
    ]


def _played(
    survey: Survey, guesses: Codes, count: int, heat: int
) -> "tuple[np.typing.NDArray[np.float64], np.typing.NDArray[np.bool_]]":
    """For each deal and guess: its turns with their luck taken out, and whether it was lost."""
    deals, probes = _deals(survey, count, seed_of(survey.boards.seed, heat)), survey.shortlist
    probes = probes[:: len(probes) // _PROBES + 1]
    turns, luck = survey.open.play_out(guesses, probes, deals, CHARGES, _WORK)
    if survey.left is None:
        return turns + luck, np.zeros(turns.shape, bool)
    return np.minimum(turns, survey.left + 1) + luck, turns > survey.left


def _deals(survey: Survey, count: int, seed: int) -> Places:
    """Each board's secrets come at even steps through its weight, in an order of their own."""
    boards, columns = survey.open, []
    for board, kind in enumerate(boards.kinds):
        edges = boards.weights[boards.lists[kind]].cumsum()
        steps = shuffled(count, seed + board) + (seed_of(seed, board) % 997 + 0.5) / 997
        columns.append(edges.searchsorted(steps * (edges[-1] / count)))
    deals = np.stack(columns, axis=1).astype(np.int32)
    secrets = np.stack([boards.lists[k][c] for k, c in zip(boards.kinds, columns, strict=True)], 1)
    differ = all_differ(secrets)
    # Where nearly every deal repeats a secret, such deals are the best guide that there is.
    return deals[differ] if 4 * differ.sum() > count else deals
