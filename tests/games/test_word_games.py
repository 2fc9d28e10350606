"""Word games are built from the built-in English list, or from the lists that a user gives."""

import gzip
from pathlib import Path

import make_english
import pytest

import unriddle
from unriddle.games.words.english import FOLDER, LENGTHS, slurs

WORDLE = unriddle.game("wordle")
SCOWL = Path("/usr/share/dict/scowl")


def weight(word, game=WORDLE):
    listing = game.secrets.to_listing()
    return listing.weights[listing.index(word)]


@pytest.mark.parametrize("length", LENGTHS)
def test_each_length_is_sorted_weighted_and_free_of_slurs(length):
    game = unriddle.game("wordle", length=length)
    listing = game.secrets.to_listing()
    rows = listing.codes.view(f"S{length}").ravel()
    assert len(rows) > 5000
    assert (rows[:-1] < rows[1:]).all()
    assert listing.weights.min() >= 1
    assert 500 < game.host_secrets.count().size < game.preferred_probes.count().size < len(rows)
    assert not any(slur in game.guesses for slur in slurs())


def test_weights_fall_with_rarity_and_inflection():
    assert weight("house") > weight("abbey") > weight("guano") > weight("aalii")
    assert weight("house") > weight("asked") > weight("books")
    assert min(map(weight, ("chaos", "glass", "speed", "thing"))) > weight("asked")


def test_accents_are_folded_and_every_spelling_is_there():
    assert all(word in WORDLE.secrets for word in ("saute", "fiber", "fibre", "mould"))


def test_hosts_and_probes_keep_to_fair_words():
    assert "house" in WORDLE.host_secrets
    assert not any(word in WORDLE.host_secrets for word in ("books", "asked", "aalii", "shits"))
    assert "shits" in WORDLE.secrets
    assert "shits" not in WORDLE.preferred_probes


@pytest.mark.skipif(
    not (SCOWL.exists() and make_english.WORD_LIST.exists()),
    reason="needs Debian's scowl package, and npm install",
)
def test_the_script_writes_the_stored_list():
    for length, table in make_english.tables(SCOWL).items():
        assert gzip.decompress((FOLDER / f"{length}.txt.gz").read_bytes()) == table


def test_nearly_every_published_answer_is_there(published):
    answers = Path(published["answers"]).read_text().split()
    assert sum(word in WORDLE.secrets for word in answers) >= 2313


def test_distinct_wordle_has_the_words_without_repeats():
    game = unriddle.game("distinct-wordle")
    assert list(game.candidates()) == [word for word in WORDLE.secrets if len(set(word)) == 5]
    with pytest.raises(unriddle.UnriddleError, match="repeats the letter 'r'"):
        game.read_guess("error")
    own = unriddle.game("distinct-wordle", answers=["crane", "error"])
    assert list(own.candidates()) == ["crane"]
    assert "1 word with a repeated letter" in own.notices[0]


def test_answers_alone_are_also_the_guesses():
    game = unriddle.game("wordle", answers=["Cat", "dog"])
    assert (game.length, list(game.guesses), game.notices) == (3, ["cat", "dog"], ())


def test_answers_are_always_guessable():
    game = unriddle.game("wordle", answers={"cat": 3, "dog": 1}, guesses=b"owl\nhorse\n")
    assert list(game.guesses) == ["cat", "dog", "owl"]
    assert (weight("cat", game), weight("dog", game)) == (3, 1)
    assert game.notices == (
        "guess list: read 1 word as plain text: owl",
        "guess list: skipped 1 word without 3 letters: 'horse'",
    )


def test_guesses_alone_join_the_built_in_secrets():
    game = unriddle.game("wordle", guesses=["größe", "crane"])
    assert list(game.candidates()) == list(WORDLE.candidates())
    assert game.is_legal("größe")
    assert set(game.preferred_probes) == {*WORDLE.preferred_probes, "größe"}


def test_a_long_guess_list_supplies_all_the_probes():
    accepted = list(WORDLE.candidates())[:8000]
    assert list(unriddle.game("wordle", guesses=accepted).preferred_probes) == accepted


@pytest.mark.parametrize(
    ("words", "length"), [(["cat", "crane", "planet"], 5), (["word", "planet", "rocket"], 6)]
)
def test_a_missing_length_comes_from_the_list_or_is_five(words, length):
    assert unriddle.game("wordle", answers=words).length == length


def test_the_alphabet_comes_from_the_list():
    game = unriddle.game("wordle", answers=["KIRIK", "kirik", "ılık", "şekil"])
    assert list(game.candidates()) == ["kirik", "kırık", "şekil"]
    assert str(game.score("KIRIK", "kirik")) == "G-G-G"


def test_a_slur_in_an_own_list_is_neither_probe_nor_hosted():
    slur = min(word for word in slurs() if len(word) == 5)
    game = unriddle.game("wordle", answers=[slur, "crane"])
    assert list(game.preferred_probes) == list(game.host_secrets) == ["crane"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"length": 13}, "4 to 12"),
        ({"answers": ["cat"], "length": 4}, "no word of 4 letters, only of 3"),
        ({"answers": "missing.txt"}, "cannot read the answer list"),
        ({"answers": 7}, "a path or a list"),
    ],
)
def test_bad_lists_are_refused(options, cause):
    with pytest.raises(unriddle.UnriddleError, match=cause):
        unriddle.game("wordle", **options)
