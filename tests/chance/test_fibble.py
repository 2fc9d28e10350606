"""Fibble follows its rules, in play, solve and review."""

import json
from collections import Counter

import pytest
from plain_chance import FAMILY, fibble_chances
from support import cli

import unriddle
from unriddle.analysis.bench import draw_secrets
from unriddle.analysis.diagnosis import diagnose_position
from unriddle.api import play as play_routes
from unriddle.envs import TextEnv
from unriddle.model import Position
from unriddle.playing.play import Play
from unriddle.views.play import play_view

GAME = unriddle.game("fibble")
RHYMES = ["eight", "fight", "light", "night", "right", "sight", "tight", "wight"]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("soare:Y-GYG", 43),
        ("soare:Y-GYG clint:G-GG-", ["crane"]),
        ("soare:-GY-Y belly:YY-YG kebab:--GYY", ["abbey"]),
        ("might:GGGGG", RHYMES),
        ("might:-GGGG", ["bigot", "digit", "ought"]),
        ("geese:-YY-Y", 10),
        ("soare:----- soars:GGGGG", []),
    ],
)
def test_worked_positions(published, moves, expected):
    game = unriddle.game("fibble", **published)
    found = list(game.candidates(move.split(":") for move in moves.split()))
    assert (len(found) if isinstance(expected, int) else found) == expected


def test_every_lie_is_as_likely_as_the_rules_say():
    words = draw_secrets(GAME, 40, 1)
    for guess, secret in [*zip(words, reversed(words), strict=True), ("might", "light")]:
        chances = {str(clue): chance for clue, chance in GAME.clue_chances(guess, secret).items()}
        assert chances == pytest.approx(fibble_chances(guess, secret))
    drawn = Counter(str(GAME.score("speed", "abide", seed=seed)) for seed in range(2000))
    assert drawn.keys() == fibble_chances("speed", "abide").keys()
    assert min(drawn.values()) > 150


def test_five_greens_win_only_if_nothing_else_fits():
    game = unriddle.game("fibble", answers=["might", "light", "crane"])
    assert unriddle.solve(game, [("might", "GGGGG")]) == unriddle.FoundSolution("light")
    assert Position.read(game, [("might", "win")]).won
    assert Position.read(game, [("crane", "GGGGG")]).won


def test_a_player_is_reminded_of_the_given_row_and_of_how_to_type_a_win():
    assert "plays the first row itself" in cli("solve", "fibble").err
    moves = "soare:Y-GYG", "clint:G-GG-"
    assert not cli("solve", "fibble", *moves).err
    assert "if CRANE won" in cli("solve", "fibble", *moves, "crane:GGGGG").err
    assert "Solved: CRANE in 2 guesses" in cli("solve", "fibble", *moves, "crane:win").out


def test_the_first_row_is_another_answer_with_a_true_grey_and_a_lie():
    wordle = unriddle.game("wordle")
    first_words = set()
    for seed in range(60):
        play = Play.start(GAME, f"seed-{seed}")
        [(guess, clue)], [secret] = play.position.moves, play.host.secrets
        assert guess in GAME.host_secrets and "-" in str(wordle.score(guess, secret))
        assert str(clue) in fibble_chances(guess, secret)
        assert (play.guesses, play.position.guesses_left) == ([], 8)
        first_words.add(guess)
    assert len(first_words) > 55


def test_a_list_of_anagrams_still_has_a_first_row():
    play = Play.start(unriddle.game("fibble", answers=["least", "stale"]), "seed-1")
    assert {play.position.moves[0].guess, *play.host.secrets} == {"least", "stale"}


def test_a_rows_lie_is_drawn_beforehand():
    places = set()
    for seed in range(20):
        play = Play.start(GAME, f"seed-{seed}")
        [place] = {play.guess(guess).give_up().lies[1] for guess in ("crane", "moist", "fuzzy")}
        assert play.guess("crane").undo().guess("crane").position == play.guess("crane").position
        places.add(place)
    assert places == set(range(5))
    with pytest.raises(unriddle.UnriddleError, match="no guess to take back"):
        play.undo()


def test_flags_are_scored_in_the_share_text_and_lies_are_hidden_until_the_end():
    play = Play.start(GAME, "seed-3").guess("crane")
    first_lie, second_lie = play.give_up().lies
    play = play.toggle_flag(0, first_lie).toggle_flag(1, (second_lie + 1) % 5)
    assert [(row.flag, row.lie) for row in play_view(play).rows] == [
        (first_lie, None),
        ((second_lie + 1) % 5, None),
    ]
    assert play.toggle_flag(0, first_lie).flags[0] is None and play.undo().flags == (first_lie,)
    view = play_view(play.guess(play.host.secrets[0]))
    assert [row.lie for row in view.rows] == [first_lie, second_lie, None]
    heading, *rows = view.share.split("\n")
    assert heading == "Unriddle Fibble seed 3 2/8 1/2🏴" and len(rows) == 3 and rows[2] == "🟩" * 5


