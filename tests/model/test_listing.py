"""A listing finds its codes, whether few or many are looked up at once."""

import random

import numpy as np
import pytest

from unriddle.model.alphabet import Alphabet
from unriddle.model.space import Listing


@pytest.mark.parametrize("length", [1, 5, 8, 9])
@pytest.mark.parametrize("asked", [3, 1000])
def test_codes_are_found_few_or_many_at_a_time(length, asked):
    draw = random.Random(length)
    rows = [tuple(draw.choices([0, 0, 1, 127, 128, 254], k=length)) for _ in range(1000)]
    listed = sorted(set(rows[::2]))
    listing = Listing(Alphabet(("a",)), np.array(listed, np.uint8))
    expected = [listed.index(row) if row in listed else -1 for row in rows[:asked]]
    assert listing.find(np.array(rows[:asked], np.uint8)).tolist() == expected
