"""The Alphametics view."""

import re

import pytest
from playwright.sync_api import expect

from unriddle.alphametics import explain

PRODUCT = "  ?7?\nx  ?3\n-----\n  8??\n1???\n-----\n1??68"
DIVISION = "   1?3\n  ----\n7)8?1\n  7\n  -\n  1?\n  14\n  --\n   2?\n   21"


def set_puzzle(user, text, base=""):
    user.open("alphametics")
    user.fill("Puzzle", text)
    user.fill("Base", base)
    user.tap("Set the puzzle")


def test_alphametics_by_hand_explained_and_solved(user):
    user.open("alphametics")
    user.fill("S", "0")
    expect(user.page.get_by_label("S", exact=True)).to_have_attribute("aria-invalid", "true")
    user.tap("Hint", "Hint")
    expect(user.page.get_by_label("M", exact=True)).to_have_value("1")
    for letter, digit in zip("SENDORY", "9567082", strict=True):
        user.fill(letter, digit)
    expect(user.main).to_contain_text("Solved.")
    user.tap("Explain", "Next")
    user.reload()
    expect(user.main).to_contain_text("Step 2 of")
    user.fill("Puzzle", "A + = B")
    user.tap("Set the puzzle")
    expect(user.main.locator(".bad")).to_contain_text("^")
    user.tap("HE + ME = WE", "Solve", "Next")
    expect(user.main).to_contain_text("Solution 2 of 2")


def test_tiles_are_tapped_and_show_the_carries_and_the_wrong_digit(phone, axe):
    phone.open("alphametics")
    phone.tap("D: empty", "7", "E: empty", "5", "Y: empty", "2")
    expect(phone.main.locator(".carry")).to_have_text(["", "", "", "1", ""])
    phone.tap("S: empty", "8", "M: empty", "1")
    expect(phone.main.locator(".wrong")).to_have_accessible_name("S: 8, wrong")
    assert axe(phone.page) == []
    phone.tap("S: 8, wrong", "Erase")
    expect(phone.main).to_contain_text("Right so far.")


def test_a_large_digit_is_typed_as_a_number_or_a_letter(user):
    set_puzzle(user, "X + Y = 1D", "16")
    user.tap("X: empty")
    user.page.keyboard.type("15")
    user.tap("Y: empty")
    user.page.keyboard.type("e")
    expect(user.button("X: F")).to_be_visible()
    user.fill("D", "13")
    expect(user.main).to_contain_text("Solved.")


def test_long_working_is_drawn_in_its_columns_and_filled_in(phone):
    set_puzzle(phone, PRODUCT)
    box = phone.page.get_by_label("Puzzle", exact=True)
    expect(box).to_have_css("font-family", "monospace")
    assert box.evaluate("box => box.scrollHeight <= box.clientHeight")
    phone.tap("?₁: empty", "2")
    expect(phone.main).to_contain_text("Right so far.")
    assert phone.middle("?₈: empty")[0] == pytest.approx(phone.middle("?₄: empty")[0], abs=1)
    phone.tap("Solve")
    expect(phone.main.get_by_role("img")).to_have_accessible_name("276 * 43 = 828 1104 = 11868")
    set_puzzle(phone, DIVISION)
    expect(phone.main.get_by_role("img")).to_have_accessible_name(
        re.compile("^123 =7 861 - 7 = 16")
    )
    assert not phone.overflow()


def test_steps_run_downwards_with_cases_indented_and_all_of_them_print(user):
    set_puzzle(user, "FORTY + TEN + TEN = SIXTY")
    steps = explain("FORTY + TEN + TEN = SIXTY").steps
    shown = user.main.locator(".steps li:visible")
    user.tap("Explain", "Next")
    expect(shown).to_have_text([step.text for step in steps[:2]])
    user.page.emulate_media(media="print")
    expect(shown).to_have_count(len(steps))
    expect(user.button("Next")).to_be_hidden()
    user.page.emulate_media(media="screen")
    user.tap("Show every step")
    expect(shown).to_have_text([step.text for step in steps])
    indents = shown.evaluate_all("all => all.map(li => getComputedStyle(li).paddingLeft)")
    assert indents == [f"{14 * step.depth}px" for step in steps]
