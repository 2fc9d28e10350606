"""Judging guesses over several boards, playing games out, and the exact endgame."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels import _boards
from unriddle.model import Codes, Rule

# The exact search takes so many candidates, over so many boards.
MAX_SECRETS, MAX_BOARDS = _boards.MAX_SECRETS, _boards.MAX_BOARDS
Places = NDArray[np.int32]


class Charges(NamedTuple):
    """As in native/boards/playouts.hpp."""

    stall: float
    miss: float
    bit: float


class OpenBoards(NamedTuple):
    rule: Rule
    secrets: Codes
    weights: NDArray[np.float64]
    # Candidates, as places in `secrets` with the likeliest first, and which list each board has.
    lists: list[Places]
    kinds: Places

    def judge(self, guesses: Codes, charges: Charges) -> NDArray[np.float64]:
        """Lower is better."""
        rule, copies = self.rule.for_kernel(guesses, self.secrets), np.bincount(self.kinds)
        given = self.secrets, self.weights, self.lists, copies.astype(np.int32)
        return _boards.judge(rule, guesses, *given, charges)

    def play_out(
        self, guesses: Codes, probes: Codes, deals: Places, charges: Charges, work: int
    ) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
        """The turns and the luck of each guess, for as many deals as the work allows.

        A deal has, for each board, a place in its list.
        """
        rule = self.rule.for_kernel(np.concatenate([guesses, probes, self.secrets]), self.secrets)
        given = self.secrets, self.weights, self.lists, self.kinds
        turns, luck = _boards.play_out(rule, guesses, probes, *given, deals, charges, work)
        return turns.reshape(-1, len(guesses)), luck.reshape(-1, len(guesses))

    def endgame(
        self,
        probes: Codes,
        deals: Codes,
        weights: NDArray[np.int64],
        asked: Places,
        *,
        left: int,
        best_only: bool,
        work: int,
    ) -> NDArray[np.int64]:
        """The weight lost and the total of each guess asked, or nothing if the work runs out.

        Guesses are numbered through the secrets and then the probes. A deal has, for each board, a
        place in `secrets`. With `best_only`, a guess gets -1 unless it beats all before it.
        """
        guesses = np.concatenate([self.secrets, probes])
        rule, count = self.rule.for_kernel(guesses, self.secrets), len(self.secrets)
        tolls = _boards.endgame(rule, guesses, count, deals, weights, asked, left, best_only, work)
        return tolls.reshape(-1, 2)
