"""English numbers as single words, such as ONEHUNDREDTWO."""

LARGEST_NUMERAL = 1000

_SMALL = """ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN ELEVEN TWELVE THIRTEEN FOURTEEN FIFTEEN
SIXTEEN SEVENTEEN EIGHTEEN NINETEEN"""
_TENS = "TWENTY THIRTY FORTY FIFTY SIXTY SEVENTY EIGHTY NINETY"


def numeral(number: int) -> str:
    """Nothing for 0."""
    for size, name in (1000, "THOUSAND"), (100, "HUNDRED"):
        if number >= size:
            return numeral(number // size) + name + numeral(number % size)
    if number >= 20:
        return _TENS.split()[number // 10 - 2] + numeral(number % 10)
    return _SMALL.split()[number - 1] if number else ""
