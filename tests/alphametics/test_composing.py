import subprocess
import sys

import pytest

from unriddle import UnriddleError
from unriddle.alphametics import compose, explain, solve

GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
sigma tau upsilon phi chi psi omega""".split()  # noqa: SIM905


@pytest.mark.parametrize(("addends", "count"), [(2, 4), (3, 38), (4, 128), (5, 207), (6, 184)])
def test_the_published_counts_for_greek_letters(addends, count):
    found = list(compose(GREEK, addends=addends))
    assert len({each.puzzle for each in found}) == len(found) == count
    for each in found[:4]:
        assert list(solve(each.puzzle)) == [each.solution]
        assert explain(each.puzzle).grade == each.grade


def test_a_chosen_result_need_not_be_listed():
    for words in (["send", "more"], ["send", "money", "more"]):
        assert [each.puzzle for each in compose(words, result="Money")] == ["SEND + MORE = MONEY"]


def test_turkish_letters_stay_apart():
    (found,) = compose(["dokuz", "otuziki", "kırkbir"])
    assert found.puzzle == "dokuz + otuziki = kırkbir"


def test_other_processes_grade_alike_and_do_not_run_a_users_script_again(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import multiprocessing\n"
        "from unriddle.alphametics import compose, composing\n"
        "composing._GRADED_ALONE = 0\n"
        f"print([each.grade for each in compose({GREEK}, addends=3, threads=2)])\n"
        "print(len(multiprocessing.active_children()))"
    )
    printed = subprocess.check_output([sys.executable, script], text=True)
    assert printed == f"{[each.grade for each in compose(GREEK, addends=3, threads=1)]}\n2\n"


def test_progress_reaches_the_end():
    shares = []
    list(compose(GREEK, progress=lambda done, of: shares.append(done / of)))
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize(
    "options",
    [
        {"addends": 1},
        {"addends": 24},
        {"base": 37},
        {"threads": 0},
        {"result": "a b"},
        {"result": "a" * 21},
    ],
)
def test_bad_options_are_refused_at_once(options):
    with pytest.raises(UnriddleError):
        compose(GREEK, **options)
