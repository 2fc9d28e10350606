"""How the functions that solve a puzzle are marked, in the WordMath exercise.

Students solve an alphametic, such as "HE + ME == WE", by trying every *order* of the digits from 0
to `maxDigit`. An order is a string such as "01234". Its first digits go to the puzzle's letters in
alphabetical order, here E=0, H=1, M=2 and W=3, and the rest are unused. They write four functions:

    lettersIn(text)                   lists the different letters
    permutations(NN)                  lists every order of the digits below NN
    swap(aList, pos0, pos1)           exchanges two entries in place
    solvePuzzle(wordMath, maxDigit)   lists the orders that make the puzzle true, and prints each

The tasks at the end tie everything together; see `Task`. Each function that one lists as a mistake
takes what the student's function gave, then the arguments, and returns whether that shows the
mistake. One that raises counts as false. Its docstring is what the student reads.
"""

import re
from functools import cache
from itertools import product
from string import ascii_uppercase, digits

from unriddle.classroom._exercises.exercise import Sample, part_for
from unriddle.classroom._judging.dialogues import plain_text
from unriddle.classroom._judging.functions import judge, verdict_from
from unriddle.classroom._judging.scheme import Case, Scheme
from unriddle.classroom._judging.student import Student, call_all
from unriddle.classroom._judging.task import Task
from unriddle.classroom.wordmath import _solving_orders, lettersIn, permutations, solvePuzzle, swap
from unriddle.views.marking import Description, Example, Fault, Verdict

# lettersIn

TEXTS: tuple[str, ...] = (
    "",
    "A",
    "BA",
    "AA",
    "a",
    "Aa",
    "A + B",
    "A == 1",
    "TWO + TWO == FOUR",
    "Send + more",
)
# These have the whole alphabet, and the characters on each side of it.
TEXTS += (f"@{ascii_uppercase[::-1]}[", f"`{ascii_uppercase.lower()}{{", "A_B")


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


# permutations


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


# swap

# Every pair of positions, in lists of two to four entries.
SWAP_INPUTS = [
    (list("abcd"[:length]), pos0, pos1)
    for length in (2, 3, 4)
    for pos0, pos1 in product(range(length), repeat=2)
]


def overwritten(got: tuple[list[str], int, int], aList: list[str], pos0: int, pos1: int) -> bool:
    """One entry is overwritten before it has been moved, so both end up the same."""
    # `swap` works in place, so `got` is its three arguments after the call.
    list_after = got[0]
    return list_after[pos0] == list_after[pos1]


# solvePuzzle

# Each is a puzzle with its largest digit. They are small enough to try every order, and none has a
# solution in which a whole word is 0.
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
    ("A + B == C", 3),
    ("A + B == CD", 3),
]
NOT_PRINTED = "A solution is returned, but is not printed. Each one must be shown."


def solutions_in(orders: list[str], wordMath: str) -> set[str]:
    """Return the distinct solutions among these orders, which are the orders less unused digits."""
    letter_count = len(lettersIn(wordMath))
    return {order[:letter_count] for order in orders}


@cache
def true_solutions(wordMath: str, maxDigit: int) -> set[str]:
    """Return every solution of the puzzle, each as the digits of its letters."""
    return solutions_in(_solving_orders(wordMath, maxDigit), wordMath)


def solves_puzzle(got: list[str], wordMath: str, maxDigit: int) -> bool:
    """Return whether the answer lists all the solutions and nothing else, in any sequence.

    A solution may come once for each arrangement of the unused digits, but no string comes twice.
    """
    all_digits = list(digits[: maxDigit + 1])
    all_are_orders = all(isinstance(order, str) and sorted(order) == all_digits for order in got)
    has_same_solutions = solutions_in(got, wordMath) == true_solutions(wordMath, maxDigit)
    return (
        isinstance(got, list | tuple)
        and all_are_orders
        and has_same_solutions
        and len(set(got)) == len(got)
    )


