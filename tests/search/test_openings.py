"""`first` with several guesses."""

import shutil
from collections import defaultdict
from dataclasses import replace

import pytest
from plain_search import least_total
from support import SAMPLES, TOY, cli

import unriddle
from unriddle.api import strategy as page
from unriddle.model import Board, Position
from unriddle.strategies.optimal.proof import prove
from unriddle.strategies.solver import STRATEGIES

OPENING = ["RRO", "YGO", "GYY"]


def small(**options):
    return unriddle.game("mastermind", **{"length": 3, "colors": 4} | options)


def last_fit(game, moves):
    return list(game.candidates(moves))[-1]


def fixed_part(game, opening, secret):
    """The moves of the opening against one secret, by the plain rules."""
    moves = []
    for guess in opening:
        if game.is_legal(guess, moves) and not (moves and moves[-1][0] == secret):
            moves.append((guess, game.clue_for(guess, secret)))
    return tuple(moves)


@pytest.mark.parametrize("mode", ["normal", "strict"])
@pytest.mark.parametrize("strategy", [*STRATEGIES, last_fit])
def test_every_strategy_plays_the_opening_until_it_wins(strategy, mode, tmp_path):
    game = small(mode=mode)
    tree = unriddle.tree(game, strategy=strategy, first=OPENING)
    for line in tree.tree.paths():
        fixed = tuple(guess for guess, _ in fixed_part(game, OPENING, line[-1]))
        assert line[: len(fixed)] == fixed
    tree.save(tmp_path / "tree")
    assert unriddle.verify(game, tmp_path / "tree").total == tree.total
    assert unriddle.bench(game, strategy, sample=64, first=",".join(OPENING)).total == tree.total


@pytest.mark.parametrize("mode", ["normal", "strict"])
@pytest.mark.parametrize("opening", [["RRO", "YYO", "OYY"], ["RRR", "OOO"], ["ROY", "ROY"]])
def test_optimal_agrees_with_a_plain_search(opening, mode):
    game, ends = small(mode=mode, colors=3, max_guesses=6), defaultdict(int)
    for secret in game.candidates():
        ends[fixed_part(game, opening, secret)] += 1
    least = 0
    for moves, count in ends.items():
        end = Position.read(game, moves).board
        least += count * len(moves) + (0 if end.won else least_total(end))
    tree = unriddle.tree(game, strategy="optimal", first=opening)
    assert (tree.total, tree.lower_bound, tree.proof) == (least, least, "optimal-for-first")


def test_the_worst_case_binds_the_whole_tree_and_not_each_piece():
    game, first = unriddle.game("mastermind"), "RRRR,RROO"
    tree = unriddle.tree(game, strategy="optimal", first=first, objective="worst")
    within = prove(Board(replace(game, max_guesses=tree.worst)), first=first)
    assert tree.total == tree.lower_bound == within.total
    with pytest.raises(unriddle.UnriddleError, match="no strategy that opens with RRRR, RROO"):
        prove(Board(replace(game, max_guesses=tree.worst - 1)), first=first)


def test_parse_then_clint(published):
    tree = unriddle.tree(unriddle.game("wordle", **published), (), "optimal", first="parse,clint")
    assert (tree.total, tree.proof) == (8325, "optimal-for-first")


@pytest.mark.parametrize("objective", ["total", "worst"])
def test_a_stopped_proof_says_so_and_resumes(objective, tmp_path):
    start = Board(unriddle.game("mastermind", colors=5))
    options = {"first": "RRRR,RROO", "objective": objective, "threads": 1}
    whole, reports = prove(start, **options), []

    def interrupt(*_):
        reports.append(1)
        if len(reports) == 4:
            raise KeyboardInterrupt

    options["checkpoint"] = tmp_path / "saved"
    for how in ({"time_limit": 0}, {"report": interrupt}):
        stopped = prove(start, **options, **how)
        assert stopped.proof == "none" and stopped.lower_bound <= whole.total
    assert list(prove(start, **options).paths()) == list(whole.paths())
    assert prove(start, **options, time_limit=0).proof == "optimal-for-first"
    for other in ("RRRR", "RRRR,ROOO"):
        with pytest.raises(unriddle.UnriddleError, match="another first guess"):
            prove(start, **options | {"first": other})


