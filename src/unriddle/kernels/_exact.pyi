from collections.abc import Callable, Sequence
from typing import Annotated

import numpy
from numpy.typing import NDArray


IMPOSSIBLE: int = 1152921504606846976

MAX_SECRETS: int = 65535

NO_LIMIT: int = 255

ALL: int = 4294967295

ENDLESS: int = 18446744073709551615

def cell_bytes(arg0: int, arg1: int, /) -> int: ...

class Search:
    def __init__(self, secrets: Annotated[NDArray[numpy.uint8], dict(shape=(None, None), order='C', device='cpu', writable=False)], weights: Annotated[NDArray[numpy.uint32], dict(shape=(None,), order='C', device='cpu', writable=False)] | None, guesses: Annotated[NDArray[numpy.uint8], dict(shape=(None, None), order='C', device='cpu', writable=False)], rule: tuple[int, Annotated[NDArray[numpy.uint32], dict(shape=(None, None), order='C', device='cpu', writable=False)] | None], mode: int, symmetric: bool, memory: int, threads: int) -> None: ...

    @property
    def nodes(self) -> int: ...

    @property
    def work(self) -> int: ...

    def openers(self, count: int, favour: Annotated[NDArray[numpy.uint32], dict(shape=(None,), order='C', device='cpu', writable=False)] | None) -> tuple[list[tuple[int, int]], int]: ...

    def play(self, guesses: Sequence[int], left: int, cutoff: int, margin: int, deep: bool, width: int, work_limit: int, poll: Callable[[], None] | None) -> list[tuple[int, int, bool] | None]: ...

    def parts(self, guess: int, left: int, cutoff: int, known: Sequence[tuple[int, int, int]]) -> tuple[int, list[tuple[int, int, int, int]]]: ...

    def solve_part(self, guess: int, left: int, secret: int, cutoff: int, poll: Callable[[], None] | None) -> tuple[int, int]: ...

    def tree(self, guess: int, left: int, width: int, poll: Callable[[], None] | None) -> tuple[Annotated[NDArray[numpy.int32], dict(shape=(None,))], Annotated[NDArray[numpy.int32], dict(shape=(None,))], Annotated[NDArray[numpy.int32], dict(shape=(None,))]] | None: ...
