"""Grids, hosted games, the assistant and reviews, on several boards."""

import json

import pytest
from support import SAMPLES, cli

import unriddle
from unriddle.playing.challenge import read_challenge
from unriddle.playing.hosts import Host

WORDS = "crane\nslate\nabide\nbrush\ndrift\nplumb\namuse\ngrill\n"
GRID = "⬜⬜🟨⬜🟩 ⬜🟩⬜⬜⬜\n🟩🟩🟩🟩🟩 ⬜🟨⬜⬜⬜\n⬛⬛⬛⬛⬛ ⬜🟩⬜⬜⬜"


@pytest.fixture
def run(tmp_path):
    (path := tmp_path / "list.txt").write_text(WORDS)
    return lambda *arguments, **typed: cli(*arguments, "--answers", path, **typed)


@pytest.mark.parametrize(
    "moves",
    [
        ["crane", "abide", "drift", GRID],
        [f"Daily Dordle 1234 2&X/7\n{GRID}\nexample.org/dordle", "crane, abide, drift"],
        ["crane abide drift", GRID.replace("\n", "\n\n")],
        ["crane:--Y-G/-G---", "abide:GGGGG/-Y---", "drift:/-G---"],
        ["crane abide drift", f'Dordle "{GRID.replace(" ", chr(9))}" example.org #dordle'],
        ["\n".join(map(" ".join, zip(GRID.split("\n"), ["crane", "abide", "drift"], strict=True)))],
        ["crane --Y-G/-G---", "abide=win/-Y---", "drift:/⬜🟩⬜⬜⬜"],
        ["crane:--Y-G/-G--- abide:win/-Y--- drift:-G---"],
        ["crane --Y-G -G---\nabide GGGGG -Y---\ndrift -G---", "--boards", 2],
    ],
)
def test_the_boards_come_from_the_moves(run, moves):
    solved = run("solve", "wordle", *moves, "--json").json
    assert solved["boards"] == [
        {"status": "won", "remaining": 1, "candidates": ["abide"]},
        {"status": "solved", "remaining": 1, "candidates": ["brush"]},
    ]
    assert (solved["status"], solved["guess"], solved["guesses_left"]) == ("solved", "brush", 4)


def test_one_board_on_few_lines_is_still_one_board(run):
    solved = run("solve", "wordle", "crane", "drift", "⬜🟩⬜⬜⬜ ⬜🟩⬜⬜⬜", "--json").json
    assert "boards" not in solved and solved["guess"] == "brush"


def test_a_grid_must_have_the_boards_that_were_asked_for(run):
    refused = run("solve", "wordle", "crane", "abide", "drift", GRID, "--boards", 4)
    assert refused.status == 2 and "shows 2 boards, but this game has 4" in refused.err


@pytest.mark.parametrize("boards", [2, 3, 4, 8])
@pytest.mark.parametrize("lost", [False, True])
def test_a_shared_grid_is_read_back(run, boards, lost):
    secrets = WORDS.split()[::-1][:boards]
    guesses = ["crane", *secrets[: boards - lost]][: 8 + 1]
    guesses = list(dict.fromkeys(guesses))
    typed = "\n".join([", ".join(secrets), *guesses, "give up", "n"])
    out = run("play", "wordle", "--boards", boards, "--friend", typed=typed).out
    shared = out[out.index("Unriddle Wordle") : out.index("Challenge a friend")]
    read = run("solve", "wordle", *guesses, shared, "--json").json["boards"]
    assert [board["status"] == "won" for board in read] == [each in guesses for each in secrets]
    assert all(each in board["candidates"] for each, board in zip(secrets, read, strict=True))


def test_a_hosted_game_has_hints_reasons_undo_and_a_challenge(run):
    typed = "brush,abide\ncrane\nwhy\nhint\nhint\nundo\nabide\nbrush\ny\n"
    out = run("play", "wordle", "--boards", 2, "--max-guesses", 6, "--friend", typed=typed).out
    for said in "2 different words", "Board 2:", "Try ", "You got them all in 2", "Luck":
        assert said in out
    code = out.split("unriddle play ")[1].split()[0]
    again = run("play", code, typed="crane\ngive up\nn\n").out
    assert "Guess 1 of 6" in again and "The words were BRUSH and ABIDE." in again


@pytest.mark.parametrize(
    ("arguments", "typed", "cause"),
    [
        (["--friend"], "crane,crane", "must differ"),
        (["--friend"], "crane", "give 2 secrets"),
        (["--adversary"], "", "one board"),
    ],
)
def test_hosts_refuse(run, arguments, typed, cause):
    refused = run("play", "wordle", "--boards", 2, *arguments, typed=typed)
    assert refused.status == 2 and cause in refused.err


def test_a_seed_draws_different_secrets(run):
    out = run("play", "wordle", "--boards", 8, "--seed", 3, typed="give up\n").out
    assert all(word.upper() in out for word in WORDS.split())


