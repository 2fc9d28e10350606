"""A clue is explained, and a guess that ignores one is told which fact it goes against."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import unriddle
from unriddle.analysis.review import ignored_clues
from unriddle.model.clue import Move

WORDLE = unriddle.game("wordle")


def move(game, guess, secret):
    return Move(guess, game.score(guess, secret))


def test_each_tile_of_a_repeated_letter_is_explained():
    lines = WORDLE.rule.explain(move(WORDLE, "added", "dread"))
    assert lines[0] == "A in position 1 is misplaced: the word has A, but not here."
    assert "another D besides the one matched by position 5" in lines[1]
    assert "absent: the word has only 2 D, already matched by positions 2 and 5" in lines[2]
    assert lines[4] == "D in position 5 is exact: the word has D here."


def test_counts_are_explained_in_the_games_words():
    game = unriddle.game("bulls-and-cows")
    lines = game.rule.explain(move(game, "1123", "1345"))
    assert lines[0].startswith("1 bull: ")
    assert lines[1].startswith("1 cow: ")
    assert any("repeat" in line for line in lines)


@pytest.mark.parametrize(
    ("guess", "fact"),
    [
        ("drear", "position 5 is D"),
        ("bread", "D is needed 2 times"),
        ("dadad", "D occurs only 2 times"),
        ("adead", "position 1 is not A"),
    ],
)
def test_an_ignored_clue_is_named(guess, fact):
    assert f"{fact} (row 1)" in ignored_clues(WORDLE, guess, [move(WORDLE, "added", "dread")])


codes = st.text("abc", min_size=5, max_size=5)


@given(codes, codes, codes)
def test_a_guess_ignores_a_named_fact_exactly_when_it_does_not_fit(earlier, secret, guess):
    moves = [move(WORDLE, earlier, secret)]
    facts = ignored_clues(WORDLE, guess, moves)
    assert bool(facts) != WORDLE.fits(guess, moves)
    assert not any("does not fit" in fact for fact in facts)
    assert not ignored_clues(WORDLE, secret, moves)
