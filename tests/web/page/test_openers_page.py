"""Comparing one's own opening with the best, in Strategy."""

from playwright.sync_api import expect

import unriddle


def test_a_player_compares_an_opening_on_a_phone(phone, axe):
    phone.open()
    phone.choose("Game", "mastermind")
    phone.options(length=3, colors=4)
    phone.tap("Apply options")
    phone.visit("Strategy")
    phone.fill("Your opening", "RRO,YY")
    phone.tap("Compare")
    expect(phone.main.locator(".bad")).to_contain_text("'YY' has 2")
    phone.fill("Your opening", "RRO, YYG")
    phone.tap("Compare")
    game = unriddle.game("mastermind", length=3, colors=4)
    mean = unriddle.bench(game, "optimal", first="RRO,YYG").mean
    result = phone.main.locator(".openers")
    expect(result).to_contain_text("more guesses a game than")
    expect(result.locator("tr").last).to_have_text(f"RRO, YYG (yours){mean:.4f}")
    phone.sees(result)
    assert not phone.overflow() and not axe(phone.page)