def test_the_assistant_takes_moves_and_repairs_them(run):
    typed = "crane\n--Y-G/-Y---\nfix\nlist\nwhy\nedit 1 --Y-G/-G---\nabide win/-Y---\nwin\nn\n"
    out = run("assist", "wordle", "--boards", 2, typed=typed).out
    assert "Board 2, row 1 (CRANE) as" in out and "Board 1: abide, amuse" in out
    assert "Solved in 3 guesses." in out


def test_a_review_charges_a_wasted_guess(run):
    game = unriddle.game("wordle", answers=WORDS.split(), guesses=["xxxxx"], boards=2)
    review = unriddle.review(game, ["xxxxx", "crane", "abide", "brush"], ["brush", "abide"])
    assert review.won and review.turns[0].guesses_lost == pytest.approx(1) and review.turns[0].exact
    assert review.turns[0].luck is None and review.turns[-1].guesses_lost == 0
    assert "Won in 4 guesses" in review._repr_html_()
    from_grid = run("review", "wordle", "crane", "abide", "drift", GRID, "--json").json
    assert (from_grid["secret"], from_grid["won"]) == ("abide, brush", False)


def test_a_review_needs_every_secret(run):
    refused = run("review", "wordle", "--boards", 2, "crane", "abide", "brush")
    assert refused.status == 2 and "give the secrets" in refused.err
    wrong = run("review", "wordle", "crane:--Y-G/-G---", "--secret", "abide,slate")
    assert wrong.status == 2 and "'slate' gives --G-G in row 1" in wrong.err


def test_a_review_checks_clues_that_follow_a_row_without_any():
    game = unriddle.game("wordle", answers=WORDS.split(), boards=2)
    secrets = ["abide", "slate"]
    assert not unriddle.review(game, ["brush", ("crane", "--Y-G/--G-G")], secrets).won
    with pytest.raises(unriddle.UnriddleError, match=r"board 2.* gives --G-G in row 2"):
        unriddle.review(game, ["brush", ("crane", "--Y-G/-G---")], secrets)


def test_results_draw_every_board():
    game = unriddle.game("wordle", answers=WORDS.split(), boards=2)
    assert unriddle.rank(game, [("crane", "--Y-G/-G---")])._repr_html_().count("Board ") == 2


def test_stored_codes_and_seeds_keep_their_secrets():
    stored = json.loads((SAMPLES / "boards-1.json").read_text())
    for code, kept in stored["codes"].items():
        sent = read_challenge(code)
        assert (sent.game().options, list(sent.secrets)) == (kept["options"], kept["secrets"])
    assert list(Host.read(unriddle.game("wordle", boards=4), "seed-1").secrets) == stored["seed-1"]


@pytest.mark.parametrize("last", ["abide:GGGGG/-Y---", "abide:GGGGG/-Y--- brush:/GGGGG"])
def test_a_win_must_fit_its_boards_earlier_clues(run, last):
    stuck = run("solve", "wordle", "crane:----G/-G---", last, "--json")
    assert stuck.status == 1 and stuck.json["boards"][0]["status"] == "contradiction"
    assert {"board": 1, "row": 1, "clue": "--Y-G"}.items() <= stuck.json["repairs"][0].items()


def test_one_word_wins_one_board(run):
    assert "wins boards 1 and 2, but secrets differ" in run("solve", "wordle", "crane:win/win").err


def test_two_blocks_of_one_row_are_four_boards_if_asked(run):
    grid = "⬜⬜🟨⬜🟩 ⬜🟩⬜⬜⬜\n\n⬜⬜🟩⬜🟩 ⬜⬜⬜⬜⬜"
    solved = run("solve", "wordle", "crane", grid, "--boards", 4, "--json").json
    assert [board["remaining"] for board in solved["boards"]] == [2, 3, 1, 1]


def test_a_lost_game_needs_only_its_missed_secrets(run):
    moves = "crane:--Y-G/-G---", "abide:win/-Y---"
    for typed in "brush", ",brush":
        assert run("review", "wordle", *moves, "--secret", typed, "--json").json["secret"] == (
            "abide, brush"
        )


def test_a_reordered_win_on_one_board_blames_no_clue():
    moves = "nerdle", "4+9=13:GG-GG-/---GGY", "8+4=12:GGGGGG/---GG-", "3*5=15:/GGGGGG"
    solved, reviewed = cli("solve", *moves), cli("review", *moves, "--json")
    assert (
        solved.status == 0 and "board 1 has 4+8=12, and was won by a reordered answer" in solved.err
    )
    assert reviewed.json["won"] and "with --commutative" in reviewed.err


def test_a_headers_score_is_no_move_on_two_boards(run):
    refused = run("solve", "wordle", "Wordle 1,234 3/6\n⬛🟨⬛⬛🟨\n⬛⬛🟨⬛🟨", "crane")
    assert "2 rows and 1 guess" in refused.err


def test_several_secrets_on_one_board_are_told_about_boards(run):
    refused = run("review", "wordle", "crane", "clock", "abide", "--secret", "abide,clock")
    assert refused.status == 2 and "set --boards to the number of secrets" in refused.err
