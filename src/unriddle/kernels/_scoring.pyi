from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

_Codes = NDArray[np.uint8]
_Indices = NDArray[np.int32]

def vectors() -> str: ...
def clues(tiles: bool, guess: _Codes, secrets: _Codes, /) -> NDArray[np.uint32]: ...
def costs(
    tiles: bool, guesses: _Codes, secrets: _Codes, measure: int, threads: int, /
) -> NDArray[np.int64]: ...
def representatives(guesses: _Codes, played: _Codes, /) -> _Indices: ...
def tree(
    tiles: bool,
    guesses: _Codes,
    secrets: _Codes,
    played: _Codes | None,
    first: _Codes | None,
    measure: int,
    mode: int,
    threads: int,
    progress: Callable[[int, int], None] | None,
    /,
) -> tuple[_Codes, _Indices, _Indices]: ...
