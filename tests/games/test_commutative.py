"""Nerdle where a reordered answer wins, and what plain Nerdle says of such a win."""

import json

import pytest
from support import cli

import unriddle
from unriddle.api.solve import review, solve
from unriddle.playing.challenge import challenge_code, read_challenge
from unriddle.playing.play import Play
from unriddle.util.errors import BadOption

WIN = "G" * 8
# The secret was 12+35=47, which the first clue tells from the guess that won.
GRID = ("13+25=38:GYGYGG--", f"35+12=47:{WIN}")


def nerdle(length=8, **options):
    return unriddle.game("nerdle", length=length, commutative=True, **options)


@pytest.mark.parametrize(("length", "count"), [(5, 101), (6, 160), (7, 4089), (8, 10757)])
def test_class_counts(length, count):
    game = nerdle(length)
    assert len({tuple(game.rule.secrets_won_by(secret)) for secret in game.secrets}) == count


@pytest.mark.parametrize(
    ("guess", "secret", "wins"),
    [
        ("20+10=30", "10+20=30", True),
        ("9-2+8=15", "8+9-2=15", True),
        ("3+4*5=23", "5*4+3=23", True),
        ("8/2*3=12", "3*8/2=12", True),
        ("24/2/3=4", "24/3/2=4", True),
        ("12+35=47", "15+32=47", False),
        ("9*2-1=17", "9*1+8=17", False),
        ("1*9+3=12", "1*3+9=12", False),
        ("30=10+20", "10+20=30", False),
    ],
)
def test_only_a_reordering_wins_and_only_with_the_option(guess, secret, wins):
    usual = str(unriddle.game("nerdle").score(guess, secret))
    assert usual != WIN
    assert str(nerdle().score(guess, secret)) == (WIN if wins else usual)


def test_the_option_is_off_unless_given_and_then_is_carried():
    usual, game = unriddle.game("nerdle", length=5), nerdle(5)
    assert "commutative" not in usual.options
    assert unriddle.game("nerdle", length=5, commutative=False).fingerprint == usual.fingerprint
    assert game.fingerprint != usual.fingerprint
    assert read_challenge(challenge_code(game, ("1+2=3",))).game().fingerprint == game.fingerprint
    with pytest.raises(BadOption, match="must be True or False, not 'maybe'"):
        unriddle.game("nerdle", commutative="maybe")
    assert "no option 'commutative'" in cli("solve", "wordle", "--commutative").err


def test_a_reordered_guess_wins_in_play():
    out = cli("play", "nerdle", "--commutative", "--friend", typed="12+35=47\n35+12=47\nn\n").out
    assert "You got it in 1 guess! The equation was 12+35=47." in out


def test_the_adversary_does_not_concede_to_a_class():
    game = nerdle(5, max_guesses=0)
    for opener in game.secrets:
        play = Play.start(game, "adversary", [opener])
        while not play.over:
            left = list(play.position.board.candidates)
            play = play.guess(left[0])
            assert play.over == (set(left) <= set(game.rule.secrets_won_by(left[0])))


def test_one_class_is_a_solution():
    game, moves = nerdle(5), [("1+7=8", "---GG")]
    assert list(game.candidates(moves)) == ["2*4=8", "4*2=8"]
    assert unriddle.solve(game, moves) == unriddle.FoundSolution("2*4=8")
    moves.append(("2*3=6", "GG-G-"))
    [idea] = unriddle.rank(game, moves, tries=["4*2=8"]).tried
    assert idea.could_win and "4*2=8" not in game.candidates(moves)
    reply = cli("solve", "nerdle", "--commutative", "4+3=7:GGGGG", "--json").json
    assert (reply["status"], reply["candidates"]) == ("solved", ["3+4=7", "4+3=7"])
    assert "Solved: 4+3=7 in 1" in cli("solve", "nerdle", "--commutative", "4+3=7:GGGGG").out


@pytest.mark.parametrize(("length", "total"), [(5, 367), (6, 525)])
@pytest.mark.parametrize("format", ["json", "lines", "selby"])
def test_a_proved_total_verifies_under_its_own_rule_only(tmp_path, length, total, format):
    path, game = tmp_path / "tree", ("nerdle", "--length", length)
    how = "--strategy", "optimal", "--threads", 1, "-o", path, "--format", format
    made = cli("tree", *game, "--commutative", *how, "--json").json
    checked = cli("verify", *game, "--commutative", path, "--json").json
    assert (made["proof"], made["total"]) == ("optimal", total)
    assert (checked["valid"], checked["games"], checked["total"]) == (True, made["games"], total)
    usual = cli("verify", *game, path, "--json").json
    # Lines state no clues and end with the secret, so they still win, but later.
    assert usual["total"] > total if format == "lines" else not usual["valid"]
    if format == "json":
        assert json.loads(path.read_text())["options"]["commutative"] is True


@pytest.mark.parametrize("command", ["solve", "assist"])
def test_a_reordered_win_blames_no_clue(command):
    out = " ".join(cli(command, "nerdle", *GRID, typed="n\n").out.split())
    assert "The clues fit 12+35=47, so 35+12=47 won as a reordered answer" in out
    assert "check this row" not in out and "mistyped" not in out


def test_the_page_and_json_blame_no_clue():
    reply = cli("solve", "nerdle", *GRID, "--json").json
    assert "--commutative" in reply["reordered"]
    assert reply["repairs"] == reply["joint_repairs"] == reply["guess_repairs"] == []
    moves = [dict(zip(("guess", "clue"), move.split(":"), strict=True)) for move in GRID]
    advice = solve({"setup": {"game": "nerdle"}, "moves": moves})
    assert (advice.view.status, advice.view.secret, advice.diagnosis) == ("won", "12+35=47", None)
    explanation = reply["reordered"].partition("turn on")[0]
    assert advice.view.messages[-1].startswith(explanation)


def test_a_win_that_no_reordering_explains_is_still_repaired():
    reply = cli("solve", "nerdle", "13+25=38:GYGYGGY-", GRID[1], "--json").json
    assert reply["reordered"] is None and reply["repairs"]


def test_a_secret_that_only_reorders_the_win_is_explained():
    refusal = cli("solve", "nerdle", *GRID, "--secret", "12+35=47").err
    assert "wins only with --commutative" in refusal


@pytest.mark.parametrize("options", [{}, {"commutative": "on"}])
@pytest.mark.parametrize("secret", [None, "1+2=3"])
def test_a_reordered_win_is_reviewed(options, secret):
    setup = {"game": "nerdle", "options": {"length": 5, **options}}
    judged = review({"setup": setup, "guesses": ["1+3=4:GGYG-", "2+1=3:GGGGG"], "secret": secret})
    assert (judged.view.status, judged.view.secret) == ("won", "1+2=3")
    assert judged.words.turns[-1].outcome == "won the game" and not judged.words.turns[-1].faults
    assert any("option commutative" in notice for notice in judged.notices) == (not options)


def test_a_reordering_that_did_not_win_is_reviewed_as_it_was_played():
    game = unriddle.game("nerdle", length=5)
    assert not unriddle.review(game, ["2+1=3"], secret="1+2=3").won
    with pytest.raises(BadOption, match="guess 1 wins the game"):
        unriddle.review(nerdle(5), ["2+1=3", "1+2=3"])