def largest_digit_unused(got: list[str], wordMath: str, maxDigit: int) -> bool:
    """The largest digit is never used. The digits run from 0 up to and including maxDigit."""
    if any(str(maxDigit) in order for order in got):
        return False
    too_few_digits_without_it = len(lettersIn(wordMath)) > maxDigit
    return too_few_digits_without_it or solves_puzzle(got, wordMath, maxDigit - 1)


def stops_at_the_first(got: list[str], wordMath: str, maxDigit: int) -> bool:
    """It stops at the first solution. A puzzle may have several."""
    return len(got) == 1 and solutions_in(got, wordMath) < true_solutions(wordMath, maxDigit)


def leading_zero(got: list[str], wordMath: str, maxDigit: int) -> bool:
    """A word is allowed to start with 0."""
    letters = lettersIn(wordMath)
    initial_indexes = [letters.index(word[0]) for word in wordMath.split() if word.isalpha()]
    false_solutions = solutions_in(got, wordMath) - true_solutions(wordMath, maxDigit)
    return bool(false_solutions) and all(
        any(solution[index] == "0" for index in initial_indexes) for solution in false_solutions
    )


def shows_solution(printed: str, wordMath: str, solution: str) -> bool:
    """Return whether some text shows a solution, which is the digits of the puzzle's letters.

    It may give the value of each word, the digits in the letters' order, or each letter's digit.
    """
    letters = lettersIn(wordMath)
    table = str.maketrans("".join(letters), solution)
    values = {word.translate(table) for word in re.findall("[A-Z]+", wordMath)}
    if values <= set(re.findall(r"\d+", printed)):
        return True
    if re.search(r"[\W_]*".join(solution), printed):
        return True
    pairs = zip(letters, solution, strict=True)
    return all(re.search(rf"(?i)\b{letter}\W*(is )?{digit}", printed) for letter, digit in pairs)


def judge_with_printing(scheme: Scheme, student: Student) -> Verdict:
    """Return the verdict on `solvePuzzle`, which must also print the solutions that it returns."""
    verdict = judge(scheme, student)
    if verdict.status != "pass" and (verdict.status != "fail" or not verdict.faults[0].example):
        return verdict
    records = call_all(student, scheme.rules, [case.request for case in scheme.cases])
    for case, record in zip(scheme.cases, records, strict=False):
        wordMath, maxDigit = case.arguments
        if record.error or not record.printed:
            continue
        printed = plain_text(record.printed[0])
        # A solution that is not even returned is a fault of the answer, and has been reported.
        returned = repr(record.answers[0])
        for solution in sorted(true_solutions(wordMath, maxDigit)):
            if f"'{solution}" in returned and not shows_solution(printed, wordMath, solution):
                pairs = zip(lettersIn(wordMath), solution, strict=True)
                expected = ", ".join(f"{letter}={digit}" for letter, digit in pairs)
                got = printed.strip() or Description("nothing printed")
                example = Example(case.arguments, Description(f"{expected} in some form"), got)
                return verdict_from(scheme.name, [*verdict.faults, Fault(NOT_PRINTED, example)])
    return verdict


def solution_sample(case: Case) -> Sample | None:
    """Return a puzzle's answer for the self-check, unless unused digits allow several answers."""
    wordMath, maxDigit = case.arguments
    if len(lettersIn(wordMath)) < maxDigit:
        return None
    return Sample(case.arguments, "same items", case.answer)


LETTERS_IN = part_for(
    Task(
        lettersIn,
        [(text,) for text in TEXTS],
        mistakes=[not_a_list, unsorted, repeated, case_matters, not_only_letters],
    )
)
PERMUTATIONS = part_for(
    Task(
        permutations,
        [(NN,) for NN in range(1, 7)],
        mistakes=[not_strings, another_order, first_left_out],
    )
)
SWAP = part_for(Task(swap, SWAP_INPUTS, mistakes=[overwritten]))
SOLVE_PUZZLE = part_for(
    Task(
        solvePuzzle,
        PUZZLES,
        allows=solves_puzzle,
        mistakes=[largest_digit_unused, stops_at_the_first, leading_zero],
    ),
    judge=judge_with_printing,
    sample=solution_sample,
)
