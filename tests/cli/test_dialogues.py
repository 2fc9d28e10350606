"""`play` and `assist` in a pipe. test_terminal.py has what needs a terminal."""

import re

import pytest
from support import BASE_GAMES, cli

import unriddle
from unriddle.playing.hosts import Host
from unriddle.playing.play import Play


def talk(*arguments, lines):
    outcome = cli(*arguments, typed="".join(line + "\n" for line in lines))
    assert outcome.status == 0, outcome.err
    assert "\x1b" not in outcome.out
    return re.sub(" +", " ", outcome.out)


def short_game(name):
    """Return a game that is won at its second row. Absurdle, which cannot be, has its own tests."""
    play = Play.start(unriddle.game(name), "seed-2")
    if not play.game.given_rows:
        play = play.guess(Host.read(play.game, "seed-1").secrets[0])
    return play.guess(play.host.secrets[0])


WITH_A_SECRET = [name for name in [*BASE_GAMES, "toy"] if name != "absurdle"]


@pytest.mark.parametrize("name", WITH_A_SECRET)
def test_every_game_is_played_and_reviewed(name, toy):
    *earlier, secret = guesses = short_game(name).guesses
    said = talk("play", name, "--seed", 2, lines=[*earlier, "why", "hint", secret, "y"])
    assert f"You got it in {len(guesses)} guess" in said
    assert f"seed 2 {len(guesses)}/" in said
    assert "The engine finds" in said


@pytest.mark.parametrize("name", WITH_A_SECRET)
def test_every_game_is_assisted(name, toy):
    play = short_game(name)
    moves = [f"{guess} {clue}" for guess, clue in play.position.moves]
    assert f"Solved in {len(play.guesses)} guess" in talk("assist", name, lines=[*moves, "n"])


@pytest.mark.parametrize(
    ("name", "secret", "guess", "clue"),
    [
        ("bagels", "1234", "1249", "1249 fermi fermi pica"),
        ("bagels", "1234", "5678", "5678 bagels"),
        ("bulls-and-cows", "1234", "1249", "1249 2 bulls, 1 cow"),
        ("mastermind", "ROYG", "red orange green green", "R O G G ●●●· 3 black, 0 white"),
        ("wordle", "dread", "ADDED", "(A) (D) D (E) [D]"),
    ],
)
def test_each_game_speaks_its_own_words(name, secret, guess, clue):
    assert f"1 {clue}" in talk("play", name, "--friend", lines=[secret, guess])


def test_bagels_opens_with_the_digits_and_closes_with_the_count():
    said = talk("play", "bagels", "--length", 3, "--friend", lines=["123", "12", "456", "123"])
    assert "a number with 3 digits" in said
    assert said.count("Guess 1:") == 2
    assert "You got it in 2 guesses!" in said


def test_hints_come_in_steps_and_start_again_after_a_guess():
    said = talk("play", "bagels", "--seed", 1, lines=["hint", "hint", "1111", "hint"])
    hints = [line for line in said.splitlines() if "remain" in line]
    assert ["Try" in hint for hint in hints] == [False, True, False]


def test_a_command_that_is_a_word_needs_its_slash():
    said = talk(
        "play", "wordle", "--length", 4, "--friend", lines=["undo", "hint", "/undo", "undo"]
    )
    assert "/hint" in said
    assert "Took back guess 1." in said
    assert "You got it in 1 guess!" in said


def test_a_spaced_guess_is_no_command():
    assert "You got it" in talk("play", "wordle", "--friend", lines=["quilt", "q u i l t"])


def test_a_win_that_cannot_be_reviewed_still_ends_well():
    said = talk("assist", "bulls-and-cows", lines=["1123 4,0", "y"])
    assert "not one of this game's secrets" in said


def test_a_challenge_is_made_and_played():
    code = talk("play", "nerdle", "--friend", "--make-challenge", lines=["48-32=16"]).strip()
    assert "The equation was 48-32=16." in talk("play", code, lines=["give up"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["wordle", "--daily", "--seed", "1"], "only one of"),
        (["wordle", "--adversary", "--make-challenge"], "no secret to pass on"),
        (["u1-tn4hhw54rwmasjjeszufv36f", "--max-guesses", "3"], "leave out --max-guesses"),
    ],
)
def test_bad_flags(arguments, cause):
    outcome = cli("play", *arguments)
    assert outcome.status == 2
    assert cause in outcome.err


def test_a_clue_alone_goes_with_the_suggestion():
    said = talk("assist", "bagels", "--first", "1123", lines=["Pico Fermi"])
    assert "1 1123 fermi pica" in said


def test_a_guess_alone_asks_for_its_clue():
    assert "1 R R R R ●··· 1 black" in talk("assist", "mastermind", lines=["rrrr", "b"])


def test_rows_are_edited_repaired_deleted_and_restored():
    lines = ["532 2,0", "fix 9", "fix", "undo", "edit 2 0,3", "delete 1", "edit 1 987", "edit 7"]
    replies = talk("assist", "bulls-and-cows", "123:1,1", lines=lines).split("\nMove ")[1:]
    assert "No number fits" in replies[0]
    assert "choose a repair from 1 to" in replies[1].lower()
    assert "Best guess" in replies[2]
    assert "No number fits" in replies[3]
    assert "2 numbers remain" in replies[4]
    assert "1 532 0 bulls, 3 cows" in replies[5]
    assert "1 987 0 bulls, 3 cows" in replies[6]
    assert "no row 7" in replies[7]


@pytest.mark.parametrize(
    "lines",
    [
        ["Wordle 1,234 2/6*", "", "⬛⬛🟨⬛🟩", "🟩🟩🟩🟩🟩", "", "Skill 91/99", "crane abide"],
        ["grid", "crane", "abide", "⬛⬛🟨⬛🟩", "🟩🟩🟩🟩🟩"],
    ],
)
def test_a_share_grid_is_pasted(lines):
    assert "Solved in 2 guesses." in talk("assist", "wordle", lines=lines)


def test_count_only_names_no_secret_until_asked(tmp_path):
    (words := tmp_path / "words.txt").write_text("crane\ngoose\nmoose\n")
    arguments = "assist", "wordle", "--answers", words, "--count-only"
    said = talk(*arguments, lines=["crane Y---G", "fix"])
    assert "leaves 2 words" in said
    assert "2 words remain" in said
    assert "oose" not in said.lower()
    assert "goose" in talk(*arguments, lines=["crane ----G", "hint"])


@pytest.mark.parametrize("command", ["play", "assist"])
def test_nonsense_is_survived_and_stays_text(command):
    lines = ["\x1b[2J", "[bold]x[/]", "/nope", "x" * 9000, "", "why", "undo", "edit", "fix", "\0"]
    said = talk(command, "wordle", lines=[*lines, "help"])
    assert "[bold]x[/]" in said
    assert "quit: leave" in said
