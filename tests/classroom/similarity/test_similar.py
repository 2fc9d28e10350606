"""Tests which submissions are reported as alike, and which passages are shown."""

import os
import random
import subprocess
import sys

import pytest

from unriddle.classroom._similarity import CodeFile, Excerpt, Work, find_similar
from unriddle.classroom._similarity.tokens import tokenize

COLORS = '''\
def set_colors(secret, guess):
    """Return the colour of each tile."""
    colors = ["grey"] * len(guess)
    spare = {}
    for place in range(len(guess)):
        if guess[place] == secret[place]:
            colors[place] = "green"
        else:
            spare[secret[place]] = spare.get(secret[place], 0) + 1
    for place, letter in enumerate(guess):
        if colors[place] != "green" and spare.get(letter, 0) > 0:
            colors[place] = "yellow"
            spare[letter] -= 1
    return list(zip(range(len(guess)), guess, colors))
'''

DISGUISED_COLORS = """\
def paint(s,g):
  # All my own work.
  list=['gr\\x65y']*len(g); left={}
  for i in range(
      len(g),
  ):
    if (g[i]==s[i]): list[i]='G'
    else: left[s[i]]=left.get(s[i],0)+1

  for i,c in enumerate(g):  # Now the yellows.
    if list[i]!='G' and left.get(c,0)>0:
      list[i]='Y'
      left[c]-=1
  return tuple(zip(range(len(g)),g,list))
"""

JAVA = """\
class Bagels {
    static String clue(int[] secret, int[] guess) {
        String clue = "";
        int[] spare = new int[10];
        for (int i = 0; i < secret.length; i++) {
            if (secret[i] == guess[i]) { clue += "fermi "; } else { spare[secret[i]]++; }
        }
        for (int i = guess.length - 1; i >= 0; i--) {
            if (secret[i] != guess[i] && spare[guess[i]]-- > 0) { clue += "pica "; }
        }
        return clue.isEmpty() ? "bagels" : clue.trim();
    }
}
"""


def function(seed, lines=12):
    """Return a function with this many lines in its body, which is like no other seed's."""
    rng = random.Random(seed)
    body = [
        f"    x = x {rng.choice('+-*%')} {rng.randrange(999)} + y * {rng.randrange(999)}\n"
        for _ in range(lines)
    ]
    return "def f(x, y):\n" + "".join(body)


def work(student, *texts, name="hw.py"):
    return Work(student, [CodeFile(name, "".join(texts))])


def pairs(works, starter=()):
    return [(match.first, match.second) for match in find_similar(works, starter)]


def others(count):
    return [work(f"other {index}", function(1000 + index)) for index in range(count)]


def test_two_students_with_the_same_file_are_reported():
    (match,) = find_similar([work("Bo", COLORS), work("Al", COLORS)], [])
    whole = Excerpt("hw.py", 1, 14, COLORS.rstrip())
    assert match == ("Al", "Bo", 1.0, 1.0, ((whole, whole),))


def test_names_strings_comments_and_layout_are_no_disguise():
    (match,) = find_similar([work("Al", COLORS), work("Bo", DISGUISED_COLORS)], [])
    ((first, second),) = match.passages
    assert (first.place, second.place) == ("hw.py, lines 1-14", "hw.py, lines 1-14")


def test_the_order_of_functions_is_no_disguise():
    parts = [function(seed, 4) for seed in range(4)]
    (match,) = find_similar([work("Al", *parts), work("Bo", *reversed(parts))], [])
    assert min(match.first_share, match.second_share) > 0.9
    assert len(match.passages) == 4


def test_one_copied_function_is_found_in_its_file():
    al = Work("Al", [CodeFile("a.py", function(1, 40)), CodeFile("b.py", "\n\n" + COLORS)])
    bo = work("Bo", function(2, 40), "print(x)\n", DISGUISED_COLORS, name="hw.ipynb")
    (match,) = find_similar([al, bo, *others(30)], [])
    ((first, second),) = match.passages
    assert first == ("b.py", 3, 16, COLORS.rstrip())
    assert second == ("hw.ipynb", 43, 56, DISGUISED_COLORS.rstrip())
    assert match.first_share == pytest.approx(0.2, abs=0.01)


def test_an_added_line_does_not_split_a_passage():
    edited = COLORS.replace("    for place, letter", "    print(spare)\n    for place, letter")
    (match,) = find_similar([work("Al", function(1), COLORS), work("Bo", edited, function(2))], [])
    assert len(match.passages) == 1


def test_java_is_compared_too():
    copy = "/** Mine. */\n" + JAVA.replace("secret", "s").replace("clue", "hint")
    (match,) = find_similar([work("Al", JAVA, name="A.java"), work("Bo", copy, name="B.JAVA")], [])
    ((first, second),) = match.passages
    assert (first.place, second.place) == ("A.java, lines 1-11", "B.JAVA, lines 2-12")


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_lines_are_numbered_as_in_an_editor(newline):
    text = ("\ufeff\n# Page one.\f\n" + COLORS).replace("\n", newline)
    (match,) = find_similar([work("Al", text), work("Bo", COLORS)], [])
    assert match.passages[0].first == ("hw.py", 3, 16, COLORS.rstrip())


