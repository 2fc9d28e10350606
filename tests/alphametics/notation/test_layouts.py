"""Puzzles as books print them."""

import random
import re

import pytest

from unriddle.alphametics import solve
from unriddle.alphametics.drawing import as_text
from unriddle.alphametics.puzzle import read_puzzle
from unriddle.alphametics.solving import digits_with_blanks
from unriddle.util.errors import Malformed

FEYNMAN = """
         ??A?
      -------
?A? ) ????A??
      ??AA
      ----
       ???A
        ??A
       ----
        ????
        ?A??
        ----
         ????
         ????
"""
SEVEN_SEVENS = """
              **7**
         ----------
****7* ) **7*******
         ******
         -------
         *****7*
         *******
         -------
           *7****
           *7****
           -------
           *******
           ****7**
           --------
             ******
             ******
             ------
                  0
"""
LONE_EIGHT = """
        xx8xx
    ---------
xxx )xxxxxxxx
      xxx
     ------
       xxxx
        xxx
       ------
         xxxx
         xxxx
"""
PRODUCT = "  ?7?\nx  ?3\n-----\n  8??\n1???\n-----\n1??68\n"


def numbers(solution):
    return " ".join(re.findall(r"\d+", solution.filled))


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (FEYNMAN, "7289 484 3527876 3388 1398 968 4307 3872 4356 4356"),
        (FEYNMAN.replace("?", "."), "7289 484 3527876"),
        (FEYNMAN.replace("\n", "\r\n\r\n"), "7289 484 3527876"),
        (SEVEN_SEVENS, "58781 125473 7375428413"),
        (LONE_EIGHT, "80809 124 10020316"),
        (LONE_EIGHT.upper(), "80809 124 10020316"),
        ("7 ) 8?1 ( 1?3", "123 7 861"),
        ("Puzzle 12:" + FEYNMAN, "7289 484"),
        ("Feynman\n" + FEYNMAN, "7289 484"),
        ("12.\n" + PRODUCT, "276 43"),
        ("Addition\n\n SEND\n+MORE\n-----\nMONEY", "9567 1085"),
        ("Long sum\nSEND + MORE = MONEY", "9567 1085"),
        ("*\t8\t*\n+\t1\t4\n-----\n1\t9\t7", "183 14 197"),
        ("17\nx ..\n----\n85\n1..\n----\n.55", "17 15 85 170 255"),
        ("36\nx 1*\n---\n*6\n*60\n---\n396", "36 11 36 360"),
        ("  123\n x 4?\n-----\n  615\n 492-\n-----\n 5535", "123 45"),
        ("   1?3\n x 10?\n-----\n   246\n  000\n 123\n-----\n 12546", "123 102"),
        ("  1?3r2\n  ___\n7)863\n  7\n  16\n  14\n   23\n   21\n    2", "123 7 863"),
        (" АБВГ\nх 4\n-----\nГВБА", "2178 4"),
        ("ABCD x 4 = DCBA", "2178 4"),
        (PRODUCT, "276 43 828 1104 11868"),
        (PRODUCT.replace("?", "*"), "276 43 828 1104 11868"),
        (PRODUCT.replace("?", "x"), "276 43 828 1104 11868"),
        ("?7?\nx ?3\n---\n8??\n1???\n---\n1??68", "276 43 828 1104 11868"),
        (PRODUCT.replace("1???", "1???0"), "276 43 828 11040 11868"),
        ("    . 7 .\n×     . 3\n---\n    8 . .\n1 . . .\n---\n1 . . 6 8", "276 43 828 1104"),
        ("  SEE\nx  SO\n-----\n EMOO\nMESS\n-----\nMIMEO", "911 92 1822 8199 83812"),
        ("  1*3\n+ 2*4\n-----\n  307\n", "103 204 307"),
        ("1*3\n2*4\n---\n307", "103 204 307"),
        (" 9?\n-?7\n---\n 45", "92 47 45"),
        *((f"ABCD\n  {sign}4\n----\nDCBA\n", "2178 4 8712") for sign in "xX*×"),
    ],
)
def test_a_printed_puzzle_has_its_one_solution(text, start):
    (solution,) = solve(text)
    assert numbers(solution).startswith(start)
    # What is shown can be typed in again, filled in or not.
    assert [each.filled for each in solve(str(read_puzzle(text)))] == [solution.filled]
    assert list(solve(solution.filled)) == [{}]


