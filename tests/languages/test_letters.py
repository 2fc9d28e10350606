"""One definition of a letter, from the file to the board."""

import pytest
from support import cli

import unriddle
from unriddle import UnriddleError
from unriddle.model import Board, Letters
from unriddle.util.text import display_width
from unriddle.views.board import board_view

SPANISH = "lápiz canal señal árbol sueño suena"
SUTOM = "#SUTOM #100 3/6\n\n🟥🟦🟦🟦🟦🟦\n🟥🟡🟡🟡🟦🟦"


@pytest.fixture
def run(tmp_path):
    def run(words, command, *arguments, **typed):
        (path := tmp_path / "list.txt").write_text(words.replace(" ", "\n"), "utf-8")
        return cli(command, "wordle", *arguments, "--answers", path, **typed)

    return run


@pytest.mark.parametrize(
    ("words", "arguments", "left"),
    [
        ("ΛΟΓΟΣ ΣΚΑΛΑ ΜΕΣΟΣ ΤΟΠΟΣ ΣΟΦΙΑ", ["ΛΟΓΟΣ:Y---Y"], "σκαλα"),
        ("ΛΟΓΟΣ ΣΚΑΛΑ ΜΕΣΟΣ ΤΟΠΟΣ ΣΟΦΙΑ", ["λογοσ:-G-GG"], "τοπος"),
        ("שלום מורה עולם", ["שלום:--YY"], "מורה"),
        (SPANISH, ["canal:-G--Y", "--accents", "fold", "--letters", "ñ"], "lápiz"),
        (SPANISH, ["canal:-G--Y", "--language", "es"], "lápiz"),
        (SPANISH, ["lapiz:YY---", "--language", "es"], "señal árbol"),
        (SPANISH, ["suena:GGG--", "--language", "es"], "sueño"),
        (SPANISH, ["suena:GGGG-", "--accents", "fold"], "sueño"),
        (SPANISH, ["canal:----Y"], "lápiz"),
        ("மரம் பழம் அம்மா அப்பா பாடம்", ["அம்மா:G--"], "அப்பா"),
        ("भारत भाषण किताब", ["भारत:G--"], "भाषण"),
        ("하늘 사람 바람 가을", ["사람:-GGGG"], "바람"),
        ("하늘 사람 바람 가을", ["ㅅㅏㄹㅏㅁ:-GGGG", "--language", "ko"], "바람"),
        ("하늘 사람 바람 가을", ["사람:-G"], "바람"),
        ("하늘 사람 바람 가을", ["사람:-G", "--language", "ko"], "바람"),
        ("llygad chwaer mynydd calon", ["llygad:---Y-", "--letters", "ch,dd,ll"], "calon chwaer"),
        ("llygad chwaer mynydd calon", ["llygad:---Y-", "--language", "cy"], "calon chwaer"),
        ("IŞIMA İNCİR DOĞRU", ["IRMAK:-Y---"], "doğru incir"),
        ("marche maison moulin menton minute mardis", ["marche", "minute", SUTOM], "moulin"),
    ],
)
def test_what_remains(run, words, arguments, left):
    assert sorted(run(words, "solve", *arguments, "--json").json["candidates"]) == left.split()


@pytest.mark.parametrize(
    ("options", "guess", "secret", "clue"),
    [
        ((), "σοφος", "οσμες", "YY--G"),
        ((), "מלים", "שלום", "-G-G"),
        ((), "מורה", "שלום", "YY--"),
        (("--language", "es"), "señal", "cañón", "--GY-"),
        (("--language", "es"), "canon", "cañón", "GG-GG"),
        (("--language", "es", "--accents", "keep"), "canon", "cañón", "GG--G"),
        (("--language", "pt"), "forca", "força", "GGGGG"),
        (("--language", "fr"), "coeur", "cœur", "GGGGG"),
        (("--language", "el"), "ΛΟΓΟΣ", "λόγος", "GGGGG"),
        (("--language", "de"), "schon", "schön", "GGG-G"),
        (("--language", "de"), "große", "grosse", "GGGGGG"),
        (("--language", "de", "--letters", "ß"), "große", "gross", "GGG--"),
        (("--language", "he"), "שָׁלוֹם", "שלום", "GGGG"),
        (("--language", "ro"), "viață", "viaţă", "GGGGG"),
        (("--language", "fa"), "کتابی", "كتابي", "GGGGG"),
        (("--language", "nl", "--letters", "ĳ"), "ijzer", "ĳzer", "GGGG"),
        (("--language", "ru"), "еж", "ёж", "GG"),
        (("--language", "ru"), "мои", "мой", "GG-"),
        (("--language", "tr"), "KIR", "kir", "G-G"),
        (("--language", "hu"), "szoba", "sors", "-G--"),
        (("--language", "nl"), "ijzer", "rijke", "YY-YY"),
        (("--language", "nl", "--letters", "ij"), "ijzer", "rijke", "Y-YY"),
        (("--tiles", "jamo"), "과자", "고장", "GGYY-"),
    ],
)
def test_clues(options, guess, secret, clue):
    assert cli("score", "wordle", guess, secret, *options).out.strip() == clue


