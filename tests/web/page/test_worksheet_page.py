"""Making a worksheet on the page."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import cli

WORDS = "apple, grape, lemon, melon\npeach, berry, mango, olive\nonion, bread, toast, honey"


def test_the_route_makes_the_commands_sheet(api, tmp_path):
    cli("worksheet", "bagels", "--count", 2, "--seed", 5, "-o", page := tmp_path / "sheet.html")
    assert api("worksheet", "bagels", count=2, seed=5)["printout"]["html"] == page.read_text(
        "utf-8"
    )
    mixed = "cat hat pan pen ten hen man can net pet apple because"
    assert "<bdi>CAT</bdi>" in api("worksheet", "wordle", count=1, words=mixed)["printout"]["body"]
    assert "found 0 puzzles" in api("worksheet", status=400, words="cat, dog")
    assert "limit of 30" in api("worksheet", status=400, count=31)
    assert "takes no words" in api("worksheet", "bagels", status=400, words=WORDS)


@pytest.mark.both_forms
def test_a_teacher_makes_a_worksheet_on_a_phone(phone, axe):
    phone.open()
    phone.visit("Worksheet")
    phone.fill("Count", "many")
    phone.tap("Make the worksheet")
    expect(phone.main.locator(".bad")).to_contain_text("whole numbers")
    phone.fill("Count", "1")
    phone.tap("Make the worksheet")
    expect(phone.main.locator(".printout h1").first).to_contain_text("Alphametics")
    phone.choose("Puzzles", "game")
    phone.fill("Count", "2")
    phone.fill("Your own words", WORDS)
    phone.tap("Make the worksheet")
    phone.sees(phone.button("Print"))
    expect(phone.main.locator(".bank").first).to_contain_text("APPLE")
    expect(phone.main.locator(".printout .misplaced").first).to_have_css("border-radius", "50%")
    assert not phone.overflow() and not axe(phone.page)

    shown = phone.main.locator(".questions").inner_text()
    phone.reload()
    assert phone.main.locator(".questions").inner_text() == shown
    with phone.page.expect_download() as download:
        phone.tap("Download")
    assert "Wordle: answers" in Path(download.value.path()).read_text("utf-8")
    phone.page.emulate_media(media="print")
    expect(phone.button("Print")).to_be_hidden()
    for part in ".answers", ".explanations":
        expect(phone.main.locator(part)).to_be_visible()
        expect(phone.main.locator(part)).to_have_css("break-before", "page")


def test_a_long_sum_stays_clear_of_its_steps(user, tmp_path):
    (words := tmp_path / "words.txt").write_text(f"{'a' * 13}\nb\nb{'c' * 13}\n")
    cli("worksheet", "alphametics", "--words", words, "--count", 1, "-o", page := tmp_path / "s")
    user.page.set_content(page.read_text("utf-8"))
    grid = user.page.locator(".explanation .grid").bounding_box()
    tops = [step.bounding_box()["y"] for step in user.page.locator(".explanation li").all()]
    assert min(tops) >= grid["y"] + grid["height"]


def test_an_equation_fits_the_narrowest_phone(visitor):
    phone = visitor(viewport={"width": 320, "height": 640}, has_touch=True, is_mobile=True)
    phone.open()
    phone.visit("Worksheet")
    phone.choose("Puzzles", "game")
    phone.choose("Game", "nerdle")
    phone.fill("Count", "1")
    phone.tap("Make the worksheet")
    assert phone.main.locator(".puzzle").evaluate("each => each.scrollWidth <= each.clientWidth")
    assert not phone.overflow()
