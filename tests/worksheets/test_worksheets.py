"""Worksheets, checked by brute force with rules written out here."""

import re
from collections import Counter
from fractions import Fraction
from html import unescape
from itertools import permutations, product
from operator import add, mul, sub

import pytest
from support import cli

import unriddle
from unriddle.games.words.english import english_words
from unriddle.worksheets.deductions import find_deduction_puzzles
from unriddle.worksheets.selection import GRADES, SheetRequest, select_puzzles
from unriddle.worksheets.sums import WordSum
from unriddle.worksheets.vocabulary import familiar_words

FOOD = """apple grape lemon melon peach berry mango olive onion bread toast honey sugar cream steak
salad pasta pizza juice water""".split()  # noqa: SIM905


def tiles(guess, secret):
    spare = [s for g, s in zip(guess, secret, strict=True) if g != s]
    marks = ""
    for g, s in zip(guess, secret, strict=True):
        marks += "G" if g == s else "Y" if g in spare else "-"
        if marks[-1] == "Y":
            spare.remove(g)
    return marks


def counts(guess, secret):
    marks = tiles(guess, secret)
    return f"{marks.count('G')},{marks.count('Y')}"


def common(guess, secret):
    return "win" if guess == secret else str(len(set(guess) & set(secret)))


def codes(made):
    return ["".join(code) for code in made]


PEGS = {
    ("bagels", 3): codes(product("123456789", repeat=3)),
    ("bulls-and-cows", 3): codes(permutations("0123456789", 3)),
    ("mastermind", 4): codes(product("ROYGBP", repeat=4)),
}


@pytest.fixture
def sheet(tmp_path):
    """Runs the command, with any `words` in a file, and adds the page to its outcome."""

    def make(*arguments, words=(), seed=1):
        page, listed = tmp_path / "sheet.html", tmp_path / "words.txt"
        listed.write_text("\n".join(words), "utf-8")
        own = ["--words", listed] if words else []
        if seed is not None:
            own += ["--seed", seed]
        outcome = cli("worksheet", *arguments, "-o", page, "--json", *own)
        outcome.page = page.read_text("utf-8") if page.exists() else None
        return outcome

    return make


def check_rows(puzzle, secrets, score):
    moves = [(move["guess"], move["clue"]) for move in puzzle["moves"]]
    fitting = [{s for s in secrets if score(guess, s) == clue} for guess, clue in moves]
    assert set.intersection(*fitting) == {puzzle["secret"]}
    assert puzzle["secret"] not in dict(moves) and 2 <= len(moves) <= 7
    for row in range(len(moves)):
        assert len(set.intersection(*fitting[:row], *fitting[row + 1 :])) > 1


def arguments(page):
    """The sentences of each answer."""
    lists = re.findall("<ol>(.*?)</ol>", page)
    return [[unescape(re.sub("<.*?>", "", s)) for s in each.split("<li>")[1:]] for each in lists]


def meaning(text):
    """A test of a code, from the facts as they are printed."""
    tests = []
    for clause in re.split("; |, and ", text):
        clause = re.sub(r"^the \w+ contains", "it contains", clause).replace("once", "1 times")
        clause = clause.replace("twice", "2 times")
        if found := re.fullmatch(r"(.) is (not )?in places? (.*)", clause):
            pairs, wanted = product(found[1], re.findall(r"\d+", found[3])), not found[2]
        elif found := re.fullmatch(r"place (\d+) is not (.*)", clause):
            pairs, wanted = product(re.findall(r"\b\w\b", found[2]), [found[1]]), False
        else:
            found = re.fullmatch(
                r"it contains (no )?(.*?)(?: (at least|at most|only) (\d) times)?", clause
            )
            n = int(found[4] or 1)
            ranges = {"at most": range(n + 1), "only": [n]}
            allowed = [0] if found[1] else ranges.get(found[3], range(n, 99))
            for symbol in re.findall(r"\b\w\b", found[2]):
                tests.append(lambda code, s=symbol, a=allowed: code.count(s) in a)
            continue
        for symbol, place in pairs:
            tests.append(lambda code, s=symbol, p=place, w=wanted: (code[int(p) - 1] == s) == w)
    assert tests, text
    return lambda code: all(test(code) for test in tests)


