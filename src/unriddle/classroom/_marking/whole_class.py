"""Marks the work of a whole class, for `unriddle check` and `unriddle.classroom.mark`.

Each student's code runs confined, in a process of its own. The judging is done here, in the
caller's process, by threads that each look after one student at a time.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from unriddle.classroom._exercises.exercise import Exercise
from unriddle.classroom._exercises.points import check_points
from unriddle.classroom._exercises.registry import load_exercise
from unriddle.classroom._marking.lookalikes import find_lookalikes, names_by_student
from unriddle.classroom._marking.other_work import mark_other_work
from unriddle.classroom._marking.python_work import Marks, mark_functions, mark_program
from unriddle.classroom._programs.program import Commands, Program, commands_from
from unriddle.classroom._programs.terminal import require_terminal
from unriddle.classroom._sandbox.opening import open_sandbox
from unriddle.classroom._sandbox.sandbox import Sandbox
from unriddle.classroom._similarity import Match
from unriddle.classroom._student_process.client import StudentProcess, runner_entry
from unriddle.classroom._student_process.limits import Limits
from unriddle.classroom._student_process.watchdog import CALL_SECONDS
from unriddle.classroom._submissions.finding import find_submissions
from unriddle.classroom._submissions.model import Submission
from unriddle.util.errors import BadOption
from unriddle.util.files import FilePath, as_paths
from unriddle.util.option_names import option_name
from unriddle.util.text import join_words
from unriddle.util.work import Progress, thread_count, warn, worker_pool
from unriddle.views.marking import Report, Verdict


@dataclass(frozen=True)
class ClassMarks:
    """The result of marking a class."""

    reports: list[Report]
    # The pairs of students whose work is suspiciously alike.
    matches: list[Match]
    # Whether some code was stopped for taking too long.
    ran_out_of_time: bool


def mark(
    exercise: FilePath,
    paths: FilePath | Iterable[FilePath],
    *,
    points: Mapping[str, float] | None = None,
    time_limit: float = CALL_SECONDS,
    run: str | None = None,
    build: str | None = None,
    no_sandbox: bool = False,
) -> list[Report]:
    """Mark the work at these paths as `unriddle check` does, and return each student's report."""
    with open_class(
        exercise,
        as_paths(paths),
        points=points,
        time_limit=time_limit,
        run=run,
        build=build,
        no_sandbox=no_sandbox,
    ) as found:
        for notice in found.notices:
            warn(notice)
        return found.mark().reports


@contextmanager
def open_class(
    exercise_name: FilePath,
    paths: Sequence[str],
    *,
    points: Mapping[str, float] | None,
    time_limit: float,
    run: str | None,
    build: str | None,
    no_sandbox: bool,
    teachers_files: Iterable[Path] = (),
) -> Iterator["FoundClass"]:
    """Yield the students at these paths, ready to mark. No code of theirs has run yet.

    `teachers_files` are files and folders that are nobody's work, even if they are among it.
    """
    limits = Limits(time_limit)
    commands = commands_from(run, build, "run")
    exercise = load_exercise(exercise_name)
    points = check_points(exercise, points or {})
    excluded = [*teachers_files, *([exercise.file] if exercise.file else [])]
    with (
        open_sandbox(
            runner_entry(),
            confined=not no_sandbox,
            commands=commands.all if commands else (),
            private=[*map(Path, paths), *excluded],
            meanwhile=lambda: _prepare(exercise, commands),
        ) as sandbox,
        find_submissions(
            paths,
            exercise.function_names,
            any_language=commands is not None,
            exclude=excluded,
            scratch=sandbox.root,
        ) as (submissions, notices),
    ):
        yield FoundClass(exercise, submissions, notices, sandbox, limits, commands, points)


def _prepare(exercise: Exercise, commands: Commands | None) -> None:
    """Work out the right answers, and check that the commands can be asked for them."""
    unaskable = [part.name for part in exercise.parts if not part.marker().is_plain]
    if commands and unaskable:
        raise BadOption(
            f"{option_name('run')} cannot mark {join_words(unaskable)}, which must do more than "
            "answer a line of text"
        )
    if commands and exercise.judge_program:
        require_terminal()


@dataclass(frozen=True)
class FoundClass:
    """The submissions of a class, with all that is needed to mark them."""

    exercise: Exercise
    submissions: Sequence[Submission]
    # Messages for the teacher about what was skipped or assumed.
    notices: Sequence[str]
    sandbox: Sandbox
    limits: Limits
    commands: Commands | None
    points: Mapping[str, float]

    def mark(self, progress: Progress | None = None) -> ClassMarks:
        """Mark every student. After each, `progress` is told how many are done, and of how many."""
        supplied = self.exercise.data_files()
        results: list[Marks] = []
        with worker_pool(thread_count(None)) as parallel_map:
            try:
                marking = parallel_map(lambda each: self._mark(each, supplied), self.submissions)
                # This thread has nothing else to do while the others wait for their students.
                matches = find_lookalikes(self.exercise, self.submissions)
                for marks in marking:
                    results.append(marks)
                    if progress:
                        progress(len(results), len(self.submissions))
            finally:
                self.sandbox.cancel()  # After Ctrl-C, the work under way is not waited for.

        similar = names_by_student(matches)
        reports = [
            Report(
                work.name,
                marks.verdicts,
                [*work.notes, *marks.notes],
                work.id,
                self.points,
                similar.get(work.name, ()),
            )
            for work, marks in zip(self.submissions, results, strict=True)
        ]
        return ClassMarks(reports, matches, any(marks.ran_out_of_time for marks in results))

    def _mark(self, submission: Submission, supplied: Mapping[str, bytes]) -> Marks:
        """Mark one student. Raise OSError if a full disk may be why something failed."""
        marks = self._run_and_judge(submission, supplied)
        if not all(marks.verdicts) and not self.sandbox.has_room():
            self.sandbox.require_room()
            marks = self._run_and_judge(submission, supplied)
        return marks

    def _run_and_judge(self, submission: Submission, supplied: Mapping[str, bytes]) -> Marks:
        exercise, limits = self.exercise, self.limits
        if not submission.sources and not (self.commands and submission.foreign_code):
            return Marks([Verdict(name, "missing") for name in exercise.part_names], [], False)
        if self.commands and self.commands.apply_to(submission):
            program = Program(self.sandbox, submission, self.commands, limits, supplied)
            with closing(program):
                return mark_other_work(exercise, program)
        process = StudentProcess(self.sandbox, submission, limits, limits.seconds, supplied)
        with closing(process):
            mark_python = mark_program if exercise.judge_program else mark_functions
            return mark_python(exercise, process)
