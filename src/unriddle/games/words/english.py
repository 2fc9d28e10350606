"""The built-in English list, which scripts/make_english.py writes."""

import zlib
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Listing, Words
from unriddle.util.errors import BadOption

FOLDER = Path(__file__).parents[2] / "data" / "english"
LENGTHS = range(4, 13)
ALPHABET = Words(tuple(ascii_lowercase))

# A setter picks words that players know, so weights are nearly level over everyday words and then
# fall with each of SCOWL's levels.
LEVEL_WEIGHTS = {10: 500, 20: 500, 35: 300, 40: 175, 50: 75, 55: 40, 60: 20, 70: 5, 80: 1}
# Setters also avoid inflections: -s most of all, then -ed, -ing, and -er or -est. x is coarse.
FORM_WEIGHTS = {"-": 50, "s": 1, "d": 5, "g": 15, "r": 25, "x": 1}
# Up to these levels, words are in every small dictionary, and are known to most players.
COMMON_LEVEL = 35
EVERYDAY_LEVEL = 50
# Seeds, trees and checkpoints rest on an edition's words and weights, so one never changes.
EDITIONS = 2


class Graded(NamedTuple):
    words: Listing
    # Masks of `words`: those that are not coarse, those of them that people know, and fair secrets.
    polite: NDArray[np.bool_]
    everyday: NDArray[np.bool_]
    common: NDArray[np.bool_]


def english(length: int, edition: int = EDITIONS) -> Graded:
    if length not in LENGTHS:
        raise BadOption(
            f"the built-in list has words of {LENGTHS[0]} to {LENGTHS[-1]} letters; "
            f"for {length}, give your own with --answers"
        )
    text = zlib.decompress((FOLDER / f"{length}.txt.gz").read_bytes(), wbits=31)
    lines = np.frombuffer(text, np.uint8).reshape(-1, length + EDITIONS * len(" 35 -") + 1)
    if edition < EDITIONS:
        lines = lines[_grades(lines, edition)[0] > 0]
    (levels, forms), (first_levels, first_forms) = _grades(lines, edition), _grades(lines, 1)
    by_level, by_form = np.zeros((2, 128), np.uint32)
    by_level[list(LEVEL_WEIGHTS)] = list(LEVEL_WEIGHTS.values())
    by_form[list(map(ord, FORM_WEIGHTS))] = list(FORM_WEIGHTS.values())
    return Graded(
        Listing(ALPHABET, lines[:, :length] - ord("a"), by_level[levels] * by_form[forms]),
        polite=forms != ord("x"),
        everyday=(levels <= EVERYDAY_LEVEL) & (forms != ord("x")),
        # As the first edition had them, so that every seed and date keeps its secret.
        common=(first_levels > 0) & (first_levels <= COMMON_LEVEL) & (first_forms == ord("-")),
    )


def _grades(lines: NDArray[np.uint8], edition: int) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Each word's level in an edition, which is 0 if it is not there, and its form."""
    at = (edition - 1 - EDITIONS) * len(" 35 -")
    return (lines[:, at] - ord("0")) * 10 + (lines[:, at + 1] - ord("0")), lines[:, at + 3]


@cache
def slurs() -> frozenset[str]:
    lines = (FOLDER / "slurs.txt").read_text("ascii").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
