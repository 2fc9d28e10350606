"""The page names a rare word that is a little better than its advice."""

from playwright.sync_api import expect


def test_the_stronger_word_is_named_beside_the_advice(phone, axe):
    phone.open("solve")
    phone.paste("adieu:----- story:-YYY-")
    expect(phone.main).to_contain_text("WHEFT is stronger: it saves 0.050 guesses.")
    assert phone.overflow() == 0 and axe(phone.page) == []
