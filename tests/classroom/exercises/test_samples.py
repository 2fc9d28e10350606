"""Whole submissions that were written without sight of the marker get the verdicts they should."""

import pytest
from classroom_support import rows_of, samples, statuses, write_files

from unriddle.classroom._exercises.registry import BUILT_IN_EXERCISES

# A codebreaking submission computes for seconds, so benchmarks/marking.py alone marks them all.
STEPS = {"codebreaking": 6}


def marked(tmp_path, exercise, kind):
    chosen = samples(exercise, kind)
    assert len(chosen) >= 20
    chosen = chosen[:: STEPS.get(exercise, 1)]
    write_files(tmp_path, {f"{n:02}.py": sample["code"] for n, sample in enumerate(chosen)})
    return zip(chosen, rows_of(exercise, tmp_path, "--time-limit", 6).values(), strict=True)


@pytest.mark.parametrize("exercise", BUILT_IN_EXERCISES)
def test_right_submissions_pass(tmp_path, exercise):
    for _, row in marked(tmp_path, exercise, "right"):
        assert set(statuses(row).values()) == {"pass"}, row


@pytest.mark.parametrize("exercise", BUILT_IN_EXERCISES)
def test_wrong_submissions_fail_where_their_mistake_is(tmp_path, exercise):
    for sample, row in marked(tmp_path, exercise, "wrong"):
        function = "main" if sample["function"] == "theEnd" else sample["function"]
        assert statuses(row)[function] in ("fail", "error"), sample["mistake"]
