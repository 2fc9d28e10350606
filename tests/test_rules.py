"""Clues, positions and modes with known answers."""

import pytest
from support import cli

import unriddle

SCORES = [
    ("focdle", {"length": 7}, "1-4+7=4", "1+2*3=7", "G--YYG-"),
    ("focdle", {"length": 7}, "1***3*+", "1+2*3=7", "G--GG-Y"),
    ("focdle", {"length": 10}, "13+12-8=17", "25+4*12=73", "YYG-Y--G-Y"),
    ("focdle", {"length": 10}, "72+31%6=73", "25+4*12=73", "-YG-Y--GGG"),
    ("focdle", {"length": 10}, "21+20*4=55", "25+4*12=73", "GYGY-YYGY-"),
    ("distinct-wordle", {"length": 5}, "dries", "fruit", "-GY--"),
    ("distinct-wordle", {"length": 10}, "purchasing", "bracketing", "--YG-Y-GGG"),
    ("wordle", {"length": 5}, "added", "dread", "YY-YG"),
    ("wordle", {"length": 5}, "error", "elder", "G---G"),
    ("wordle", {"length": 5}, "balsa", "float", "-YY--"),
    ("wordle", {"length": 5}, "sease", "essay", "YYYY-"),
    ("nerdle", {"length": 8}, "20+10=30", "10+20=30", "YGGYGGGG"),
    ("bulls-and-cows", {"length": 6}, "527233", "527346", "3,1"),
    ("bagels", {"length": 4}, "1234", "7578", "0,0"),
    ("bagels", {"length": 4}, "5678", "7578", "2,1"),
    ("bagels", {"length": 4}, "5566", "7578", "1,0"),
    ("bagels", {"length": 4}, "8877", "7578", "1,2"),
    ("bagels", {"length": 4}, "5587", "7578", "1,2"),
    ("bagels", {"length": 4}, "5778", "7578", "2,2"),
    ("mastermind", {"length": 4}, "BGGG", "RBGG", "2,1"),
    ("mastermind", {"length": 10}, "RGBRGBRGBY", "RGBRGBRGBY", "10,0"),
    ("mastermind", {"length": 10}, "YRGBRGBRGB", "RGBRGBRGBY", "0,10"),
    ("mastermind", {"length": 8}, "GRGRGRGR", "RGRGRGRG", "0,8"),
    ("mastermind", {"length": 7}, "GGGGRRR", "RRRRGGG", "0,6"),
    ("mastermind", {"length": 7}, "GGGRRRR", "RRRRGGG", "1,6"),
    ("mastermind", {"length": 7}, "RRRGGGR", "RRRRGGG", "5,2"),
    ("mastermind", {"length": 7}, "RYYPPBB", "RRRRGGG", "1,0"),
    ("mastermind", {"length": 5}, "GBBBB", "RRRRG", "0,1"),
    ("mastermind", {"length": 5}, "YBBBB", "RRRRG", "0,0"),
    (
        "mastermind",
        {"length": 5, "symbols": "red,purple,brown,blue,white,pink,green,carmine,fuchsia"},
        "Carmine Purple Fuchsia Pink Purple",
        "Carmine Pink Pink Purple Purple",
        "2,2",
    ),
]
POSITIONS = [
    ("focdle", {}, [("13+12-8=17", "YYG-Y--G-Y")], 2233),
    ("focdle", {}, [("13+12-8=17", "YYG-Y--G-Y"), ("72+31%6=73", "-YG-Y--GGG")], 14),
    (
        "focdle",
        {},
        [("13+12-8=17", "YYG-Y--G-Y"), ("72+31%6=73", "-YG-Y--GGG"), ("21+20*4=55", "GYGY-YYGY-")],
        1,
    ),
    ("bulls-and-cows", {"length": 3}, [("123", "1,1")], 42),
    ("bulls-and-cows", {"length": 3}, [("123", "1,1"), ("532", "2,0")], 0),
    ("bulls-and-cows", {"length": 3}, [("123", "1,1"), ("532", "0,3")], 2),
    ("mastermind", {}, [("ROYG", "3,1")], 0),
]
PUBLISHED_POSITIONS = [
    ([("later", "-G---"), ("spink", "G----")], 4),
    ([("crane", "--GG-"), ("piano", "--GGG")], 0),
    ([("heart", "-Y--Y"), ("pulse", "---GG"), ("noise", "-G-GG")], 0),
]
MODES = [
    (("cecum", "G-Y--"), "candy", False, False),
    (("cecum", "G-Y--"), "cynic", True, True),
    (("tarse", "-G--Y"), "pagle", True, False),
    (("tarse", "-G--Y"), "tarse", True, False),
    (("tarse", "-G--Y"), "candy", False, False),
    (("crane", "--Y--"), "toast", True, False),
]


