"""Tiles, counts, common and exact, as the option `clue` of word and peg games."""

import random
from itertools import product

import pytest
from rules.reference import ANAGRAMS, EIGHT, NAMED, best_total, common, fitting
from support import cli

import unriddle

PEG_GAMES = ["mastermind", "bulls-and-cows", "bagels"]


def test_counts_may_come_with_the_absent_count(write):
    flags = "--clue", "counts", "--answers", write("list.txt", EIGHT), "--json"
    found = cli("solve", "wordle", "crane:3,1,1", *flags).json
    assert (found["status"], found["candidates"]) == ("solved", ["trace"])
    assert found["moves"] == [{"guess": "crane", "clue": "3,1"}]


@pytest.mark.parametrize(("clue", "total"), [("3,1,0", 4), ("3,1,2", 6), ("0,0,0", 0)])
def test_three_counts_must_add_up_to_the_length(clue, total):
    refused = cli("solve", "wordle", f"crane:{clue}", "--clue", "counts")
    assert refused.status == 2 and f"'{clue}' counts {total} symbols" in refused.err


def test_jotto_narrows_by_shared_letters(write):
    found = cli("solve", "jotto", "crane:4", "--answers", write("list.txt", EIGHT), "--json").json
    assert sorted(found["candidates"]) == ["crate", "react", "trace"]


def test_jotto_has_no_repeated_letter_and_no_limit(write):
    words = write("list.txt", [*ANAGRAMS, "added", "llama"])
    assert sorted(unriddle.game("jotto", answers=words).candidates()) == sorted(ANAGRAMS)
    assert all(len(set(word)) == 5 for word in unriddle.game("jotto").candidates())
    typed = "pound\n" + "least\n" * 30 + "pound\n"
    assert "in 31 guesses" in cli("play", "jotto", "--answers", words, "--friend", typed=typed).out


@pytest.mark.parametrize(("clue", "total"), [(None, 37), ("counts", 25), ("tiles", 24)])
def test_the_optimum_over_anagrams(write, clue, total):
    flags = ["--answers", write("list.txt", ANAGRAMS)]
    if clue:
        flags += ["--clue", clue]
    found = cli("tree", "jotto", "--strategy", "optimal", *flags, "--json").json
    assert (found["total"], found["proof"]) == (total, "optimal")
    assert best_total(NAMED[clue or "common"], ANAGRAMS) == total


def test_the_optimum_of_mastermind_with_tiles():
    found = cli("tree", "mastermind", "--clue", "tiles", "--strategy", "optimal", "--json").json
    assert (found["total"], found["proof"]) == (4211, "optimal")


@pytest.mark.parametrize("clue", NAMED)
@pytest.mark.parametrize("mode", ["normal", "strict"])
@pytest.mark.parametrize(("length", "colors"), [(2, 3), (2, 4), (3, 2)])
def test_symmetry_loses_no_strategy_in_a_small_peg_game(clue, mode, length, colors):
    options = {"length": length, "colors": colors, "max_guesses": 0}
    game = unriddle.game("mastermind", clue=clue, mode=mode, **options)
    least = best_total(NAMED[clue], list(game.candidates()), strict=mode == "strict")
    assert unriddle.tree(game, strategy="optimal").total == least


@pytest.mark.parametrize("length", [1, 2, 5, 8, 9, 16, 17, 20])
def test_common_counts_each_copy_once(length):
    rng = random.Random(length)
    for symbols in "ab", "abcdef", "abcdefghijklmnopqrstuvwxyzäöüßéèêçñ":
        codes = sorted({"".join(rng.choices(symbols, k=length)) for _ in range(70)})
        game = unriddle.define_game("shared", symbols=symbols, secrets=codes, clue="common")
        for guess, secret in (rng.sample(codes, 2) for _ in range(8)):
            shared = common(guess, secret)
            assert str(game.score(guess, secret)) == str(shared)
            moves = [(guess, shared)]
            assert sorted(game.candidates(moves)) == fitting(common, codes, moves)


