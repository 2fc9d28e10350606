"""The option commutative, from the page's form to a friend's challenge."""

from playwright.sync_api import expect


def test_a_reordered_answer_wins_once_it_is_chosen(user):
    user.open()
    user.choose("Game", "nerdle")
    user.options(length=5)
    user.choose("Commutative", "on")
    user.tap("Apply options")
    expect(user.main).to_contain_text("Commutative: on")
    user.fill("Your secret", "1+2=3")
    user.tap("Make link")
    user.open(user.main.locator(".copied").inner_text().split("#")[1])
    user.guess("2+1=3")
    expect(user.main).to_contain_text("You got it in 1 guess! The equation was 1+2=3.")
    expect(user.main).to_contain_text("Commutative: on")
