"""Words in other scripts reach the kernels as the letters that their players count."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import unriddle
from unriddle.kernels.scoring import split_costs

# Each letter, and the ways in which it may be written. Nothing here asks the product what they are.
SCRIPTS = {
    "Greek": ({"accents": "fold"}, ["σ ς Σ", "ο ό Ό", "α ά", "ι ϊ ΐ", "λ"]),
    "Hebrew": ({}, ["מ ם", "נ ן", "כ ך", "פ ף", "צ ץ", "ל"]),
    "Arabic": ({"language": "ar"}, ["ا أ إ آ", "ل", "ئ", "ي", "ة"]),
    "Russian": ({"language": "ru"}, ["е ё Ё", "и", "й и\u0306", "ж"]),
    "Tamil": ({}, ["அ", "ம", "ம்", "மா", "மோ மே\u0bbe", "ப்"]),
    "Hindi": ({}, ["क", "कि", "कीं", "र", "रा"]),
    "Korean": ({"tiles": "jamo"}, ["ㅅ", "ㅏ", "ㄹ", "ㅁ", "ㅗ", "ㅣ"]),
    "Turkish": ({"language": "tr"}, ["ı I", "i İ", "ş Ş", "s"]),
    "Welsh": ({"letters": "ch,dd"}, ["ch Ch", "dd", "ŵ", "w"]),
    "Chinese": ({}, ["一", "心", "意", "𠮷"]),
}


def tiles(guess, secret):
    spare = Counter(s for g, s in zip(guess, secret, strict=True) if g != s)
    for g, s in zip(guess, secret, strict=True):
        yield "G" if g == s else "Y" if spare[g] > 0 else "-"
        spare[g] -= g != s


@pytest.mark.parametrize("script", SCRIPTS)
@given(st.data(), st.integers(1, 7))
def test_clues_candidates_and_costs_match_the_plain_rule(script, data, length):
    options, letters = SCRIPTS[script]
    codes = st.tuples(*[st.sampled_from(letters)] * length)
    words = data.draw(st.lists(codes, min_size=1, max_size=12, unique=True))
    guess, secret = data.draw(codes), data.draw(st.sampled_from(words))

    def typed(word):
        return "".join(data.draw(st.sampled_from(letter.split())) for letter in word)

    game = unriddle.game("wordle", answers=list(map(typed, words)), length=length, **options)
    clues = {game.read_code(typed(word)): "".join(tiles(guess, word)) for word in words}
    listed, code = game.secrets.to_listing(), game.alphabet.encode(game.read_code(typed(guess)))
    numbers = game.rule.score_many(code, listed.codes).tolist()
    assert dict(zip(listed, (str(game.rule.decode_clue(n)) for n in numbers), strict=True)) == clues
    clue = "".join(tiles(guess, secret))
    assert str(game.score(typed(guess), typed(secret))) == clue
    assert set(game.candidates([(typed(guess), clue)])) == {w for w in clues if clues[w] == clue}
    worst = split_costs(game.rule, code[None], listed.codes, "minimax")
    assert worst.tolist() == [max(Counter(clues.values()).values())]