def test_a_folded_word_is_typed_either_way_and_shown_with_its_accents(run):
    for typed in "lapiz", "LÁPIZ", "la\u0301piz", "lapíz":
        solved = run(SPANISH, "solve", f"{typed}:win", "--language", "es")
        assert "[L] [Á] [P] [I] [Z]" in solved.out and "LÁPIZ" in solved.out


def test_words_that_fold_alike_are_one_secret_with_both_weights():
    game = unriddle.game("wordle", answers={"papa": 1, "papá": 3, "mesa": 2}, accents="fold")
    listed = game.secrets.to_listing()
    assert list(listed) == ["mesa", "papá"] and listed.weights[1] == 2 * listed.weights[0]


def test_turkish_is_drawn_with_both_its_capitals(run):
    assert "[İ] [N] [C] [İ] [R]" in run("ışıma incir", "solve", "incir:win").out
    assert "[I] [Ş] [I] [M] [A]" in run("ışıma incir", "solve", "IŞIMA:win").out


def test_hebrew_runs_from_the_right_and_its_clue_is_typed_from_the_first_letter(run):
    row = run("שלום מורה עולם", "solve", "שלום:--YY").out.splitlines()[0]
    assert row.replace("\u200e", "").split()[1:5] == ["(ם)", "(ו)", "ל", "ש"]


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("하늘 사람 바람 가을", ("--tiles", "jamo")),
        ("மரம் பழம் அம்மா அப்பா பாடம்", ()),
        ("llygad chwaer mynydd calon", ("--letters", "ch,dd,ll")),
        ("中a文 ab字 abc 汉字词", ()),
    ],
)
def test_wide_letters_line_up(run, words, options):
    first, second, *_, secret = words.split()
    moves = [f"{g}:{run(words, 'score', g, secret, *options).out.strip()}" for g in (first, second)]
    rows = run(words, "solve", *moves, *options).out.splitlines()[:2]
    assert len({display_width(row.rsplit(" ", 2)[0].rstrip("0123456789")) for row in rows}) == 1


@pytest.mark.parametrize(
    ("words", "options"),
    [
        (SPANISH, ("--language", "es")),
        ("chwaer llygad calon", ("--letters", "ch,ll")),
        ("사람 바람", ("--tiles", "jamo")),
        ("அம்மா அப்பா", ()),
    ],
)
def test_a_challenge_carries_its_letters(run, tmp_path, words, options):
    secret = words.split()[0]
    code = run(words, "play", *options, "--friend", "--make-challenge", typed=secret).out.split()[
        -1
    ]
    played = cli("play", code, "--answers", tmp_path / "list.txt", typed=f"{secret}\n")
    assert "You got it in 1 guess" in played.out


def test_a_search_counts_letters_as_the_game_does():
    words = ["llygad", "calon", "lolfa", "chwaer"]
    assert list(unriddle.game("wordle", answers=words, language="cy", has="l").secrets) == [
        "calon",
        "lolfa",
    ]
    found = unriddle.game("wordle", answers=SPANISH.split(), language="es", pattern="la...")
    assert list(found.secrets) == ["lápiz"]


def test_a_length_that_surprises_is_explained():
    game = unriddle.game("wordle", answers=["calon"], language="cy")
    with pytest.raises(UnriddleError, match=r"4 letters.* it counts as ll a w r"):
        game.score("llawr", "calon")


@pytest.mark.parametrize("letters", ["c-h", "ch,7", 5, "x" * 9, "a," * 300])
def test_letters_must_be_letters(letters):
    with pytest.raises(UnriddleError, match="letter"):
        unriddle.game("wordle", answers=["calon"], letters=letters)


@pytest.mark.parametrize("word", ["사람", "괜찮아", "읽었다", "의사", "닭", "앉아", "꽃잎"])
def test_jamo_go_back_into_their_syllables(word):
    letters = Letters(tiles="jamo")
    assert letters.write_word("".join(letters.split_tiles(word))) == word


def test_a_list_without_a_language_gets_the_keyboard_of_its_script():
    def keys(*words):
        rows = board_view(Board(unriddle.game("wordle", answers=words))).keyboard
        return ["".join(key.symbol for key in row) for row in rows]

    assert keys("слово", "книга")[0] == "йцукенгшщзхъ"
    assert keys("größe", "bäume") == ["qwertyuiop", "asdfghjkl", "zxcvbnm", "ßäö"]
    assert keys("汉字", "文字") == ["字文汉"]


def test_a_language_never_falls_back_to_marks_as_letters():
    with pytest.raises(UnriddleError, match="no word of 5 letters, only of 2, 3"):
        unriddle.game("wordle", answers=["किताब", "पानी", "भारत", "कमल", "घर"], language="hi")


def test_korean_has_syllable_tiles_too():
    assert "사람" in unriddle.game("wordle", language="ko", tiles="characters", length=2).secrets
    own = unriddle.game("wordle", language="ko", answers=["사람", "바다"], length=2)
    assert str(own.score("사람", "바람")) == "-G"