def test_only_library_calls_keep_their_names():
    (tokens,) = tokenize([CodeFile("a.py", "def add(sum): me.add(len(sum), 'a\\n').pop(2)")])
    expected = "def <name> <name> <name> <name> len <name> <string> pop 2"
    assert tokens.words == expected.split()


def test_different_solutions_are_not_reported():
    assert pairs([work("Al", COLORS), *others(10)]) == []


def test_a_short_function_in_common_is_not_enough():
    shared = function(0, 5)
    assert pairs([work("Al", shared, function(1)), work("Bo", shared, function(2))]) == []


def test_a_short_file_is_reported_only_if_it_is_the_same_word_for_word():
    short = function(0, 5)
    works = [work("Al", short), work("Bo", short.replace("x", "z")), work("Cy", short, "\n")]
    assert pairs(works) == [("Al", "Cy")]


def test_a_larger_class_needs_more_code_in_common():
    shared = function(0, 7)
    works = [work("Al", shared, function(1)), work("Bo", shared, function(2))]
    assert pairs(works + others(10)) == [("Al", "Bo")]
    assert pairs(works + others(200)) == []


@pytest.mark.parametrize("table", ["words = [" + "'a', " * 5000 + "]\n", "print('Hello')\n" * 99])
def test_repetitive_code_counts_for_little(table):
    assert pairs([work("Al", table, function(1)), work("Bo", table, function(2))]) == []


def test_starter_code_is_left_out_however_often_it_comes():
    works = [
        work("Al", COLORS, function(1), COLORS),
        work("Bo", COLORS, function(2), COLORS),
        work("Cy", COLORS),
        work("Di", COLORS),
    ]
    assert pairs(works, [CodeFile("starter.py", COLORS)]) == []


def test_starter_code_is_not_shown_around_a_copy():
    works = [work(name, COLORS, function(1), function(9)) for name in ("Al", "Bo")]
    starter = [CodeFile("a.py", COLORS), CodeFile("b.py", function(9))]
    (match,) = find_similar(works, starter)
    assert [passage.first.place for passage in match.passages] == ["hw.py, lines 15-27"]


def test_a_skeleton_that_much_of_the_class_shares_is_left_out():
    works = [work(f"s{seed}", COLORS, function(seed)) for seed in range(12)]
    works += [work("idle 1", COLORS), work("idle 2", COLORS), work("copier", COLORS, function(3))]
    assert pairs(works + others(15)) == [("copier", "s3")]


def test_many_identical_copies_give_one_pair_each():
    works = [work(f"s{index:02}", COLORS) for index in range(60)]
    assert pairs(works + others(10)) == [("s00", f"s{index:02}") for index in range(1, 60)]


def test_a_group_of_edited_copies_is_connected_by_the_fewest_pairs():
    works = [work(f"s{seed}", COLORS, function(seed, 2)) for seed in range(10)]
    found = pairs(works + others(50))
    assert len(found) == 9
    assert {name for pair in found for name in pair} == {each.student for each in works}
    assert pairs((works + others(50))[::-1]) == found


@pytest.mark.parametrize(
    "files",
    [
        [],
        [CodeFile("hw.py", "")],
        [CodeFile("hw.py", "def broken(:\n\0'")],
        [CodeFile("words.txt", COLORS)],
        [CodeFile("hw.unknown", COLORS), CodeFile("", COLORS)],
    ],
)
def test_work_with_next_to_no_code_is_not_reported(files):
    assert pairs([Work("Al", files), Work("Bo", files), work("Cy", COLORS)], files) == []


def test_a_class_of_one_or_none_has_no_pairs():
    assert pairs([]) == pairs([work("Al", COLORS)]) == []


def test_every_run_gives_the_same_result_and_prints_nothing_else(tmp_path):
    works = [work(f"s{seed}", function(seed, 2), COLORS) for seed in range(7)]
    program = tmp_path / "program.py"
    program.write_text(
        "import sys\n"
        "from unriddle.classroom._similarity import *\n"
        "assert 'matplotlib' not in sys.modules\n"
        f"print(find_similar({works!r}, []))\n"
    )
    for seed in ("1", "2"):
        # matplotlib complains when its folder for settings is not a folder.
        environment = {**os.environ, "PYTHONHASHSEED": seed, "MPLCONFIGDIR": str(program)}
        run = subprocess.run(
            [sys.executable, program], env=environment, capture_output=True, text=True, check=True
        )
        assert (run.stdout, run.stderr) == (f"{find_similar(works, [])}\n", "")
