from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

IMPOSSIBLE: int
MAX_SECRETS: int
NO_LIMIT: int
ALL: int
ENDLESS: int

def cell_bytes(tiles: bool, length: int, /) -> int: ...

class Solver:
    def __init__(
        self,
        secrets: NDArray[np.uint8],
        weights: NDArray[np.uint32] | None,
        guesses: NDArray[np.uint8],
        tiles: bool,
        mode: int,
        symmetric: bool,
        memory: int,
        threads: int,
    ) -> None: ...
    @property
    def nodes(self) -> int: ...
    @property
    def work(self) -> int: ...
    def openers(
        self, count: int, favour: NDArray[np.uint32] | None
    ) -> tuple[list[tuple[int, int]], int]: ...
    def play(
        self,
        guesses: Sequence[int],
        left: int,
        bar: int,
        margin: int,
        deep: bool,
        width: int,
        work_limit: int,
        poll: Callable[[], None] | None,
    ) -> list[tuple[int, int, bool] | None]: ...
    def parts(
        self, guess: int, left: int, bar: int, known: Sequence[tuple[int, int, int]]
    ) -> tuple[int, list[tuple[int, int, int, int]]]: ...
    def solve_part(
        self, guess: int, left: int, secret: int, bar: int, poll: Callable[[], None] | None
    ) -> tuple[int, int]: ...
    def tree(
        self, guess: int, left: int, width: int, poll: Callable[[], None] | None
    ) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]] | None: ...
