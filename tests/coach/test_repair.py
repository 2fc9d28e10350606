import random

import pytest
from support import TOY, cli

import unriddle
from unriddle.coach.assist import Assist
from unriddle.coach.repair import Change, slips
from unriddle.core.clue import Clue, tile_clue


def flags(options):
    return [text for name, value in options.items() for text in (f"--{name}", value)]


def test_one_wrong_tile_in_an_early_row(published):
    moves = "heart:-Y--Y", "pulse:---GG", "noise:-G-GG"
    outcome = cli("solve", "wordle", *moves, *flags(published), "--json")
    first = outcome.json["repairs"][0]
    assert outcome.status == 1
    assert (first["row"], first["clue"], first["remaining"]) == (1, "-Y---", 2)


def test_the_days_answer_is_off_the_list(published):
    outcome = cli("solve", "wordle", "crane:--GG-", "piano:--GGG", *flags(published), "--json")
    assert (outcome.json["remaining"], outcome.json["unlisted"]) == (0, ["guano", "llano"])


def test_play_goes_on_among_the_guessable_words():
    game = unriddle.game("wordle", answers=["crane", "piano"], guesses=["guano", "llano", "fuzzy"])
    assist = Assist.start(game, [("piano", "--GGG")])
    assert assist.diagnosis.unlisted == ["guano", "llano"]
    assert "guano" not in assist.view(spoilers=False).messages[0]
    assert assist.add([("guano", "--GGG")]).rank().guess == "llano"
    assert assist.add([("llano", "GGGGG")]).view().status == "won"


@pytest.mark.parametrize(
    ("typed", "true", "count"),
    [
        (tile_clue("GY---"), tile_clue("GG---"), 1),
        (tile_clue("GY---"), tile_clue("G-Y--"), 1),
        (tile_clue("GY---"), tile_clue("G--Y-"), 2),
        (Clue(2, 1), Clue(1, 2), 1),
        (Clue(3, 0), Clue(0, 3), 1),
        (Clue(1, 1), Clue(2, 0), 1),
        (Clue(1, 1), Clue(2, 2), 2),
    ],
)
def test_slips(typed, true, count):
    assert slips(typed, true) == slips(true, typed) == count


@pytest.mark.parametrize("game", [TOY, unriddle.game("mastermind", colors=4)], ids=repr)
def test_repairs_agree_with_brute_force(game):
    choose, secrets = random.Random(1).choice, list(game.secrets)
    contradictions = 0
    for _ in range(40):
        guesses = [choose(secrets) for _ in range(3)]
        moves = [(guess, game.score(guess, choose(secrets))) for guess in guesses]
        assist = Assist.start(game, moves)
        if any(game.fits(secret, moves) for secret in secrets):
            assert assist.diagnosis is None
            continue
        contradictions += 1
        repairs = assist.diagnosis.repairs
        for repair in repairs:
            mended = assist.apply(repair).position.moves
            assert 0 < repair.remaining == sum(game.fits(secret, mended) for secret in secrets)

        def cost(true_moves, moves=moves):
            pairs = zip(moves, true_moves, strict=True)
            return sum(1 + slips(a, b) + 2 * game.wins(b) for (_, a), (_, b) in pairs if a != b)

        least = min(cost([(g, game.score(g, secret)) for g in guesses]) for secret in secrets)
        assert cost(assist.apply(repairs[0]).position.moves) == least
    assert contradictions > 10


def test_of_equal_slips_the_likelier_secret_comes_first():
    for heavy, clue in (("ab", "G-"), ("ba", "-G")):
        weights = {"ab": 1, "ba": 1} | {heavy: 9}
        game = unriddle.define_game("pair", symbols="ab", secrets=weights, guesses=["aa"])
        assert Assist.start(game, [("aa", "--")]).diagnosis.repairs[0].changes == [Change(1, clue)]


def test_two_wrong_rows_are_repaired_together():
    found = cli("solve", "mastermind", "ROYG:3,1", "ROYB:3,1", "--json").json
    assert found["repairs"] == []
    assert [change["row"] for change in found["joint_repairs"][0]["changes"]] == [1, 2]


def test_focdle_is_repaired_without_listing_it():
    moves = [("13+12-8=17", "YYG-Y--G-Y"), ("72+31%6=73", "-YY-Y--GGG")]
    diagnosis = Assist.start(unriddle.game("focdle"), moves).diagnosis
    first = diagnosis.repairs[0]
    assert (first.changes, first.remaining) == ([Change(2, "-YG-Y--GGG")], 14)
    assert "every other clue for rows 1, 2" in diagnosis.checked


@pytest.mark.parametrize(("reds", "checked"), [(1, "single slip"), (4, "sample")])
def test_a_huge_peg_game_says_what_was_checked(reds, checked):
    game = unriddle.game("mastermind", length=16, colors=9)
    assist = Assist.start(game, [("R" * 16, (reds, 0)), ("R" * 16, (0, 0))])
    assert checked in assist.diagnosis.checked
    assert assist.apply(assist.diagnosis.repairs[0]).position.candidates.census().size > 10**9


def test_undo_takes_back_any_step():
    start = Assist.start(unriddle.game("bagels"), [("1234", "pica"), ("5678", "fermi")])
    for step in (start.edit(1, clue="bagels"), start.edit(2, guess="5679"), start.delete(1)):
        assert step.position != start.position
        assert step.undo().position == start.position
    assert len(start.undo().position.moves) == 1
