"""Several boards on a phone."""

import re

import pytest
from playwright.sync_api import expect

WORDS = "crane\nslate\nabide\nbrush\ndrift\nplumb\namuse\ngrill\n"
GRID = "⬜⬜🟨⬜🟩 ⬜🟩⬜⬜⬜\n🟩🟩🟩🟩🟩 ⬜🟨⬜⬜⬜\n⬛⬛⬛⬛⬛ ⬜🟩⬜⬜⬜"


def board(user, number):
    return user.main.locator(f"[data-board='{number - 1}']")


def test_four_boards_and_their_keys_fit_and_won_ones_fold(phone, axe):
    phone.challenge("wordle", "moist,brush,cloud,windy", boards=4)
    phone.guess("crane", "split", "dough")
    phone.sees(*(board(phone, n) for n in (1, 2, 3, 4)), phone.button("Enter"))
    assert phone.overflow() == 0 and axe(phone.page) == []
    expect(phone.button("R, exact on board 2")).to_be_visible()
    expect(phone.button("A, absent")).to_be_visible()
    phone.guess("brush")
    expect(board(phone, 2)).to_have_count(0)
    expect(phone.main.locator("summary", has_text="2: BRUSH in 4")).to_be_visible()
    phone.tap("Hint", "Suggest")
    expect(phone.main).to_contain_text("3 boards are open, with 1 to ")
    phone.guess("moist", "cloud", "windy")
    expect(phone.main).to_contain_text("You got them all in 7 guesses!")
    expect(phone.main.locator("pre.copied").first).to_contain_text("🟩🟩🟩🟩🟩 ⬛⬛⬛⬛⬛")
    phone.tap("Review")
    expect(phone.main).to_contain_text("The engine finds them all in")


def test_any_of_thirty_two_boards_is_a_tap_away(phone):
    phone.open()
    phone.options(boards=32)
    phone.tap("Apply options")
    expect(phone.main).to_contain_text("37 guesses left")
    phone.guess("tares", "moils")  # No plural is hosted.
    phone.tap("Go to board 32")
    phone.sees(board(phone, 32), phone.button("Enter"))
    assert phone.overflow() == 0


def test_solve_takes_taps_on_each_board_and_repairs_one(phone, axe):
    phone.open("solve")
    phone.options(boards=2)
    phone.load("Answers", "words.txt", WORDS)
    expect(phone.main).to_contain_text("2 boards are open, with 8 words each.")
    phone.guess("crane")
    phone.tap("Board 1, row 1, A: not set", "Board 1, row 1, E: absent")
    phone.tap("Board 1, row 1, E: misplaced", "Board 2, row 1, R: absent", "Done")
    expect(phone.main).to_contain_text("No word fits the clues of board 2")
    expect(board(phone, 2).locator(".suspect")).to_have_count(1)
    expect(board(phone, 1).locator(".suspect")).to_have_count(0)
    phone.tap(re.compile("Repair$"))
    expect(phone.main).to_contain_text("2 and 3 words remain on boards 1 and 2.")
    phone.guess("abide")
    phone.tap("Board 1, row 2: won", "Board 2, row 2, B: absent", "Done")
    expect(phone.main).to_contain_text("1 word remains on board 2.")
    expect(board(phone, 1)).to_have_count(0)
    assert phone.overflow() == 0 and axe(phone.page) == []
    phone.reload()
    expect(board(phone, 2)).to_contain_text("only BRUSH")


def test_a_pasted_grid_brings_its_boards(user):
    user.open("solve")
    user.options()
    user.load("Answers", "words.txt", WORDS)
    expect(user.main).to_contain_text("8 words remain.")
    user.paste(f"crane abide drift\n{GRID}")
    expect(user.main).to_contain_text("Wordle on 2 boards")
    expect(board(user, 2)).to_contain_text("only BRUSH")
    user.tap("Play BRUSH", "Board 2, row 4: won", "Review")
    expect(user.main).to_contain_text("Won in 4 guesses. The words were ABIDE and BRUSH.")


@pytest.mark.parametrize("route", ["node", "spread", "openers"])
def test_strategies_need_one_board(api, route):
    assert "works on one board" in api(f"strategy/{route}", "bagels", 400, options={"boards": 2})
