"""The games that are another game under a name of their own, and how a game's name is read."""

import pytest
from support import cli

import unriddle
from unriddle.evaluate import book
from unriddle.games.registry import GAME_TYPES
from unriddle.games.words.wordle import WORDLE
from unriddle.model import Board
from unriddle.playing.challenge import read_challenge
from unriddle.playing.play import Play
from unriddle.views.play import play_view

# Each one's title, the game and options that it stands for, and the real game's length and limit.
PRESETS = {
    "dordle": ("Dordle", "wordle", {"boards": 2}, 5, 7),
    "quordle": ("Quordle", "wordle", {"boards": 4}, 5, 9),
    "octordle": ("Octordle", "wordle", {"boards": 8}, 5, 13),
    "sedecordle": ("Sedecordle", "wordle", {"boards": 16}, 5, 21),
    "duotrigordle": ("Duotrigordle", "wordle", {"boards": 32}, 5, 37),
    "word500": ("Word500", "wordle", {"clue": "counts", "max_guesses": 8}, 5, 8),
    "mini-nerdle": ("Mini Nerdle", "nerdle", {"length": 6}, 6, 6),
    "binerdle": ("Binerdle", "nerdle", {"boards": 2}, 8, 7),
}


def test_every_preset_is_tested_here():
    assert PRESETS.keys() == {name for name, kind in GAME_TYPES.items() if kind.base}


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_has_the_rules_of_its_base_game_with_options(name):
    _, base, options, length, limit = PRESETS[name]
    game, same = unriddle.game(name), unriddle.game(base, **options)
    assert (game.identity, game.boards) == (same.identity, same.boards)
    assert (game.name, game.length, game.max_guesses) == (name, length, limit)
    assert unriddle.game(name, **options).identity == game.identity
    assert unriddle.game(name, **game.options).identity == game.identity


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_keeps_its_name_in_titles_share_texts_and_challenges(name):
    title, *_, limit = PRESETS[name]
    play = Play.start(unriddle.game(name), "seed-3")
    assert play_view(play).title == title
    secrets = play.give_up().secrets
    for secret in secrets:
        play = play.guess(secret)
    share = play_view(play).share
    assert share.startswith(f"Unriddle {title} seed 3 {len(secrets)}/{limit}\n")
    read = cli("solve", name, *secrets, share, "--json").json
    assert read["moves"] == [move.as_dict() for move in play.position.moves]
    sent = read_challenge(play.challenge())
    assert (sent.game().name, sent.game().boards, sent.secrets) == (name, len(secrets), secrets)


def test_boards_that_were_chosen_stay_in_the_title():
    play = Play.start(unriddle.game("wordle", boards=4))
    assert play_view(play).title == "Wordle on 4 boards"


def test_the_opening_book_serves_a_game_under_any_name():
    six_letters = WORDLE.preset("Six", "", length=6).game({})
    assert book.openers(Board(six_letters))
    assert book.openers(Board(six_letters)) == book.openers(Board(WORDLE.game({"length": 6})))


def test_a_preset_takes_the_other_options():
    assert unriddle.game("dordle", length=6, max_guesses=10).max_guesses == 10
    assert cli("score", "quordle", "added", "dread").out == "YY-YG\n"
    reviewed = cli("review", "dordle", "crane", "moist", "--secret", "crane,moist", "--json")
    assert reviewed.json["won"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["quordle", "--boards", 2], "--boards in quordle is always 4; to change it, use wordle"),
        (["word500", "--clue", "tiles"], "--clue in word500 is always counts"),
        (["mini-nerdle", "48-32=16:GGGGGGGG"], "this game needs 6"),
        (["quordle", "crane:--Y-G/-----"], "4"),
    ],
)
def test_what_the_name_fixes_cannot_be_changed(arguments, cause):
    refused = cli("solve", *arguments)
    assert refused.status == 2 and cause in refused.err


@pytest.mark.parametrize("typed", ["mini nerdle", "MiniNerdle", "MINI_NERDLE", " Mini–Nerdle "])
def test_case_and_separators_make_no_difference(typed):
    assert unriddle.game(typed).name == "mini-nerdle"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("quordel", "quordle"),
        ("octodle", "octordle"),
        ("wordel", "wordle"),
        ("fible", "fibble"),
        ("nerdle mini", "mini-nerdle"),
        ("bulls", "bulls-and-cows"),
    ],
)
def test_a_near_miss_is_refused_with_the_right_name(typed, meant):
    refused = cli("solve", typed)
    assert refused.status == 2 and refused.err.endswith(f"; did you mean {meant}?\n")
