"""Challenge codes carry a game and its secret to a friend, and bad codes are refused."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import BASE_GAMES, SAMPLES, cli

import unriddle
from unriddle.playing.challenge import read_challenge, scramble
from unriddle.playing.hosts import Host
from unriddle.playing.play import Play

KEPT = json.loads((SAMPLES / "challenges-1.json").read_text())
NAMING = json.loads((SAMPLES / "challenges-2.json").read_text("utf-8"))


def accept(code, **lists):
    challenge = read_challenge(code)
    game = challenge.game(**lists)
    return Play.start(game, Host.with_secrets(game, challenge.secrets, unlisted=True))


@pytest.mark.parametrize("kept", KEPT, ids=lambda kept: kept["secret"])
def test_codes_of_version_1_stay_playable(kept):
    play = accept(kept["code"])
    assert play.game.name == kept["game"]
    assert kept["options"].items() <= play.game.options.items()
    assert play.guess(kept["secret"]).status == "won"


@pytest.mark.parametrize("name", [name for name in BASE_GAMES if name != "absurdle"])
def test_every_game_survives_a_code(name):
    mode = unriddle.game(name).rule.modes[-1]
    sent = Play.start(unriddle.game(name, mode=mode, max_guesses=7), "seed-1")
    got = accept(sent.challenge())
    assert got.game.options == sent.game.options
    assert got.give_up().secrets == sent.give_up().secrets


def test_case_and_broken_lines_do_not_matter():
    code = KEPT[0]["code"]
    assert read_challenge(f" {code[:9]}\n{code[9:]} ".upper()) == read_challenge(code)


def test_every_typo_and_cut_is_caught():
    code = KEPT[0]["code"]
    for at in range(3, len(code)):
        for damaged in (code[:at], code[:at] + ("a" if code[at] != "a" else "b") + code[at + 1 :]):
            with pytest.raises(unriddle.UnriddleError, match="damaged or cut short"):
                read_challenge(damaged)


@pytest.mark.parametrize(
    ("payload", "cause"),
    [
        ("wordle", "no secret"),
        ("chess\ne2e4", "no game 'chess'"),
        ("wordle\ncrane\nanswers=words.txt", "cannot set 'answers'"),
        ("wordle\ncrane\ncolors=3", "cannot set 'colors'"),
        ("wordle\ncrane\nmode=easy", "must be one of"),
        ("wordle\ncran", "needs 5"),
        ("wordle\ncr\x1b[m", "not a letter"),
        ("mastermind\nRRRR\nlength=999", "limit of 20"),
        ("mastermind\nRRRR\nlength=" + "9" * 5000, "whole number"),
        ("nerdle\n12+34=99", "12+34=99"),
        ("bulls-and-cows\n1111", "not one of this game's secrets"),
        ("wordle\ncrane\nlists", "word list that it was made with"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_forged_code_is_refused_with_its_cause(payload, cause):
    outcome = cli("play", "u1-" + scramble(payload))
    assert outcome.status == 2
    assert cause in outcome.err
    assert "\x1b" not in outcome.err


def test_a_later_version_is_named():
    with pytest.raises(unriddle.UnriddleError, match="version 3"):
        read_challenge("u3" + KEPT[0]["code"][2:])


@given(st.text() | st.text().map(lambda text: "u1-" + scramble("mastermind\n" + text + "\n\n")))
def test_any_other_text_is_refused(text):
    with pytest.raises(unriddle.UnriddleError):
        accept(text)


@pytest.mark.parametrize("kept", NAMING, ids=lambda kept: kept["secret"])
def test_codes_of_version_2_stay_playable_with_any_copy_of_their_lists(kept):
    resaved = {
        option: "\r\n".join([*map(str.title, words[::-1]), "Unplayable"]).encode("utf-16")
        for option, words in kept["lists"].items()
    }
    for lists in kept["lists"], resaved:
        assert accept(kept["code"], **lists).guess(kept["secret"]).status == "won"


@pytest.mark.parametrize(
    ("kept", "lists", "cause"),
    [
        (0, {}, "ask for the sender's answer list of 4 words"),
        (0, {"answers": ["cat", "bat", "hat", "cow"]}, "not the one that the challenge was made"),
        (0, {"answers": ["hat"]}, "this answer list is not"),
        (0, NAMING[0]["lists"] | {"guesses": ["cow"]}, "without a file of guesses"),
        (1, {"answers": NAMING[1]["lists"]["answers"]}, "guess list of 1 word"),
        (1, NAMING[1]["lists"] | {"guesses": ["größe"]}, "this guess list is not"),
    ],
)
def test_a_wrong_or_missing_list_is_refused(kept, lists, cause):
    with pytest.raises(unriddle.UnriddleError, match=cause) as refusal:
        accept(NAMING[kept]["code"], **lists)
    assert f"'{NAMING[kept]['secret']}'" not in str(refusal.value)


def test_a_code_of_version_1_names_no_list_and_still_opens():
    code = "u1-" + scramble("wordle\ngrüße\nlength=5\nlists")
    assert accept(code, answers=["größe", "grüße"]).guess("GRÜßE").status == "won"


def test_the_sender_is_told_to_send_the_list(tmp_path):
    path = tmp_path / "pets.txt"
    path.write_text("cat\ndog\n")
    sent = cli("play", "wordle", "--answers", path, "--make-challenge")
    assert sent.out.startswith("u2-") and "they add --answers FILE" in sent.err
    assert "The word was" in cli("play", sent.out.strip(), "--answers", path, typed="give up\n").out
