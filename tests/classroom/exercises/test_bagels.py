"""Marking a whole Bagels program by playing it."""

import re

import pytest
from classroom_support import rows_of, write_files
from support import cli

import unriddle
from unriddle.classroom._exercises.bagels import reading

RIGHT = """\
import random, time
secret = random.choices("123456789", k=3)
print("My number has 3 digits.")
count = 0
while True:
    guess = input("Guess? ")
    count += 1
    left = list(secret)
    words = []
    for i in range(3):
        if guess[i] == left[i]:
            left[i] = None
            words.append("fermi")
    if len(words) == 3:
        break
    for i in range(3):
        if guess[i] != secret[i] and guess[i] in left:
            left[left.index(guess[i])] = "used"
            words.append("pica")
    print(" ".join(words) or "bagels")
print("Won in", count)
"""
CLUE = 'print(" ".join(words) or "bagels")'
# Each replaces some text of the right program, and has what its feedback must say.
MISTAKES = {
    "twice": ('left[left.index(guess[i])] = "used"', "pass", "matched twice"),
    "pica first": ('" ".join(words)', '" ".join(words[::-1])', "pica before fermi"),
    "mixed": (
        '" ".join(words)',
        '" ".join(random.sample(words, len(words)))',
        "order of the digits",
    ),
    "no bagels": (' or "bagels"', "", "That clue is bagels"),
    "zero": ('"123456789"', '"0123456789"', "has a 0"),
    "no repeats": ("random.choices", "random.sample", "digit twice"),
    "no nine": ('"123456789"', '"12345678"', "the digit 9"),
    "seeded": ("secret = random", "random.seed(4); secret = random", "same in every game"),
    "sorted": ("count = 0", "count = 0; secret.sort(); secret[1] = secret[0]", "not drawn evenly"),
    "damaged": ("list(secret)", "secret", "does not stay the same"),
    "count": ("count = 0", "count = 1", "off by one"),
    "no count": (", count", "", "right number of guesses"),
    "no length": (" has 3 digits", " is secret", "how many digits"),
    "limit": (
        "count += 1",
        "count += 1\n    if count > 10: exit(print('Out of guesses'))",
        "ends before",
    ),
    "counts": (
        CLUE,
        'print(words.count("fermi"), "fermi,", words.count("pica"), "pica")',
        "as numbers",
    ),
    "pico": ('"pica"', '"pico"', "misspelled"),
    "early win": ("len(words) == 3", "len(words) >= 2", "taken as a win"),
    "no win": ("len(words) == 3", "guess == secret", "goes on asking"),
    "never runs": (RIGHT, "def play():\n    pass", "without asking"),
}
STYLES = {
    "plain": ("", ""),
    "clock": ("secret = random", "random.seed(int(time.time())); secret = random"),
    "pauses": (CLUE, f"time.sleep(9); {CLUE}"),
    "legend": ('"Guess? "', 'f"(fermi: right place, pica: wrong place, bagels: none) #{count}: "'),
    "board": (
        CLUE,
        'rows = globals().get("rows", "") + guess + " " + (" ".join(words) or "bagels") + "\\n"\n'
        "    print(rows)",
    ),
    "chosen": ('print("My number has 3 digits.")', 'assert input("How many digits? ") == "3"'),
    "spanish": (
        RIGHT,
        RIGHT.replace("My number has 3 digits", "Tiene 3 cifras").replace("Guess", "Di"),
    ),
    "title": (CLUE, f'print("--- BAGELS ---"); {CLUE}'),
    "range": (
        RIGHT,
        RIGHT.replace(
            'print("My number has 3 digits.")',
            'assert input("Length? Pick (4-6) digits. How many? ") == "4"',
        )
        .replace("k=3", "k=4")
        .replace("(3)", "(4)")
        .replace("== 3", "== 4"),
    ),
    "sorry": (CLUE, 'print(" ".join(words) or "Sorry, bagels. Try again!")'),
    "again": ('print("Won in", count)', 'print("Won in", count); input("Play Bagels again? ")'),
    "refuses repeats": (
        "    count += 1",
        '    if guess in globals().setdefault("seen", []): print("You tried that."); continue\n'
        "    seen.append(guess); count += 1",
    ),
    "stdin": ('input("Guess? ")', '__import__("sys").stdin.readline().strip()'),
}


def variant(old, new):
    assert old in RIGHT
    return RIGHT.replace(old, new)


def test_each_usual_mistake_is_named_and_no_other(tmp_path):
    files = {f"{name}.py": variant(old, new) for name, (old, new, _) in MISTAKES.items()}
    rows = rows_of("bagels", write_files(tmp_path, files))
    for name, (_, _, said) in MISTAKES.items():
        verdict = rows[name]["functions"]["program"]
        assert verdict["status"] == "fail" and len(verdict["faults"]) == 1, (name, verdict)
        assert said in verdict["mistake"], (name, verdict)


def test_prompts_and_wording_are_the_students_own(tmp_path):
    files = {f"{name}/game.py": variant(*change) for name, change in STYLES.items()}
    files |= {"split/main.py": "import rules", "split/rules.py": RIGHT}
    for name, row in rows_of("bagels", write_files(tmp_path, files)).items():
        assert row["functions"]["program"]["status"] == "pass", (name, row)


def test_the_dialogue_ends_at_the_first_clue_that_no_secret_could_give(tmp_path):
    old, new, _ = MISTAKES["twice"]
    write_files(tmp_path, {"a.py": variant(old, new)})
    (fault,) = rows_of("bagels", tmp_path)["a"]["functions"]["program"]["faults"]
    turns = re.findall(r"«(\d+)»\n(.*)", "\n".join(fault["dialogue"]))
    moves = [(guess, (clue.count("fermi"), clue.count("pica"))) for guess, clue in turns]
    game = unriddle.game("bagels", length=3)
    assert list(game.candidates(moves[:-1])) and not list(game.candidates(moves))
    assert f"Guess? «{turns[-1][0]}»" in cli("check", "bagels", tmp_path).out


def test_two_mistakes_are_both_named(tmp_path):
    write_files(tmp_path, {"a.py": variant("count = 0", "count = 1").replace(' or "bagels"', "")})
    mistake = rows_of("bagels", tmp_path)["a"]["functions"]["program"]["mistake"]
    assert "off by one" in mistake and "That clue is bagels" in mistake


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("count += 1", "count += one", "NameError: name 'one' is not defined (line 7)"),
        ("count += 1", "while True: print('Guess')", "endless loop (line 5)"),
        ("count = 0", "print 'go'", "this is Python 2"),
        ("count += 1", "__import__('os').abort()", "signal 6 (line 7)"),
    ],
)
def test_an_error_is_reported_with_its_line(tmp_path, old, new, said):
    write_files(tmp_path, {"a.py": variant(old, new)})
    verdict = rows_of("bagels", tmp_path, "--time-limit", 0.5)["a"]["functions"]["program"]
    assert verdict["status"] == "error" and said in verdict["error"]


@pytest.mark.parametrize(
    ("opening", "length"),
    [
        ("Each digit is between 1 and 9. I have a four-digit number.", 4),
        ("Pica: one digit is misplaced.\nYou have 10 tries at my 5 digit code.", 5),
        ("Digits 1-9. Number of digits: 3", 3),
        ("The length of the secret is 6.", 6),
        ("Guess #1 (digits 1 to 9):", None),
    ],
)
def test_the_length_is_found_among_other_numbers(opening, length):
    assert next(iter(reading.stated_lengths(opening)), None) == length
