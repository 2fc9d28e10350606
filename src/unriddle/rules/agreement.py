"""Whether any string at all would give some counts, however far it is from being a word."""

from collections.abc import Sequence

# A guess, how many symbols it shares with the secret, and how many are exact if that is told.
Told = tuple[list[str], int, int | None]

_MOST_COMPARISONS = 300_000


def agree(rows: Sequence[Told], length: int) -> bool:
    """False too if bounded work finds none."""
    # "" stands for the symbols that were never tried.
    symbols = ["", *sorted({symbol for guess, _, _ in rows for symbol in guess})]
    ordered, work = any(exact is not None for _, _, exact in rows), 0

    def extend(code: list[str], missing: list[tuple[int, int | None]]) -> bool:
        nonlocal work
        at, work = len(code), work + len(rows)
        if not all(0 <= count <= length - at for pair in missing for count in pair if count):
            return False
        if at == length or work > _MOST_COMPARISONS:
            return at == length
        for symbol in symbols[0 if ordered or not code else symbols.index(code[-1]) :]:
            after = [
                (
                    shared - (guess.count(symbol) > code.count(symbol)),
                    None if exact is None else exact - (guess[at] == symbol),
                )
                for (guess, _, _), (shared, exact) in zip(rows, missing, strict=True)
            ]
            if extend([*code, symbol], after):
                return True
        return False

    return extend([], [(shared, exact) for _, shared, exact in rows])
