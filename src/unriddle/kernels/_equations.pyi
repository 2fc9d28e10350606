import numpy as np
from numpy.typing import NDArray

_Bytes = NDArray[np.uint8]

def count(allowed: _Bytes, least: _Bytes, most: _Bytes, /) -> NDArray[np.int32]: ...
def find(allowed: _Bytes, least: _Bytes, most: _Bytes, heads: NDArray[np.int32], /) -> _Bytes: ...
