"""Spells numbers as single English words, such as ONEHUNDREDTWO, for use in alphametics."""

LARGEST_NUMERAL = 1000

_BELOW_TWENTY = (
    *("", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN", "ELEVEN"),
    *("TWELVE", "THIRTEEN", "FOURTEEN", "FIFTEEN", "SIXTEEN", "SEVENTEEN", "EIGHTEEN", "NINETEEN"),
)
_TENS = ("", "TEN", "TWENTY", "THIRTY", "FORTY", "FIFTY", "SIXTY", "SEVENTY", "EIGHTY", "NINETY")


def numeral(number: int) -> str:
    """Return a number's name in capitals, with no spaces, hyphens or "and". For 0 it is ""."""
    for size, name in (1000, "THOUSAND"), (100, "HUNDRED"):
        if number >= size:
            return numeral(number // size) + name + numeral(number % size)
    if number >= 20:
        return _TENS[number // 10] + numeral(number % 10)
    return _BELOW_TWENTY[number]