def flags(options):
    return [part for name, value in options.items() for part in (f"--{name}", value)]


@pytest.mark.parametrize(("name", "options", "guess", "secret", "clue"), SCORES)
def test_score(name, options, guess, secret, clue):
    assert str(unriddle.game(name, **options).score(guess, secret)) == clue
    inferred = {key: value for key, value in options.items() if key != "length"}
    assert cli("score", name, guess, secret, *flags(inferred), "--json").json == {"clue": clue}


def check_position(name, options, moves, remaining):
    game = unriddle.game(name, **options)
    candidates = list(game.candidates(moves))
    assert len(candidates) == remaining
    step = unriddle.solve(game, moves)
    if remaining > 1:
        assert game.is_legal(step.guess)
    else:
        assert step == (unriddle.FoundSolution(*candidates) if remaining else unriddle.NoSolution())
    outcome = cli("solve", name, *map(":".join, moves), *flags(options), "--json")
    assert (outcome.status, outcome.json["remaining"]) == (int(not remaining), remaining)
    assert outcome.json["status"] == ("contradiction", "solved", "guessing")[min(remaining, 2)]
    assert outcome.json["moves"] == [{"guess": guess, "clue": clue} for guess, clue in moves]


@pytest.mark.parametrize(("name", "options", "moves", "remaining"), POSITIONS)
def test_position(name, options, moves, remaining):
    check_position(name, options, moves, remaining)


def test_the_last_focdle_candidate():
    assert unriddle.solve(unriddle.game("focdle"), POSITIONS[2][2]).secret == "25+4*12=73"


@pytest.mark.parametrize(("moves", "remaining"), PUBLISHED_POSITIONS)
def test_position_on_the_published_lists(published, moves, remaining):
    check_position("wordle", published, moves, remaining)


def test_guessable_words_that_fit_are_named(published):
    outcome = cli("solve", "wordle", "crane:--GG-", "piano:--GGG", *flags(published), "--json")
    assert outcome.json["unlisted"] == ["guano", "llano"]


@pytest.mark.parametrize(("move", "guess", "hard", "strict"), MODES)
def test_modes(move, guess, hard, strict):
    for mode, legal in {"normal": True, "hard": hard, "strict": strict}.items():
        game = unriddle.game("wordle", mode=mode, guesses=[row[1] for row in MODES])
        assert game.is_legal(guess, [move]) == legal


@pytest.mark.parametrize(
    ("name", "options", "secrets", "guesses"),
    [
        ("mastermind", {}, 1296, 1296),
        ("mastermind", {"repeats": "none"}, 360, 360),
        ("bulls-and-cows", {}, 5040, 10_000),
        ("bulls-and-cows", {"repeats": "none"}, 5040, 5040),
        ("bagels", {}, 6561, 6561),
    ],
)
def test_sizes(name, options, secrets, guesses):
    game = unriddle.game(name, **options)
    assert (len(set(game.candidates())), len(set(game.guesses))) == (secrets, guesses)


@pytest.mark.parametrize(
    ("guess", "secret", "clue"),
    [("ab", "BA", "YY"), ("größe", "grüße", "GG-GG"), ("z" * 20, "a" * 19 + "z", "-" * 19 + "G")],
)
def test_score_takes_any_words(guess, secret, clue):
    assert cli("score", "wordle", guess, secret).out == clue + "\n"
