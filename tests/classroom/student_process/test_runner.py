"""What a student's process loads, and how `unriddle check` learns that it ran out of time."""

import pytest
from support import cli


def test_marking_loads_no_numpy_in_the_students_process(tmp_path):
    code = "import hidden, sys\ndef get_feedback(code, guess): return 'numpy' in sys.modules"
    (tmp_path / "a.py").write_text(code)
    (row,) = cli("check", "mastermind", tmp_path, "--json").json["results"]
    assert row["functions"]["get_feedback"]["example"]["got"] is False


@pytest.mark.parametrize(
    ("code", "advised"),
    [
        ("def get_feedback(code, guess):\n    while True: pass", True),
        ("while True: pass\ndef get_feedback(code, guess): pass", True),
        ("def get_feedback(code, guess): return 'still running'", False),
    ],
)
def test_a_longer_time_limit_is_advised_only_if_time_ran_out(tmp_path, code, advised):
    (tmp_path / "a.py").write_text(code)
    outcome = cli("check", "mastermind", tmp_path, "--time-limit", 0.3)
    assert ("longer --time-limit" in outcome.err) == advised