def check_argument(puzzle, sentences, secrets):
    """Each step follows from what it cites, and cites only what is known by then."""
    left, outside = set(secrets), None
    for sentence in sentences[:-1]:
        if found := re.fullmatch(r"Suppose that (.*)\.", sentence):
            outside, left = left, set(filter(meaning(found[1]), left))
            supposed = set(left)
            continue
        if found := re.fullmatch(r"So that was wrong: (.*)\.", sentence):
            assert not left
            left = set(filter(meaning(found[1]), outside))
            assert left == outside - supposed
            continue
        step = r"(?:We know that (.*)\. So )?(?:[Rr]ow (\d) \(.*?\) (?:shows that )?)?(.*)\."
        reasons, row, ending = re.fullmatch(step, sentence).groups()
        cited = set(filter(meaning(reasons), secrets) if reasons else secrets)
        assert left <= cited, sentence
        if row:
            guess, clue = puzzle["moves"][int(row) - 1].values()
            cited = {code for code in cited if counts(guess, code) == clue}
        follows = (lambda _: False) if ending == "cannot be right" else meaning(ending)
        assert all(map(follows, cited)), sentence
        left = set(filter(follows, left))
    assert left == {puzzle["secret"]} and sentences[-1].endswith(f" is {puzzle['secret']}.")


@pytest.mark.parametrize(("game", "length"), PEGS)
def test_pegs_are_found_by_logic(sheet, game, length):
    made, secrets = sheet(game, "--length", length), PEGS[game, length]
    puzzles = made.json["puzzles"]
    assert [puzzle["grade"] for puzzle in puzzles] == sorted(2 * GRADES, key=GRADES.index)
    assert len({puzzle["secret"] for puzzle in puzzles}) == 6
    for puzzle, sentences in zip(puzzles, arguments(made.page), strict=True):
        check_rows(puzzle, secrets, counts)
        check_argument(puzzle, sentences, secrets)
        suppositions = sum(sentence.startswith("Suppose") for sentence in sentences)
        assert puzzle["grade"] == GRADES[min(suppositions, 2)]


def test_a_word_is_the_only_one_of_all_that_are_accepted(sheet):
    made, words = sheet("wordle", "--length", 4, "--count", 3, "--lacks", "st"), english_words(4)
    everyday, capitals = set(words.words.take(words.common)), [w.upper() for w in words.words]
    for puzzle, sentences in zip(made.json["puzzles"], arguments(made.page), strict=True):
        check_rows(puzzle, list(words.words), tiles)
        assert {puzzle["secret"], *(move["guess"] for move in puzzle["moves"])} <= everyday
        left, shown = capitals, Counter()
        for move, sentence in zip(puzzle["moves"], sentences, strict=False):
            guess, clue = move["guess"].upper(), move["clue"]
            fitting = [word for word in left if tiles(guess, word) == clue]
            left = list(filter(meaning(sentence.split("shows that ")[1][:-1]), left))
            assert left == fitting
            shown |= Counter(g for g, mark in zip(guess, clue, strict=True) if mark != "-")
        assert puzzle["grade"] == GRADES[4 - shown.total()]


def test_jotto_has_a_bank_and_does_not_depend_on_it(sheet):
    made = sheet("jotto", "--length", 4, "--count", 2)
    words = [word for word in english_words(4).words if len(set(word)) == 4]
    for puzzle in made.json["puzzles"]:
        check_rows(puzzle, words, common)
        check_rows(puzzle, puzzle["bank"], common)
        assert len(puzzle["bank"]) == 12


def test_a_teachers_words_are_the_bank(sheet):
    made = sheet("wordle", "--count", 4, words=FOOD)
    for puzzle, sentences in zip(made.json["puzzles"], arguments(made.page), strict=True):
        check_rows(puzzle, FOOD, tiles)
        left = set(puzzle["bank"])
        assert left == set(FOOD)
        for move, sentence in zip(puzzle["moves"], sentences, strict=False):
            out = {word for word in left if tiles(move["guess"], word) != move["clue"]}
            assert {word.lower() for word in re.findall("[A-Z]{5}", sentence)} == out
            for word, why in re.findall(r"([A-Z]{5}) \((?!the guess)(.*?)\)", sentence):
                fact = meaning(re.sub("^contains", "it contains", why))
                assert fact(word) and not fact(puzzle["secret"].upper())
            left -= out
    assert all(word.upper() in made.page.split('class="answers"')[0] for word in FOOD)


