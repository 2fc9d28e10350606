"""Composing alphametics from lists of words, and from English numbers."""

import pytest

from unriddle import UnriddleError
from unriddle.alphametics import compose, compose_doubly_true, explain, solve
from unriddle.alphametics.composition.numerals import numeral

GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
sigma tau upsilon phi chi psi omega""".split()  # noqa: SIM905


@pytest.mark.parametrize(("addends", "count"), [(2, 4), (3, 38), (4, 128), (5, 207), (6, 184)])
def test_the_published_counts_for_greek_letters(addends, count):
    found = list(compose(GREEK, addends=addends))
    assert len({each.puzzle for each in found}) == len(found) == count
    for each in found[:4]:
        assert list(solve(each.puzzle)) == [each.solution]
        assert explain(each.puzzle).grade == each.grade


def test_a_chosen_result_need_not_be_listed():
    for words in (["send", "more"], ["send", "money", "more"]):
        assert [each.puzzle for each in compose(words, result="Money")] == ["SEND + MORE = MONEY"]


def test_turkish_letters_stay_apart():
    (found,) = compose(["dokuz", "otuziki", "kırkbir"])
    assert found.puzzle == "dokuz + otuziki = kırkbir"


def test_the_published_products_of_the_rainbow():
    rainbow = ["red", "orange", "yellow", "green", "blue", "indigo", "violet"]
    found = list(compose(rainbow, operator="*"))
    assert [each.puzzle for each in found] == ["RED * BLUE = YELLOW", "RED * BLUE = INDIGO"]
    assert all(list(solve(each.puzzle)) == [each.solution] and not each.grade for each in found)


def test_the_published_count_of_doubly_true_sums():
    found = [each.puzzle for each in compose_doubly_true(500)]
    assert len(set(found)) == len(found) == 12
    assert found == [each.puzzle for each in compose_doubly_true()]
    (five,) = compose_doubly_true(addends=5, result="seventy")
    assert len(list(compose_doubly_true(result="fifty-one"))) == 2
    assert list(compose_doubly_true(addends=5, result="70")) == [five]
    assert five.puzzle == "THREE + SEVEN + TEN + TWENTY + THIRTY = SEVENTY"


def test_numbers_as_words():
    assert [numeral(n) for n in (13, 40, 99, 100, 412, 1000)] == [
        *("THIRTEEN", "FORTY", "NINETYNINE"),
        *("ONEHUNDRED", "FOURHUNDREDTWELVE", "ONETHOUSAND"),
    ]


@pytest.mark.parametrize("options", [{"up_to": 1001}, {"addends": 0}, {"result": "dozen"}])
def test_bad_options_for_doubly_true_sums(options):
    with pytest.raises(UnriddleError):
        compose_doubly_true(**options)


def test_progress_reaches_the_end():
    shares = []
    list(compose(GREEK, progress=lambda done, of: shares.append(done / of)))
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize(
    "options",
    [
        {"addends": 1},
        {"addends": 24},
        {"base": 37},
        {"operator": "-"},
        {"threads": 0},
        {"result": "a b"},
        {"result": "a" * 21},
    ],
)
def test_bad_options_are_refused_at_once(options):
    with pytest.raises(UnriddleError):
        compose(GREEK, **options)
