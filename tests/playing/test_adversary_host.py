"""The adversary as a host: its clues, Absurdle's ties, and the hosts that are refused."""

import pytest
from support import cli

import unriddle
from unriddle.api import play as play_api
from unriddle.model import Board
from unriddle.playing.play import Play

# Saved games hold only their guesses, so these clues and final secrets must never change.
RECORDED = [
    ("wordle", {}, "kyaks:----- loued:---Y- arise:-GG-G candy:-----", "bribe"),
    ("wordle", {"length": 4}, "brag:---- gage:---- aida:---- sloe:----", "chum"),
    ("distinct-wordle", {}, "riots:----- signa:----Y bemad:-Y-Y- decal:-Y-YY", "flake"),
    ("jotto", {}, "riots:2 signa:1 bemad:1 decal:1", "birch"),
    (
        "nerdle",
        {},
        "34+24=58:---Y-Y-Y 37+53=90:-----YY- 11+61=72:GY---Y-G 15-2-6=7:G--Y--G-",
        "182/91=2",
    ),
    (
        "focdle",
        {},
        "94*49%63=7:-----Y-YYY 92+4%50=96:-YY-YY-G-- 36%5+43=44:Y-GYY--G-- 47*71%11=4:-Y---Y--Y-",
        "23%27+2=25",
    ),
    ("mastermind", {}, "YYPP:0,0 ROPG:0,2 ORGG:1,1 YRYP:1,0", "GRRR"),
    ("mastermind", {"clue": "tiles"}, "YYPP:---- ROPG:YY-Y ORGG:GYY- YRYP:-Y--", "OGRR"),
    ("bulls-and-cows", {}, "1072:0,1 3462:0,2 0239:0,1 8735:0,2", "2548"),
    ("bagels", {}, "9227:0,1 9781:0,1 1769:0,1 3421:0,1", "2658"),
]


def played(game, guesses):
    """Return the board after these guesses, each with the clue that the game's adversary gives."""
    board = Board(game)
    for guess in guesses:
        board = board.after_guess(guess, secret="")
    return board


@pytest.mark.parametrize(("name", "options", "moves", "secret"), RECORDED)
def test_saved_games_keep_their_clues(name, options, moves, secret):
    guesses, clues = zip(*(move.split(":") for move in moves.split()), strict=True)
    play = Play.start(unriddle.game(name, **options), "adversary", guesses)
    assert tuple(move.written for move in play.position.moves) == clues
    assert play.give_up().secrets == (secret,)
    if name != "focdle":  # It is too large for the option.
        board = played(unriddle.game(name, adversary=True, **options), guesses)
        assert board.moves == play.position.moves


def test_only_absurdle_breaks_the_last_tie_from_the_left(tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("xay\nbxy\n")
    lists = {"answers": str(words), "guesses": str(tmp_path / "guesses.txt")}
    (tmp_path / "guesses.txt").write_text("abc\n")
    wordle, absurdle = unriddle.game("wordle", **lists), unriddle.game("absurdle", **lists)
    assert Play.start(wordle, "adversary", ["abc"]).position.moves[0].written == "Y--"
    assert Play.start(absurdle, "random", ["abc"]).position.moves[0].written == "-Y-"


@pytest.mark.parametrize(
    "rows",
    [
        [
            ("agile", "-----", 263),
            ("snort", "-----", 14),
            ("dumpy", "-Y---", 1),
            ("chuck", "GGGGG", 1),
        ],
        # In row 2, ---Y- and --Y-- both leave 17.
        [
            ("arson", "-----", 260),
            ("plied", "---Y-", 17),
            ("beech", "-Y---", 1),
            ("fugue", "GGGGG", 1),
        ],
    ],
)
def test_absurdle_on_the_published_lists(published, rows):
    play = Play.start(unriddle.game("absurdle", **published))
    for guess, clue, left in rows:
        play = play.guess(guess)
        assert (play.position.moves[-1].written, play.position.remaining.size) == (clue, left)
    assert play.status == "won"
    assert play.secrets == (rows[-1][0],)


def test_the_page_plays_absurdle_with_its_default_host():
    body = {"setup": {"game": "absurdle"}, "host": "random"}
    host = play_api.play(body, b"key").host
    guesses = list(unriddle.rank(unriddle.game("absurdle")).line.guesses)
    reply = play_api.play({**body, "host": host, "guesses": guesses}, b"key")
    assert reply.view.status == "won"
    assert reply.view.share.splitlines()[0] == "Unriddle Absurdle 4/∞"
    assert reply.challenge is None


def test_hints_against_the_adversary_lead_to_a_shortest_win():
    play = Play.start(unriddle.game("mastermind"), "adversary")
    while not play.over:
        play = play.guess(play.hint(2)[1].guess)
    line = unriddle.rank(unriddle.game("mastermind", adversary=True)).line
    assert line.shortest
    assert len(play.guesses) == len(line.guesses)


def test_a_game_too_large_to_list_keeps_its_usual_hints():
    play = Play.start(unriddle.game("focdle"), "adversary", ["94*49%63=7"])
    assert play.hint(2)[1].guess == unriddle.solve(play.game, play.position.moves).guess


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play absurdle --daily", "no fixed secret"),
        ("play absurdle --seed 1", "no fixed secret"),
        ("play absurdle --friend", "no fixed secret"),
        ("play absurdle --make-challenge", "no fixed secret"),
        ("play absurdle --boards 2", "always 1"),
        ("play fibble --adversary", "matter of chance"),
        ("play instant-nerdle --adversary", "starts with a row"),
        ("solve fibble --adversary", "matter of chance"),
        ("solve wordle --adversary --boards 2", "one board"),
        ("solve focdle --adversary", "has too many"),
        ("solve bulls-and-cows --length 7 --adversary", "has too many"),
        ("solve absurdle --secret crane", "no fixed secret"),
        ("solve absurdle --strategy optimal", "no fixed secret"),
        ("tree absurdle", "no fixed secret"),
        ("openers absurdle", "no fixed secret"),
    ],
)
def test_what_makes_no_sense_is_refused(arguments, cause):
    outcome = cli(*arguments.split())
    assert outcome.status == 2
    assert cause in outcome.err
