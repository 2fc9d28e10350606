"""WordMath: solve an alphametic by trying every order of the digits."""

from itertools import product

from unriddle.classroom._tasks import Task
from unriddle.classroom.wordmath import _orders, lettersIn, permutations, solvePuzzle, swap

TEXTS = ("", "A", "BA", "AA", "a", "Aa", "A + B", "A == 1", "TWO + TWO == FOUR", "Send + more")
# Small enough to try every order, and none has a solution in which a whole word is 0.
PUZZLES = [
    ("A == 1", 1),
    ("A == 2", 2),
    ("A + A == B", 2),
    ("A + A == B", 4),
    ("AB + 1 == AC", 2),
    ("AB + AB == BA", 3),
    ("BANANA == 102020", 2),
    ("HE + ME == WE", 3),
    ("HE + ME == WE", 4),
    ("AB + BC == CDA", 5),
    ("ON + ON + ON == NOW", 5),
]


def not_a_list(got: str, text: str) -> bool:
    """The letters are right, but must be returned as a list."""
    return not isinstance(got, list) and sorted(got) == lettersIn(text)


def unsorted(got: list[str], text: str) -> bool:
    """The letters are right, but are not sorted."""
    return sorted(got) == lettersIn(text)


def repeated(got: list[str], text: str) -> bool:
    """A letter that comes twice in the text is listed twice."""
    return sorted(set(got)) == lettersIn(text)


def case_matters(got: list[str], text: str) -> bool:
    """Small letters are not handled. They count as their capitals."""
    return text != text.upper() and all(map(str.isalpha, got))


def not_only_letters(got: list[str], text: str) -> bool:
    """Characters that are not letters are listed too."""
    return not all(map(str.isalpha, got))


def overwritten(got: tuple[list[str], int, int], aList: list[str], pos0: int, pos1: int) -> bool:
    """One entry is overwritten before it has been moved, so both end up the same."""
    return got[0][pos0] == got[0][pos1]


def not_strings(got: list[list[int]], NN: int) -> bool:
    """Each order must be one string of digits, such as "012"."""
    return not all(isinstance(order, str) for order in got)


def another_order(got: list[str], NN: int) -> bool:
    """All the strings are there, but not in the order of countdown QuickPerm, where each is one
    swap from the last."""
    return sorted(got) == sorted(permutations(NN))


def first_left_out(got: list[str], NN: int) -> bool:
    """The first string, from before any swap, is left out."""
    return got == permutations(NN)[1:]


def solutions(orders: list[str], wordMath: str) -> set[str]:
    return {order[: len(lettersIn(wordMath))] for order in orders}


def every_solution(wordMath: str, maxDigit: int) -> set[str]:
    return solutions(_orders(wordMath, maxDigit), wordMath)


def solves(got: list[str], wordMath: str, maxDigit: int) -> bool:
    """In any order, and a solution may come once for each order of the unused digits."""
    digits = list("0123456789"[: maxDigit + 1])
    whole = all(isinstance(order, str) and sorted(order) == digits for order in got)
    same = solutions(got, wordMath) == every_solution(wordMath, maxDigit)
    return isinstance(got, list | tuple) and whole and same and len(set(got)) == len(got)


def largest_digit_unused(got: list[str], wordMath: str, maxDigit: int) -> bool:
    """The largest digit is never used. The digits run from 0 up to and including maxDigit."""
    return not any(str(maxDigit) in order for order in got) and (
        len(lettersIn(wordMath)) > maxDigit or solves(got, wordMath, maxDigit - 1)
    )


def stops_at_the_first(got: list[str], wordMath: str, maxDigit: int) -> bool:
    """It stops at the first solution. A puzzle may have several."""
    return len(got) == 1 and solutions(got, wordMath) < every_solution(wordMath, maxDigit)


def leading_zero(got: list[str], wordMath: str, maxDigit: int) -> bool:
    """A word is allowed to start with 0."""
    letters = lettersIn(wordMath)
    firsts = [letters.index(word[0]) for word in wordMath.split() if word.isalpha()]
    extra = solutions(got, wordMath) - every_solution(wordMath, maxDigit)
    return bool(extra) and all(any(each[place] == "0" for place in firsts) for each in extra)


TASKS = [
    Task(
        lettersIn,
        [(text,) for text in TEXTS],
        mistakes=[not_a_list, unsorted, repeated, case_matters, not_only_letters],
    ),
    Task(
        permutations,
        [(NN,) for NN in range(1, 7)],
        mistakes=[not_strings, another_order, first_left_out],
    ),
    Task(
        swap,
        [(list("abcd"[:n]), *places) for n in (2, 3, 4) for places in product(range(n), repeat=2)],
        mistakes=[overwritten],
    ),
    Task(
        solvePuzzle,
        PUZZLES,
        allows=solves,
        mistakes=[largest_digit_unused, stops_at_the_first, leading_zero],
    ),
]
