"""Writes one student's report as the `results.json` of a Gradescope autograder."""

from unriddle.util.terminal import escape_controls
from unriddle.views.marking import Report, Verdict


def gradescope_results(report: Report) -> dict[str, object]:
    """Return the data of `results.json`, with a test for each function.

    The student reads it, so it does not say whose work is similar.
    """
    return {
        "score": report.score,
        "output": escape_controls("\n".join(f"Note: {note}" for note in report.notes)),
        # The output quotes what students' code returned, which must not be read as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "tests": [_test(verdict, report.worth(verdict)) for verdict in report.verdicts],
    }


def _test(verdict: Verdict, worth: float) -> dict[str, object]:
    return {
        "name": verdict.function,
        "score": worth if verdict else 0,
        "max_score": worth,
        "status": "passed" if verdict else "failed",
        "output": escape_controls(repr(verdict)),
    }
