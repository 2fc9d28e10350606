"""Positions where the commands once disagreed, or gave a figure that was not true."""

import json
import random

import pytest
from support import cli

import unriddle
from unriddle.analysis.regret import regret, regret_effort
from unriddle.envs import TextEnv
from unriddle.evaluate import evaluate
from unriddle.model import Position
from unriddle.strategies.solver import Solver
from unriddle.util.cache import clear_all_caches

WORDLE = unriddle.game("wordle")
OUND = "stare:-----", "could:-GG-G", "found:-GGGG", "round:-GGGG"


def solved(*arguments):
    return cli("solve", "wordle", *arguments, "--json").json


def graded(tmp_path, guesses, secret, *options):
    path = tmp_path / "game.jsonl"
    path.write_text(json.dumps({"secret": secret, "guesses": guesses}))
    return cli("grade", "wordle", path, *options, "--json").json


def regrets(guesses, seed):
    env = TextEnv(WORDLE, reward="regret")
    env.reset(seed=seed)
    return [env.step(guess)[3]["regret"] for guess in guesses]


def test_a_rare_word_is_advised_when_it_makes_the_win_certain():
    best = solved(*OUND)["suggestions"][0]
    assert best["win_chance"] == 1 and best["exact"]
    assert solved(*OUND, "--try", "swamp")["tried"][0]["win_chance"] < 0.9


def test_a_rare_word_is_advised_when_it_raises_the_chance_of_winning():
    advice = solved("based:--Y--", "media:-----", "books:-G--G", "forum:-GYY-", "--try", "synth")
    assert advice["suggestions"][0]["win_chance"] >= advice["tried"][0]["win_chance"] > 0.97


def test_a_slightly_stronger_rare_word_is_only_named():
    moves = "adieu:-----", "story:-YYY-"
    advice = solved(*moves)
    strongest = advice["strongest"]
    best = advice["suggestions"][0]
    assert (
        best["guess"] in WORDLE.preferred_probes
        and strongest["guess"] not in WORDLE.preferred_probes
    )
    assert 0 < best["expected_guesses"] - strongest["expected_guesses"] < 0.1
    assert f"{strongest['guess'].upper()} is stronger" in cli("solve", "wordle", *moves).out


def test_neither_the_advice_nor_a_figure_depends_on_the_length_of_the_table():
    short, *longer = (solved("crane:-----", "--try", "hoist", "--top", n) for n in (1, 10, 80))
    for table in longer:
        assert table["tried"] == short["tried"] and table["strongest"] == short["strongest"]
        assert table["suggestions"][:1] == short["suggestions"]
    assert longer[1]["suggestions"][:10] == longer[0]["suggestions"]
    assert short["suggestions"][0]["expected_guesses"] <= short["tried"][0]["expected_guesses"]


def test_the_best_opener_does_not_depend_on_the_length_of_the_table():
    one, three = (cli("openers", "wordle", "--top", n, "--json").json["openers"] for n in (1, 3))
    assert one == three[:1]
    advised = solved()["suggestions"][0]
    assert one[0]["guesses"] == [advised["guess"]]
    assert one[0]["expected_guesses"] == advised["expected_guesses"]


@pytest.mark.parametrize("options", [(), ("--probes", "everyday"), ("--probes", "none")])
def test_review_and_grade_charge_the_same_exact_loss(tmp_path, options):
    guesses = ["adieu", "story", "north"]
    last = cli("review", "wordle", *guesses, *options, "--json").json["turns"][-1]
    # A grade gives only the sum over a game, so the first two moves are taken off.
    game = unriddle.game("wordle", probes=options[1] if options else None)
    position = unriddle.rank(game, [("adieu", "-----"), ("story", "-YYY-")]).position
    charged = [regret(position.before(turn), guesses[turn], regret_effort(30)) for turn in range(2)]
    north = graded(tmp_path, guesses, "north", *options)["regret"] - sum(c.guesses for c in charged)
    assert last["exact"] and north == pytest.approx(last["guesses_lost"], abs=1e-4)
    if not options:
        assert north == pytest.approx(0.127, abs=5e-4)


def test_a_review_reports_no_cut_while_a_sure_win_remains():
    guesses = "stare", "could", "found", "round", "whomp", "wound"
    turns = cli("review", "wordle", *guesses, "--json").json["turns"]
    assert [turn["win_chance"] for turn in turns[3:]] == [1, 1, 1]
    assert "cut the chance" not in cli("review", "wordle", *guesses).out