def test_the_terminal_and_the_api_flag_alike():
    secret = Play.start(GAME, "seed-3").host.secrets[0]
    typed = ["flag 9 1", "flag 6", "flag", "flag q", "crane", "flag 1 2", "flag n", secret, "n"]
    shown = cli("play", "fibble", "--seed", 3, typed="\n".join(typed))
    for cause in "no row 9", "no tile 6", "a row and a tile", "'q' is not one tile of row 1":
        assert cause in shown.out + shown.err
    body = {"setup": {"game": "fibble"}, "host": "seed-3", "guesses": ["crane", secret]}
    share = play_routes.play(body | {"flags": [1, 3]}, bytes(32)).view.share
    assert "/2🏴" in share and share in shown.out
    with pytest.raises(unriddle.UnriddleError, match="none can be flagged"):
        Play.start(unriddle.game("wordle")).guess("crane").toggle_flag(0, 0)


def test_solve_gives_each_tiles_chance_of_being_the_lie():
    game = unriddle.game("fibble", answers={"light": 3, "night": 1, "mighe": 4, "crane": 1})
    assert unriddle.rank(game, [("might", "GGGGG")]).as_dict()["lies"] == [[0.5, 0, 0, 0, 0.5]]
    [chances] = cli("solve", "fibble", "soare:Y-GYG", "--json").json["lies"]
    assert sum(chances) == pytest.approx(1)
    below_the_tiles = cli("solve", "fibble", "soare:Y-GYG").out.split("\n")[1]
    assert f"{round(100 * max(chances))}%" in below_the_tiles


def test_a_mistyped_row_is_repaired_to_one_that_lies():
    outcome = cli("solve", "fibble", "soare:-----", "soars:GGGGG", "--json")
    assert outcome.status == 1 and outcome.json["repairs"]
    for repair in outcome.json["repairs"]:
        moves = [["soare", "-----"], ["soars", "GGGGG"]]
        moves[repair["row"] - 1][1] = repair["clue"]
        assert len(list(GAME.candidates(moves))) == repair["remaining"] > 0


def test_two_mistyped_rows_are_repaired_together():
    game = unriddle.game("fibble", answers=["crane", "moist"], guesses=["bulky", "fuzzy"])
    position = Position.read(game, [("bulky", "-----"), ("fuzzy", "-----")])
    [repair, *_] = diagnose_position(position).offered
    assert [change.row for change in repair.changes] == [1, 2] and repair.remaining


def test_a_review_judges_the_players_rows_and_needs_their_clues():
    play = Play.start(GAME, "seed-3").guess("crane")
    play = play.guess(play.host.secrets[0])
    review = unriddle.review(GAME, play.position.moves)
    assert [turn.guess for turn in review.turns] == play.guesses and review.won
    assert review.engine_game[0] == play.position.moves[0]
    assert review.turns[0].engine_guess == unriddle.rank(GAME, play.position.moves[:1]).guess
    with pytest.raises(unriddle.UnriddleError, match="row 1 needs its clue"):
        unriddle.review(GAME, ["moist", "crane"])
    with pytest.raises(unriddle.UnriddleError, match="cannot give ----- in row 1"):
        unriddle.review(GAME, [("moist", "-----"), "crane"])


def test_grade_replays_an_environments_game_from_its_seed(tmp_path):
    env = TextEnv("fibble", reward="regret")
    prompt = env.reset(seed=4)
    assert "played for you" in prompt and "You have 8 guesses" in prompt
    infos = [env.step("crane")[3] for _ in range(8)]
    line = {"secret": infos[-1]["secret"], "guesses": ["crane"] * 8}
    path = tmp_path / "games.jsonl"
    seeds = infos[-1]["seed"], float(infos[-1]["seed"]), None
    path.write_text("\n".join(json.dumps(line | {"seed": seed}) for seed in seeds))
    graded = cli("grade", "fibble", path, "--json").json
    assert (graded["games"], graded["skipped"]) == (2, 1)
    assert graded["regret"] == pytest.approx(sum(info["regret"] for info in infos))


def test_bench_gives_every_strategy_the_same_lies_and_counts_the_given_row():
    game = unriddle.game("fibble", answers=FAMILY)
    first, again = (unriddle.bench(game, threads=threads) for threads in (1, 2))
    assert first.distribution == again.distribution and first.games == len(FAMILY)
    assert min(first.distribution) >= 2 and first.margin and first.proof == "none"
    assert 1 in unriddle.bench(game, first="bills").distribution


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("tree fibble", "matter of chance"),
        ("tree fibble --strategy optimal", "matter of chance"),
        ("solve fibble --strategy optimal soare:Y-GYG", "matter of chance"),
        ("bench fibble --strategy optimal --sample 2", "matter of chance"),
        ("openers fibble", "matter of chance"),
        ("worksheet fibble -o never-written.html", "matter of chance"),
        ("solve fibble --mode hard", "always normal"),
        ("solve fibble --boards 2", "always 1"),
        ("play fibble --max-guesses 1", "must be over 1"),
        ("play fibble --length 10", "limit of 9"),
    ],
)
def test_what_has_no_meaning_is_refused(arguments, cause):
    outcome = cli(*arguments.split())
    assert outcome.status == 2 and cause in outcome.err
