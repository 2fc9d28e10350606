"""A game that was won by a reordered answer goes from Solve to Review."""

from playwright.sync_api import expect


def test_a_reordered_win_is_explained_and_reviewed(user):
    user.open("solve")
    user.choose("Game", "nerdle")
    user.options(length=5)
    user.tap("Apply options")
    user.paste("1+3=4:GGYG- 2+1=3:GGGGG")
    expect(user.main).to_contain_text("2+1=3 won as a reordered answer")
    user.tap("Review")
    expect(user.main).to_contain_text("Won in 2 guesses. The equation was 1+2=3.")
