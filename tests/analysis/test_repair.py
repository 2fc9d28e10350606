"""When no secret fits the clues, the likeliest typing mistakes are found and offered."""

import random
from dataclasses import astuple

import pytest
from support import TOY, cli

import unriddle
from unriddle.analysis.repair import Change
from unriddle.model.clue import Clue
from unriddle.playing.assist import Assist
from unriddle.rules.tiles import tile_clue
from unriddle.strategies.solver import Solver
from unriddle.views.advice import advice_view, assist_view, diagnosis_of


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
    assert diagnosis_of(assist).unlisted == ["guano", "llano"]
    assert "guano" not in assist_view(assist, spoilers=False).messages[0]
    assert (
        advice_view(assist.add([("guano", "--GGG")]), Solver(), 1).suggestions[0].guess == "llano"
    )
    assert assist.add([("llano", "GGGGG")]).won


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
    slips = unriddle.game("wordle" if typed.tiles else "mastermind").rule.count_slips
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
            assert diagnosis_of(assist) is None
            continue
        contradictions += 1
        repairs = [each for each in diagnosis_of(assist).offered if not each.changes_guess]
        for repair in repairs:
            mended = assist.with_changes(map(astuple, repair.changes)).position.moves
            assert 0 < repair.remaining == sum(game.fits(secret, mended) for secret in secrets)

        def cost(true_moves, moves=moves):
            pairs = zip(moves, true_moves, strict=True)
            return sum(
                1 + game.rule.count_slips(a, b) + 2 * (game.is_win(a) or game.is_win(b))
                for (_, a), (_, b) in pairs
                if a != b
            )

        least = min(cost([(g, game.score(g, secret)) for g in guesses]) for secret in secrets)
        assert cost(assist.with_changes(map(astuple, repairs[0].changes)).position.moves) == least
    assert contradictions > 10


def test_of_equal_slips_the_likelier_secret_comes_first():
    for heavy, clue in (("ab", "G-"), ("ba", "-G")):
        weights = {"ab": 1, "ba": 1} | {heavy: 9}
        game = unriddle.define_game("pair", symbols="ab", secrets=weights, guesses=["aa"])
        assert diagnosis_of(Assist.start(game, [("aa", "--")])).offered[0].changes == [
            Change(1, clue)
        ]


def test_two_wrong_rows_are_repaired_together():
    found = cli("solve", "mastermind", "ROYG:3,1", "ROYB:3,1", "--json").json
    assert found["repairs"] == []
    assert [change["row"] for change in found["joint_repairs"][0]["changes"]] == [1, 2]


def test_focdle_is_repaired_without_listing_it():
    moves = [("13+12-8=17", "YYG-Y--G-Y"), ("72+31%6=73", "-YY-Y--GGG")]
    diagnosis = diagnosis_of(Assist.start(unriddle.game("focdle"), moves))
    first = diagnosis.offered[0]
    assert (first.changes, first.remaining) == ([Change(2, "-YG-Y--GGG")], 14)
    assert "every other clue for rows 1, 2" in diagnosis.checked


@pytest.mark.parametrize(("reds", "checked"), [(1, "single slip"), (4, "sample")])
def test_a_huge_peg_game_says_what_was_checked(reds, checked):
    game = unriddle.game("mastermind", length=16, colors=9)
    assist = Assist.start(game, [("R" * 16, (reds, 0)), ("R" * 16, (0, 0))])
    assert checked in diagnosis_of(assist).checked
    assert (
        assist.with_changes(map(astuple, diagnosis_of(assist).offered[0].changes))
        .position.board.candidates.count()
        .size
        > 10**9
    )


def test_undo_takes_back_any_step():
    start = Assist.start(unriddle.game("bagels"), [("1234", "pica"), ("5678", "fermi")])
    for step in (start.edit(1, clue="bagels"), start.edit(2, guess="5679"), start.delete(1)):
        assert step.position != start.position
        assert step.undo().position == start.position
    assert len(start.undo().position.moves) == 1


def test_a_win_is_believed_before_an_earlier_clue():
    moves = [("crane", "-----"), ("slate", "GGGGG")]
    found = diagnosis_of(Assist.start(unriddle.game("wordle"), moves))
    assert found.suspects == [1] and found.offered[0].changes[0].clue == "--G-G"