def test_advice_goes_on_with_the_guesses_not_yet_played():
    game = small()
    assert unriddle.solve(game, [("YGO", "0,1")], first=OPENING).guess == "RRO"
    assert unriddle.solve(game, [("RRO", "0,1")], first=OPENING).guess == "YGO"
    assert unriddle.tree(game, [("RRO", "0,1")], first=OPENING).opening == ("YGO", "GYY")
    one_left = [("RRO", "1,2"), ("ROR", "1,2")]
    assert unriddle.solve(game, one_left, first=OPENING) == unriddle.StillGuessing("YGO")
    table = unriddle.rank(game, one_left, first=OPENING)
    assert (table.status, table.guess, table[0].expected_guesses >= 2) == ("guessing", "YGO", True)
    assert unriddle.solve(game, [("RRO", "3,0")], first=OPENING) == unriddle.FoundSolution("RRO")


def test_only_the_first_guess_must_suit_the_mode():
    game, moves = small(mode="strict"), [("RRO", "0,0")]
    assert unriddle.solve(game, moves, first=OPENING).guess == "GYY"
    with pytest.raises(unriddle.UnriddleError, match="strict mode"):
        unriddle.solve(game, moves, first=OPENING[1:])


@pytest.mark.parametrize(
    ("game", "typed", "opening"),
    [
        ("mastermind", "R,O,Y", ["ROY"]),
        ("mastermind", "red,red,red", ["RRR"]),
        ("mastermind", "RRO,YYG, BBP", ["RRO", "YYG", "BBP"]),
        ("mastermind --length 2", "R,O,Y,G", ["RO", "YG"]),
        ("bulls-and-cows", "012,345", ["012", "345"]),
        ("toy", "do,re,mi", ["do re mi"]),
        ("toy", "do re mi,fa fa do", ["do re mi", "fa fa do"]),
    ],
)
def test_commas_part_guesses_or_symbols(game, typed, opening, toy):
    made = cli("tree", *game.split(), "--first", typed, "--strategy", "simple", "--json").json
    assert made.get("opening", [made["first"]]) == opening


def test_a_users_own_string_may_hold_commas():
    game = unriddle.define_game("own", secrets=["a", "b", "a,b"], clue=lambda g, s: len(s))
    assert unriddle.solve(game, first="a,b").guess == "a,b"
    assert unriddle.tree(game, first=("a", "b")).opening == ("a", "b")


def test_commands_and_the_page_take_an_opening():
    first = "--first", "RRO,YGO"
    assert cli("bench", "mastermind", *first, "--json").json["opening"] == ["RRO", "YGO"]
    assert "Best guess: YGO" in cli("assist", "mastermind", *first, typed="0,1\n").out
    played = cli("solve", "mastermind", *first, "--secret", "ROR", "--json").json["moves"]
    assert [move["guess"] for move in played[:2]] == ["RRO", "YGO"]
    assert "for this opening" in cli("tree", "mastermind", *first, "--strategy", "optimal").out
    body = {"setup": {"game": "mastermind"}, "moves": [{"guess": "RROO", "clue": "0,4"}]}
    for typed in ("RROO,YYGG", ["RROO", "YYGG"]):
        assert page.node(body | {"first": typed}).fork.guess == "YYGG"


@pytest.mark.parametrize(
    ("first", "cause"),
    [
        ("do re mi,do re", "'do re' has 2"),
        (["do re mi", 3], "must be a string"),
        (5, "a list of guesses"),
        (["do re mi"] * 201, "limited to 200"),
    ],
)
def test_a_bad_opening_is_refused(first, cause):
    with pytest.raises(unriddle.UnriddleError, match=cause):
        unriddle.solve(TOY, first=first)


def test_a_stored_checkpoint_of_an_opening_resumes(tmp_path):
    path = shutil.copy(SAMPLES / "opening-checkpoint-1.json", tmp_path)
    game = unriddle.game("mastermind", length=3, colors=3)
    tree = unriddle.tree(game, strategy="optimal", first="RRO,OYY", checkpoint=path)
    assert (tree.total, tree.proof) == (80, "optimal-for-first")