@pytest.mark.parametrize("typed", ["2", " 2 ", "2 letters", "2 in common", "２", 2, 2.0])
def test_a_common_clue_is_read_as_people_type_it(typed):
    game = unriddle.game("jotto", answers=ANAGRAMS)
    assert list(game.candidates([("least", typed)])) == ["crane"]


@pytest.mark.parametrize("typed", ["6", "-1", "2,1", "GY---", "2.5", "", "9" * 5000])
def test_what_is_no_common_clue_is_refused(typed):
    with pytest.raises(unriddle.UnriddleError, match="clue"):
        unriddle.solve(unriddle.game("jotto", answers=ANAGRAMS), [("least", typed)])


@pytest.mark.parametrize("name", ["wordle", "jotto", *PEG_GAMES])
@pytest.mark.parametrize("clue", ["counts", "common", "exact"])
def test_hard_mode_needs_tiles(name, clue):
    refused = cli("solve", name, "--clue", clue, "--mode", "hard")
    assert refused.status == 2 and "normal, strict, not 'hard'" in refused.err


@pytest.mark.parametrize("clue", ["counts", "common", common])
def test_hard_mode_needs_tiles_in_a_users_game(clue):
    with pytest.raises(unriddle.UnriddleError, match="not 'hard'"):
        unriddle.define_game("mine", secrets=EIGHT, clue=clue, mode="hard")


def test_pegs_with_tiles_have_a_hard_mode():
    game, moves = unriddle.game("mastermind", clue="tiles", mode="hard"), [("ROYG", "GY--")]
    for guess in map("".join, product("ROYB", repeat=4)):
        assert game.is_legal(guess, moves) == (guess[0] == "R" and "O" in guess)


@pytest.mark.parametrize("name", PEG_GAMES)
@pytest.mark.parametrize("clue", NAMED)
def test_pegs_narrow_by_the_chosen_rule(name, clue):
    game, rng = unriddle.game(name, clue=clue, length=3), random.Random(4)
    codes = list(game.candidates())
    for _ in range(6):
        secret, *guesses = rng.sample(codes, 3)
        moves = [(guess, NAMED[clue](guess, secret)) for guess in guesses]
        assert sorted(game.candidates(moves)) == fitting(NAMED[clue], codes, moves)


@pytest.mark.parametrize("clue", ["tiles", "common"])
def test_pegs_past_a_million_codes_take_only_counts(clue):
    assert cli("score", "mastermind", "R" * 8, "O" * 8, "--clue", "counts").status == 0
    refused = cli("score", "mastermind", "R" * 8, "O" * 8, "--clue", clue, "--length", 8)
    assert refused.status == 2 and "1,679,616 are over the limit of 1,000,000" in refused.err
    million = unriddle.game("bagels", symbols="0123456789", length=6, clue=clue)
    nothing = NAMED[clue]("012345", "666666")
    assert sum(1 for _ in million.candidates([("012345", nothing)])) == 4**6


@pytest.mark.parametrize(("name", "clue"), [("nerdle", "counts"), ("wordle", "peaks")])
def test_a_rule_that_the_game_lacks_is_refused(name, clue):
    refused = cli("solve", name, "--clue", clue)
    assert refused.status == 2 and "clue" in refused.err


@pytest.mark.parametrize("clue", NAMED)
def test_a_challenge_keeps_its_rule(clue):
    flags = "--clue", clue, "--friend", "--make-challenge"
    code = cli("play", "jotto", *flags, typed="trace\n").out.strip()
    said = {"tiles": "🟨🟩🟩⬛🟩", "counts": "3 exact, 1 misplaced", "common": "4 in common"}
    said["exact"] = "3 exact\n"
    assert said[clue] in cli("play", code, typed="crane\ntrace\n").out
