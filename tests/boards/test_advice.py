"""Advice on several boards, from positions that people arrive in."""

import pytest
from support import TOY, cli

import unriddle
from unriddle import FoundSolution, NoSolution, StillGuessing, UnriddleError
from unriddle.model import Position

WORDS = ["crane", "slate", "abide", "brush", "drift", "plumb", "amuse", "grill"]
ILLS = ["bills", "fills", "hills", "kills", "mills", "pills"]


def game(boards=2, answers=WORDS, **options):
    return unriddle.game("wordle", answers=answers, boards=boards, **options)


def moves(game, secrets, *guesses):
    boards = Position.start(game)
    for guess in guesses:
        boards = boards.after_guess(guess, tuple(secrets.split()))
    return boards.moves


@pytest.mark.parametrize(
    ("name", "boards", "limit"),
    [("wordle", 2, 7), ("wordle", 4, 9), ("wordle", 32, 37), ("nerdle", 2, 7), ("bagels", 3, None)],
)
def test_each_further_board_adds_a_guess(name, boards, limit):
    assert unriddle.game(name, boards=boards).max_guesses == limit
    assert unriddle.game(name, boards=boards, max_guesses=6).max_guesses == 6


def test_one_board_is_the_usual_game():
    assert unriddle.game("wordle", boards=1).options == unriddle.game("wordle").options


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: game(9), "9 boards need as many secrets, and there are 8"),
        (lambda: game(65), "limit of 64"),
        (lambda: game(mode="hard"), "several boards .* normal mode"),
        (lambda: unriddle.game("mastermind", length=12, boards=2), "too large to list"),
        (lambda: unriddle.solve(game(), strategy="optimal"), "optimal plays one board"),
        (lambda: unriddle.tree(game()), "one board"),
        (lambda: unriddle.solve(game(), [("crane", "-----")]), "1 clue for 2 open boards"),
        (lambda: unriddle.solve(game(), [("crane", ["-----", None])]), "no clue for board 2"),
        (lambda: unriddle.solve(game(), [("crane", "-----/GQ---")]), "board 2, row 1"),
    ],
)
def test_refusals_name_their_cause(call, cause):
    with pytest.raises(UnriddleError, match=cause):
        call()


@pytest.mark.parametrize("clues", [[None, "-Y---"], "/-Y---", "-Y---", "GGGGG/-Y---", ["-Y---"]])
def test_a_won_board_is_left_empty_or_out(clues):
    played = [("abide", ("win", "-Y---")), ("abide", clues)]
    assert unriddle.rank(game(), played).as_dict()["moves"][1]["clue"] == "/-Y---"


def test_a_certain_win_comes_first_and_the_last_secret_is_found():
    two = game(answers=[*ILLS, "crane"])
    assert unriddle.solve(two, moves(two, "hills crane", "bills")) == StillGuessing("crane")
    ended = moves(two, "hills crane", "hills")
    assert unriddle.solve(two, ended) == FoundSolution("crane")
    assert unriddle.solve(two, [("crane", "GGGG-/-----")]) == NoSolution()


def test_secrets_differ():
    two = game(answers=["bills", "fills", "crane", "brand"])
    table = unriddle.rank(two, moves(two, "bills fills", "crane"))
    assert (table[0].expected_guesses, table[0].exact) == (2, True)
    # Only the first board has been told of the B.
    known = unriddle.rank(game(answers=[*ILLS[:2], "bumph"]), [("bumph", "G----/-----")])
    assert [board["candidates"] for board in known.as_dict()["boards"]] == [["bills"], ["fills"]]


def test_the_limit_comes_before_the_mean():
    def best(limit):
        words = ["bills", "fills", "hills", "crane", "crate", "craze"]
        two = game(answers=words, guesses=["bentf", "xxxxs"], max_guesses=limit)
        return unriddle.rank(two, moves(two, "bills crane", "xxxxs"))[0]

    assert best(4).guess == "bentf" and best(4).win_chance == 1 and best(4).exact
    assert best(3).could_win and best(3).win_chance == pytest.approx(1 / 9)


