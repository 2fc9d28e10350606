import numpy as np
from numpy.typing import NDArray

_Bytes = NDArray[np.uint8]
_Logs = NDArray[np.int32]
_Costs = NDArray[np.int64]

BIT: int
IMPOSSIBLE: int

def exhaust(
    guesses: _Bytes,
    counts: _Bytes,
    symbols: int,
    repeats: bool,
    prefix: _Bytes,
    limit: int,
    work: int,
    /,
) -> tuple[_Bytes, bool]: ...
def beam(
    adds: _Bytes,
    priors: _Logs,
    singles: _Logs,
    pairs: _Logs,
    centres: _Bytes,
    targets: _Bytes,
    weights: _Logs,
    width: int,
    seed: int,
    /,
) -> tuple[_Bytes, _Logs]: ...
def anneal(
    guesses: _Bytes,
    counts: _Bytes,
    symbols: int,
    repeats: bool,
    starts: _Bytes,
    steps: int,
    seed: int,
    threads: int,
    /,
) -> tuple[_Bytes, _Costs]: ...
def climb(
    starts: _Bytes,
    secrets: _Bytes,
    symbols: int,
    repeats: bool,
    part_costs: _Costs,
    win: int,
    sweeps: int,
    seed: int,
    threads: int,
    /,
) -> tuple[_Bytes, _Costs]: ...