def test_a_poor_opener_costs_what_it_does_in_play():
    played, best = 4.084, solved()["suggestions"][0]["expected_guesses"]
    tried = solved("--try", "mamma")["tried"][0]
    assert tried["expected_guesses"] == pytest.approx(played, abs=0.05)
    assert tried["win_chance"] > 0.99
    reviewed = unriddle.review(WORDLE, ["mamma"], "split").turns[0]
    assert reviewed.expected_guesses == tried["expected_guesses"]
    assert regrets(["mamma"], 1) == pytest.approx([played - best], abs=0.1)


@pytest.mark.parametrize("seed", range(4))
def test_repeating_a_guess_to_the_end_costs_as_much_as_giving_up(seed):
    env = TextEnv(WORDLE, reward="regret", max_illegal=1)
    env.reset(seed=seed)
    env.step("fuzzy")
    giving_up = env.step("")[3]["regret"]
    repeats = regrets(["fuzzy"] * 6, seed)[1:]
    assert sum(repeats) == pytest.approx(giving_up, abs=0.25)
    assert repeats[0] == pytest.approx(1, abs=0.2)


def test_a_starred_grid_is_reviewed_in_hard_mode():
    grid = "Wordle 1,000 3/6*\n\n⬛⬛🟨⬛🟩\n⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩"
    words = "crane", "shade", "table"
    starred = cli("review", "wordle", *words, grid, "--json").json
    assert starred == cli("review", "wordle", *words, "--mode", "hard", "--json").json
    assert starred != cli("review", "wordle", *words, grid.replace("*", ""), "--json").json


def test_a_lost_game_on_several_boards_counts_one_guess_over_the_limit():
    game = unriddle.game("wordle", boards=3, max_guesses=3)
    moves = [
        (g, [game.score(g, s) for s in ("split", "moist", "crane")]) for g in ("stair", "cline")
    ]
    best = unriddle.rank(game, moves)[0]
    assert (best.expected_guesses, best.win_chance, best.exact) == (2, 0, True)


@pytest.mark.parametrize("moves", [["slate:G----"], ["slate:-----", "round:--Y--"]])
def test_no_coarse_word_is_a_probe(moves):
    assert "horny" in WORDLE.excluded_probes and "gimpy" in WORDLE.excluded_probes
    advice = solved(*moves, "--top", 100)
    rows = [*advice["suggestions"], *filter(None, [advice["strongest"]])]
    assert not [
        row for row in rows if row["guess"] in WORDLE.excluded_probes and not row["could_win"]
    ]


@pytest.mark.parametrize(
    "command", [("solve", "crane:-----"), ("review", "crane", "split"), ("openers", "--length", 4)]
)
def test_the_output_says_when_probes_are_narrowed(command):
    name, *rest = command
    assert "--probes set to none" in cli(name, "wordle", *rest, "--probes", "none").out
    assert cli(name, "wordle", *rest, "--probes", "none", "--json").json["probes"] == "none"
    assert "--probes" not in cli(name, "wordle", *rest).out


@pytest.mark.parametrize(
    ("name", "options", "opener"),
    [
        ("wordle", {}, "jetty"),
        ("wordle", {"mode": "hard"}, "jetty"),
        ("wordle", {"length": 4}, "fuzz"),
        ("wordle", {"length": 7}, "jujitsu"),
        ("nerdle", {"mode": "strict"}, "11+11=22"),
    ],
)
def test_a_poor_opener_does_not_displace_the_books(name, options, opener):
    game = unriddle.game(name, **options)
    table = unriddle.rank(game, tries=[opener])
    assert table[0] == unriddle.rank(game)[0]
    assert table.tried[0].expected_guesses > table[0].expected_guesses + 0.2


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("wordle", {}),
        ("wordle", {"mode": "hard"}),
        ("wordle", {"length": 4, "max_guesses": 4}),
        ("wordle", {"boards": 2}),
        ("nerdle", {}),
        ("mastermind", {"length": 5, "colors": 7}),
    ],
)
def test_a_hint_the_table_and_a_review_agree_after_random_guesses(name, options):
    game, draw = unriddle.game(name, **options), random.Random(27)
    codes = list(game.secrets)
    for _ in range(10):
        secrets, position = tuple(draw.sample(codes, game.boards)), Position.start(game)
        for guess in draw.sample(codes, draw.choice([1, 1, 2, 3])):
            position = position.after_guess(guess, secrets)
        clear_all_caches()
        table = unriddle.rank(game, position.moves, top=30)
        assert Solver().next_guess(position) == table.guess
        assert evaluate(position, [table.guess]).forecasts[table.guess] == (
            table[0].expected_guesses,
            table[0].win_chance,
            table[0].exact,
        )
