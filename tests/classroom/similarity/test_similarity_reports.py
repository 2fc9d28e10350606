"""Tests how matches are shown, on a page and in a terminal."""

from rich.cells import cell_len

from unriddle.classroom._similarity import (
    Excerpt,
    Match,
    Passage,
    side_by_side,
    similarity_page,
)

PASSAGE = Passage(
    Excerpt("a.py", 9, 11, "if x < 1:\n\n\treturn x"),
    Excerpt("b.py", 2, 2, "if number_of_pegs < 1: return number_of_pegs"),
)
MATCH = Match("Al", "Bo", 0.8, 0.5, (PASSAGE,))


def match_with(text):
    """Return a match in which every name and all the code is this text."""
    excerpt = Excerpt(text, 1, 1, text)
    return Match(text, text, 1.0, 1.0, (Passage(excerpt, excerpt),))


def test_the_terminal_shows_two_numbered_columns():
    assert side_by_side(MATCH, 50) == [
        "80% of Al's code matches 50% of Bo's.",
        "",
        "Al                      | Bo",
        "a.py, lines 9-11        | b.py, line 2",
        " 9  if x < 1:           | 2  if number_of_pegs...",
        "11      return x        |",
    ]


def test_the_terminal_says_how_much_it_leaves_out():
    long = Excerpt("a.py", 1, 100, "\n".join(["pass"] * 100))
    lines = side_by_side(MATCH._replace(passages=(Passage(long, long),) * 5), 43)
    assert len(lines) == 41
    assert lines[-3:] == ["... 85 more lines    | ... 85 more lines", "", "... and 3 more passages"]


def test_wide_and_control_characters_do_not_upset_the_terminal():
    lines = side_by_side(match_with("\x1b[2J\u202e" + "数" * 40), 60)
    assert all(line.isprintable() and cell_len(line) <= 60 for line in lines)
    assert cell_len(lines[-1].split("|")[0]) == 29


def test_the_page_has_the_shares_and_the_numbered_lines():
    page = similarity_page([MATCH])
    assert page.startswith("<!DOCTYPE html>")
    assert "<td>Al<td>80%<td>Bo<td>50%" in page
    assert '<li value="9">if x &lt; 1:</li><li value="11">    return x</li>' in page


def test_the_page_escapes_all_that_students_wrote():
    page = similarity_page([match_with("<script>\udc80")])
    assert b"<script" not in page.encode()
    assert page.count("&lt;script&gt;?") == 12


def test_a_page_without_matches_says_so():
    page = similarity_page([])
    assert page.startswith("<!DOCTYPE html>")
    assert "No submissions are suspiciously alike." in page
