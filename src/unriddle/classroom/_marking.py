"""Checks a whole class, each student's work in its own process."""

import re
from collections.abc import Sequence
from contextlib import closing
from functools import partial

from unriddle.classroom._calling import LONGEST_IN_ALL, Conduct, Question
from unriddle.classroom._judging import judge
from unriddle.classroom._process import Limits, Lost, StudentProcess
from unriddle.classroom._tasks import Task, prepare
from unriddle.classroom._work import PATIENCE, Submission
from unriddle.util.work import Progress, thread_count, workers
from unriddle.views.marks import Report, Verdict


def mark_class(
    tasks: dict[str, Task], works: Sequence[Submission], limits: Limits, progress: Progress
) -> list[Report]:
    prepare(tasks.values())
    processes = [StudentProcess(work, limits, limits.seconds) for work in works]
    reports: list[Report] = []
    with workers(thread_count(None)) as each:
        try:
            for report in each(partial(_mark, tasks), works, processes):
                reports.append(report)
                progress(len(reports), len(works))
        finally:
            for process in processes:
                process.abandon()  # After Ctrl-C, the work under way is not waited for.
    return reports


def _mark(tasks: dict[str, Task], work: Submission, process: StudentProcess) -> Report:
    names = list(tasks)
    with closing(process):
        try:
            lacking, faults = process.load("find", names)
        except Lost as lost:
            lacking, faults = dict.fromkeys(names, ("error", lost.args[1])), []
        faults = [*faults, *process.fatal.values()]
        if faults and [status for status, _ in lacking.values()] == ["missing"] * len(names):
            lacking = dict.fromkeys(names, ("error", faults[0]))
        verdicts = [
            Verdict(name, lacking[name][0], error=lacking[name][1] or None)
            if name in lacking
            else judge(task, partial(_ask, process, name))
            for name, task in tasks.items()
        ]
    told = {verdict.error for verdict in verdicts}
    skipped = [f"skipped at the left margin: {fault}" for fault in faults if fault not in told]
    return Report(work.name, verdicts, [*work.notes, *skipped, *_seeding(work)])


def _seeding(work: Submission) -> list[str]:
    """It fails no function, since it may only serve the student's own tests."""
    cells = (cell.text for source in work.sources for cell in source.cells)
    seeded = any(re.search(r"^(random\.)?seed\(.+\)", text, re.MULTILINE) for text in cells)
    return ["random.seed is called at the left margin, so every run draws the same"] * seeded


def _ask(
    process: StudentProcess, name: str, questions: Sequence[Question], afresh: bool
) -> list[Conduct]:
    seconds = process.limits.seconds * LONGEST_IN_ALL * PATIENCE
    try:
        if not process.alive:
            process.load("find", [name])
        conducts: list[Conduct] = process.ask("call", name, questions, afresh, seconds=seconds)
    except Lost as lost:
        # The answers to the inputs before the fatal one went with the process.
        before = int(process.began) if process.began.isdecimal() else 0
        conducts = [*[Conduct([])] * before, Conduct([], lost.args[1], fatal=True)]
    if conducts and conducts[-1].fatal:
        process.kill()  # It may have left a mess, or hold much memory.
    return conducts