def test_a_long_multiplication_is_drawn_filled_in():
    (solution,) = solve(PRODUCT)
    assert as_text(read_puzzle(PRODUCT), digits_with_blanks(solution)).splitlines() == [
        "    ?7?        276",
        "×    ?3    ×    43",
        "-------    -------",
        "    8??        828",
        "  1???       1104",
        "-------    -------",
        "  1??68      11868",
    ]
    assert "484 ) 3527876" in next(solve(FEYNMAN))._repr_html_()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" 1.3\n+2.4\n----\n 3.7", "decimal points or unknown digits"),
        ("**7\n*3\n---\n***", "a times sign or an unknown digit"),
        ("\n".join(map(str.strip, LONE_EIGHT.splitlines())), "which of its digits is 0"),
        ("12\nx 345\n---\n60\n48\n---\n4140", "each digit but 0 has one"),
        ("7 ) 861\n7\n--\n16", "needs one quotient"),
        ("2??\n----\n43 ) 8809\n86\n--\n???\n172\n---\n??", "line up the rows"),
        ("  1?3 R 2\n7)863", "remainder only as the last row"),
        ("  1?3\n7)861\n -700\n  161\n -140\n   21\n  -21", "leave out the zeros"),
        ("1234\n7 ) 86", "more digits than"),
        ("AB\n+ CD\n--\nEF\nGH", "follows the total"),
    ],
)
def test_a_doubtful_layout_names_its_doubt(text, cause):
    with pytest.raises(Malformed, match=cause):
        solve(text)


def multiplied(number, by):
    rows = [str(number * int(d)) + " " * n for n, d in enumerate(str(by)[::-1]) if d != "0"]
    rows = [str(number), str(by), "-----", *rows, "-----", str(number * by)]
    return "\n".join(" ×"[n == 1] + row.rjust(9) for n, row in enumerate(rows))


def divided(number, by):
    digits, rows, rest = str(number), [], 0
    for end, digit in enumerate(digits, 1):
        if (rest := 10 * rest + int(digit)) >= by:
            rows += [str(rest).rjust(end), str(rest - rest % by).rjust(end), "---"]
            rest %= by
    rows = [str(number // by).rjust(len(digits)), "---", *rows[1:], str(rest).rjust(len(digits))]
    lines = [" " * (len(str(by)) + 3) + row for row in rows]
    return "\n".join([*lines[:2], f"{by} ) {number}", *lines[2:]])


@pytest.mark.parametrize(
    ("worked", "firsts", "seconds"),
    [(multiplied, range(10, 100), range(100, 130)), (divided, range(1000, 1400), range(2, 13))],
)
def test_hidden_digits_have_just_the_solutions_that_working_by_hand_gives(worked, firsts, seconds):
    draw = random.Random(0)
    texts = [worked(first, second) for first in firsts for second in seconds]
    for text in draw.sample(texts, 60):
        hidden = re.sub(r"\d", lambda digit: draw.choice([digit[0], "?"]), text)
        pattern = re.compile(re.escape(hidden).replace(r"\?", r"\d"))
        found = [numbers(each).split() for each in solve(hidden)]
        pairs = [
            (int(n[0]), int(n[1])) if worked is multiplied else (int(n[2]), int(n[1]))
            for n in found
        ]
        assert all(pattern.fullmatch(worked(*pair)) for pair in pairs), hidden
        inside = [pair for pair in pairs if pair[0] in firsts and pair[1] in seconds]
        assert len(inside) == sum(bool(pattern.fullmatch(each)) for each in texts), hidden