SPELLING = "water house night light laugh could would there their where".split()  # noqa: SIM905


def test_a_short_list_gets_everyday_guesses(sheet):
    puzzles = sheet("wordle", words=SPELLING).json["puzzles"]
    guesses = {move["guess"] for puzzle in puzzles for move in puzzle["moves"]}
    assert len(puzzles) == 6 and guesses - set(SPELLING) and guesses <= set(english_words(5).words)
    for puzzle in puzzles:
        check_rows(puzzle, SPELLING, tiles)
        assert puzzle["bank"] == sorted(SPELLING)


def test_a_foreign_list_gets_no_english_guesses(sheet):
    made = sheet("wordle", "--count", 1, words=["tisch", "stuhl", "lampe"])
    assert made.status == 1 and "try more words of 5 letters" in made.err


def test_a_spelling_list_keeps_its_commonest_length(sheet):
    short = ["cat", "hat", "pan", "pen", "ten", "hen", "man", "can", "net", "pet"]
    for given, words in ((), short), (("--length", 5), FOOD[:9]):
        made = sheet("wordle", "--count", 1, *given, words=[*FOOD[:9], *short, "because"])
        assert made.json["puzzles"][0]["bank"] == sorted(words)


@pytest.mark.parametrize(
    ("given", "words", "rule"),
    [
        (["bulls-and-cows"], (), "The secret may start with 0."),
        (["wordle", "--accents", "fold"], codes(permutations("ábcd", 2)), "Á counts as A."),
        (["wordle"], codes(permutations("אבגד", 2)), "Place 1 is on the right."),
    ],
)
def test_the_rules_say_what_a_pupil_cannot_know(sheet, given, words, rule):
    assert rule in sheet(*given, "--count", 1, words=words).page
    assert rule not in sheet("bagels", "--count", 1).page


def test_an_equation_is_the_only_one_that_the_printed_rules_allow(sheet):
    made = sheet("nerdle", "--length", 6, "--count", 3)
    for rule in "Only one whole number", "a 0 in front", "no lone 0", "a sign of its own":
        assert rule in made.page
    assert "×" in made.page and not re.search(
        "[*/]", re.sub("(?s)<style.*style>|<.*?>", "", made.page)
    )
    operations = {"+": add, "-": sub, "*": mul, "/": Fraction}
    equations = [
        f"{a}{sign}{b}={operation(a, b)}"
        for a, b, (sign, operation) in product(range(1, 100), range(1, 100), operations.items())
    ]
    allowed = [each for each in equations if len(each) == 6 and each.split("=")[1].isdigit()]
    for puzzle in made.json["puzzles"]:
        check_rows(puzzle, allowed, tiles)


def solutions(words, carry=0, column=1, digits=None):
    """Counts them column by column."""
    digits = digits or {}
    if column > len(words[-1]):
        return int(not carry and all(digits[word[0]] for word in words))
    letters = [word[-column] for word in words if len(word) >= column]
    new, count = sorted(set(letters) - digits.keys()), 0
    for chosen in permutations(set(range(10)) - set(digits.values()), len(new)):
        known = digits | dict(zip(new, chosen, strict=True))
        onward, digit = divmod(carry + sum(known[letter] for letter in letters[:-1]), 10)
        count += digit == known[letters[-1]] and solutions(words, onward, column + 1, known)
    return count


def test_everyday_sums_have_one_solution_and_few_repeats(sheet):
    made = sheet("alphametics", "--count", 3, "--grade", "medium")
    puzzles = made.json["puzzles"]
    words = [re.findall("[A-Z]+", each["puzzle"]) for each in puzzles]
    assert [solutions(each) for each in words] == [1, 1, 1]
    assert len({word for each in words for word in each}) == 9
    for each, sentences in zip(puzzles, arguments(made.page), strict=True):
        explained = unriddle.alphametics.explain(each["puzzle"])
        assert each["grade"] == explained.grade == "medium"
        assert sentences == [step.text for step in explained.steps]