@pytest.mark.parametrize(
    "options",
    [
        {"name": "wordle", "boards": 4},
        {"name": "wordle", "boards": 64, "length": 4},
        {"name": "wordle", "boards": 2, "language": "es"},
        {"name": "jotto", "boards": 2, "answers": ["least", "slate", "steal", "crane", "brush"]},
        {"name": "nerdle", "boards": 2, "length": 6},
        {"name": "nerdle", "boards": 3, "length": 6, "commutative": True},
        {"name": "focdle", "boards": 2, "length": 7},
        {"name": "mastermind", "boards": 3},
    ],
    ids=str,
)
@pytest.mark.parametrize("strategy", ["auto", "entropy"])
def test_any_listed_game_is_won_in_time(options, strategy):
    several = unriddle.game(options["name"], **{k: v for k, v in options.items() if k != "name"})
    played = unriddle.bench(several, strategy, sample=2, threads=1)
    assert played.games == 2 and not played.over_limit and played.mean >= several.boards - 1


def test_a_game_of_ones_own_takes_boards(tmp_path):
    (path := tmp_path / "own.py").write_text(
        "import unriddle\n"
        "game = unriddle.define_game('sizes', secrets=['a', 'bb', 'cc', 'ddd'], "
        "clue=lambda guess, secret: len(secret))"
    )
    solved = cli("solve", f"{path}:game", "a:2/3", "--boards", 2, "--json").json
    assert [board["candidates"] for board in solved["boards"]] == [["bb", "cc"], ["ddd"]]
    assert solved["guess"] == "ddd" and TOY.boards == 1


def test_on_many_boards_the_opener_leaves_the_most_certain_wins():
    words = [a + b + c for a in "abcd" for b in "efg" for c in "hij"] + ["xyz", "xzy", "yxz"]
    many = unriddle.game("wordle", answers=words, guesses=["xah", "aei"], boards=12)

    def singles(guess):
        clues = [many.score(guess, secret) for secret in words if secret != guess]
        return sum(clues.count(clue) == 1 for clue in clues)

    assert singles(unriddle.solve(many).guess) >= max(map(singles, many.guesses)) - 1 > 0


def test_the_first_guess_does_not_depend_on_the_table():
    four = unriddle.game("wordle", boards=4)
    played = moves(four, "moist brush cloud windy", "crane")
    table = unriddle.rank(four, played, top=5, tries=["fuzzy"])
    assert table.guess == unriddle.solve(four, played).guess
    assert table.tried[0].expected_guesses > table[0].expected_guesses > 4


def test_a_fixed_opening_is_played_on_every_board():
    arguments = "wordle", "--boards", 2, "--first", "parse,clint", "--secret", "parse,moist"
    played = cli("solve", *arguments, "--json").json
    assert [move["guess"] for move in played["moves"]][:2] == ["parse", "clint"]
    assert [board["status"] for board in played["boards"]] == ["won", "won"]


def test_a_function_plays_from_the_clues_of_every_board():
    seen = []

    def player(game, moves):
        seen.append(moves)
        return WORDS[len(moves)]

    assert unriddle.bench(game(), player, sample=3).games == 3
    assert all(len(clues) == 2 for moves in seen for _, clues in moves)


def test_a_repair_names_its_board_and_row():
    four = unriddle.game("wordle", boards=4)
    played = moves(four, "moist brush cloud windy", "crane", "split", "dough")
    typed = [f"{move.guess}:{move.written}" for move in played]
    typed[1] = typed[1].replace("Y----", "-----", 1)
    stuck = cli("solve", "wordle", *typed, "--json")
    assert stuck.status == 1 and stuck.json["boards"][1]["status"] == "contradiction"
    wanted = {"board": 2, "row": 2, "clue": "Y----"}
    assert any(wanted.items() <= repair.items() for repair in stuck.json["repairs"])
    assert "Board 2, row 2 (SPLIT) as Y----" in cli("solve", "wordle", *typed).out


def test_two_boards_cannot_share_a_secret(tmp_path):
    (path := tmp_path / "list.txt").write_text("\n".join(WORDS))
    stuck = cli("solve", "wordle", "crane:--G-G/--G-G", "--answers", path)
    assert stuck.status == 1 and "the secrets differ" in stuck.out


def test_auto_beats_the_plain_player_on_the_published_lists(published):
    four = unriddle.game("wordle", boards=4, **published)
    ours, plain = (unriddle.bench(four, name, sample=40, seed=5) for name in ("auto", "most-parts"))
    assert not ours.over_limit and ours.total < plain.total
