from collections.abc import Callable, Sequence

class Search:
    def advance(self, most: int, until: int, /) -> bytes:
        """Up to `most` rows, found before `work` reaches `until`.

        A row has a digit for each letter, then 1 if exact arithmetic must confirm them.
        """
    @property
    def finished(self) -> bool: ...
    @property
    def share(self) -> float: ...
    @property
    def work(self) -> int: ...

def start(
    base: int,
    allowed: Sequence[int],
    windows: Sequence[tuple[Sequence[int], int, int]],
    programs: Sequence[tuple[bytes, Sequence[bytes], int]],
    orders: Sequence[Sequence[int]],
    /,
) -> Search:
    """A search in the most promising of the orders. `allowed` has a bit set for each letter."""

def workable(weights: Sequence[int], constant: int, sets: Sequence[int], /) -> list[int]:
    """The members of each bit set that can help make `sum(weight * value) + constant` zero.

    All values differ, but for the last two, which are carries.
    """

class Vocabulary:
    def __init__(self, words: Sequence[bytes], /) -> None:
        """The words come longest first."""
    def sums(
        self,
        result: int,
        addends: int,
        base: int,
        lone_zero: bool,
        start: int,
        count: int,
        threads: int,
        progress: Callable[[float], None],
        /,
    ) -> tuple[list[list[int]], int]:
        """The addends of each sum with one solution, and of each too long to judge in 64 bits.

        It tries `count` choices of first addend from `start`, and also returns how many there are.
        """