def test_the_shorter_explanation_is_chosen():
    sums = ["THERE + THEIR = LIGHT", "AWARE + SANE = RAISE"]
    long, short = (len(unriddle.alphametics.explain(each).steps) for each in sums)
    offers = [WordSum(each, "hard", {}) for each in sums]
    assert (
        long > short and select_puzzles(SheetRequest(1, "hard", 0), [offers], "", 2) == offers[1:]
    )


def test_answers_and_explanations_have_their_own_sections(sheet):
    made = sheet("bagels", "--count", 3)
    questions, answers, explanations = made.page.split("<section")[1:]
    secrets = [puzzle["secret"] for puzzle in made.json["puzzles"]]
    assert re.findall(r"<bdi>(\d+)</bdi>", answers) == secrets
    assert not any(secret in questions for secret in secrets)
    assert arguments(explanations) == arguments(made.page) != []


def test_a_short_list_gets_more_addends(sheet):
    (puzzle,) = sheet("alphametics", "--count", 1, words=["no", "gun", "on", "hunt", "nun"]).json[
        "puzzles"
    ]
    words = re.findall("[A-Z]+", puzzle["puzzle"])
    assert len(words) > 3 and solutions(words) == 1


def test_right_to_left_words_read_as_usual(sheet):
    made = sheet("alphametics", "--count", 1, words=["בא", "בג", "אדב"])
    assert set(made.json["puzzles"][0]["puzzle"].split()[::2]) == {"אב", "גב", "בדא"}
    made = sheet("wordle", "--count", 1, words=codes(permutations("אבגד", 2)))
    assert '<span class="code" dir="rtl">' in made.page


def test_coarse_words_are_left_out():
    words = set(familiar_words(unriddle.game("wordle", length=4).host_secrets.to_listing()))
    assert "tree" in words and not words & {"sexy", "crap", "kill", "shit", "moan", "thou"}


def test_the_seed_gives_the_sheet(sheet):
    first = sheet("mastermind", "--count", 2, seed=None)
    seed = first.json["seed"]
    assert f"Seed {seed}" in first.page
    assert sheet("mastermind", "--count", 2, seed=seed).page == first.page
    found = find_deduction_puzzles(unriddle.game("mastermind"), SheetRequest(1, "easy", 1))
    assert [each.secret for each in found] == ["ROYY"]


def test_users_text_stays_text(sheet, tmp_path):
    (tmp_path / "own.py").write_text(
        "import unriddle\n"
        "def clue(guess, secret):\n"
        "    '<script>a</script>'\n"
        "    return '<i>' if guess < secret else '<u>'\n"
        "game = unriddle.define_game('<q>', secrets=[f'<s {n}>' for n in range(9)], clue=clue)\n"
    )
    made = sheet(f"{tmp_path / 'own.py'}:game", "--count", 1)
    assert made.status == 0 and "&lt;q&gt;" in made.page
    assert not re.search("<(script|i|u|q|s)\\b|src=|href=|url\\(", made.page)


@pytest.mark.parametrize(
    ("given", "words", "status", "cause"),
    [
        (["alphametics"], ["cat", "dog"], 1, "found 0 puzzles of the 6 wanted; try more words"),
        (["wordle"], FOOD[:2], 1, "found 0 puzzles of the 6 wanted; try more words"),
        (["alphametics", "--length", 4], (), 2, "alphametics take no --length"),
        (["wordle", "--words", "a" * 300], (), 2, "cannot read the answer list"),
        (["bagels"], FOOD, 2, "bagels takes no words"),
        (["bagels", "--count", 31], (), 2, "limit of 30"),
        (["bagels", "--length", 9], (), 2, "needs every secret listed"),
        (["wordle", "--boards", 2], (), 2, "one board"),
        (["wordle", "--mode", "hard"], (), 2, "use normal mode"),
    ],
)
def test_refusals(sheet, given, words, status, cause):
    made = sheet(*given, words=words)
    assert (made.status, made.page) == (status, None) and cause in made.err


@pytest.mark.parametrize("flag", ["--words", "--answers", "--exclude"])
def test_the_output_is_checked_first(tmp_path, flag):
    (words := tmp_path / "words.txt").write_text("apple\n")
    refused = cli("worksheet", "wordle", flag, words, "-o", f"{tmp_path}/./words.txt")
    assert "one of the files to be read" in refused.err and words.read_text() == "apple\n"
    assert "folder is missing" in cli("worksheet", "none", "-o", tmp_path / "a" / "b.html").err
