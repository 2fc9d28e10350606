"""Marks the functions of a whole class, for `unriddle check`.

Each student's code runs in a process of its own. The judging is done here, in the command's
process, by threads that each look after one student at a time.

A `Task` says how one function is judged, and a `Verdict` is the result. Messages to students call
top-level code, which is outside any function, "at the left margin".
"""

import re
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from unriddle.classroom._exercises.task import Task, prepare_cases
from unriddle.classroom._marking.judging import judge
from unriddle.classroom._student_process.calling import TOTAL_TIME_FACTOR, CallRecord, CallRequest
from unriddle.classroom._student_process.client import Limits, ProcessDied, StudentProcess
from unriddle.classroom._student_process.protocol import Unavailable
from unriddle.classroom._student_process.watchdog import WALL_CLOCK_FACTOR, TimeLimitMessage
from unriddle.classroom._submissions.model import Submission
from unriddle.util.work import Progress, thread_count, worker_pool
from unriddle.views.marking import Report, Verdict

_TOP_LEVEL_SEED = re.compile(r"^(random\.)?seed\(.+\)", re.MULTILINE)


class Marks(NamedTuple):
    """The result of marking one student."""

    report: Report
    # Whether the report tells of code that was stopped for using too much processor time.
    ran_out_of_time: bool


def mark_class(
    tasks: dict[str, Task], submissions: Sequence[Submission], limits: Limits, progress: Progress
) -> list[Marks]:
    """Return the marks for each submission, in order.

    `tasks` has the task for each function, by the function's name. After each student, `progress`
    is told how many are done and how many there are.
    """
    prepare_cases(tasks.values())
    processes = [StudentProcess(submission, limits, limits.seconds) for submission in submissions]
    results: list[Marks] = []
    with worker_pool(thread_count(None)) as parallel_map:
        try:
            for marks in parallel_map(partial(_mark_student, tasks), submissions, processes):
                results.append(marks)
                progress(len(results), len(submissions))
        finally:
            for process in processes:
                process.cancel()  # After Ctrl-C, the work under way is not waited for.
    return results


def _mark_student(tasks: dict[str, Task], submission: Submission, process: StudentProcess) -> Marks:
    """Judge each function of one submission, and add notes on its top-level code."""
    verdicts = []
    with closing(process):
        unavailable, load_errors = _load_functions(process, list(tasks))
        for name, task in tasks.items():
            if name in unavailable:
                status, message = unavailable[name]
                verdicts.append(Verdict(name, status, error=message or None))
            else:
                verdicts.append(judge(task, partial(_call_in_process, process, name)))

    verdict_errors = [verdict.error for verdict in verdicts]
    notes = list(submission.notes)
    for error in load_errors:
        if error not in verdict_errors:
            notes.append(f"skipped at the left margin: {error}")
    # This fails no function, since the seed may only serve the student's own tests.
    if _seeds_at_top_level(submission):
        notes.append("random.seed is called at the left margin, so every run draws the same")

    errors = [*verdict_errors, *load_errors]
    ran_out_of_time = any(isinstance(error, TimeLimitMessage) for error in errors)
    return Marks(Report(submission.name, verdicts, notes), ran_out_of_time)


def _load_functions(
    process: StudentProcess, names: list[str]
) -> tuple[dict[str, Unavailable], list[str]]:
    """Start the process and run the student's files.

    Return why each function that cannot be called cannot, and the errors of top-level statements.
    """
    try:
        unavailable, load_errors = process.start("load_functions", names)
    except ProcessDied as death:
        unavailable = dict.fromkeys(names, Unavailable("error", str(death)))
        load_errors = []
    # `fatal_statements` has a message for each statement that killed the process, and was skipped.
    load_errors = [*load_errors, *process.fatal_statements.values()]
    missing = [name for name, why in unavailable.items() if why.status == "missing"]
    if load_errors and len(missing) == len(names):
        # Work with an error and none of the functions is more likely broken than empty.
        unavailable = dict.fromkeys(names, Unavailable("error", load_errors[0]))
    return unavailable, load_errors


def _seeds_at_top_level(submission: Submission) -> bool:
    cells = (cell for source in submission.sources for cell in source.cells)
    return any(_TOP_LEVEL_SEED.search(cell.text) for cell in cells)


def _call_in_process(
    process: StudentProcess, name: str, requests: Sequence[CallRequest], fresh: bool
) -> list[CallRecord]:
    """Call the named function in the student's process, which is restarted if it has died.

    With its first two arguments bound, this is a `judging.Caller`.
    """
    # From the processor time for one call, to that for all the calls, to their time by the clock.
    seconds = process.limits.seconds * TOTAL_TIME_FACTOR * WALL_CLOCK_FACTOR
    records: list[CallRecord]
    try:
        if not process.alive:
            process.start("load_functions", [name])
        records = process.request("call", name, requests, fresh, seconds=seconds)
    except ProcessDied as death:
        # `last_step` is the index of the input on which the process died. The answers to the inputs
        # before that one went with the process.
        fatal_index = int(process.last_step) if process.last_step.isdecimal() else 0
        records = [CallRecord([]) for _ in range(fatal_index)]
        records.append(CallRecord([], str(death), fatal=True))
    if records and records[-1].fatal:
        process.kill()  # It may have left a mess, or hold much memory.
    return records
