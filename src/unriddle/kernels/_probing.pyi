import numpy as np
from numpy.typing import NDArray

_Bytes = NDArray[np.uint8]
_Costs = NDArray[np.int64]

def weigh(guesses: _Bytes, secrets: _Bytes, rises: _Costs, threads: int, /) -> _Costs: ...
def climb(
    starts: _Bytes,
    secrets: _Bytes,
    rises: _Costs,
    fixed: _Bytes,
    least: _Bytes,
    work: int,
    heat: int,
    seed: int,
    threads: int,
    /,
) -> _Bytes: ...
