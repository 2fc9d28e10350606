"""Loads an exercise, by its name or from a teacher's file."""

import importlib
from pathlib import Path

from unriddle.classroom._exercises.exercise import Exercise, part_for
from unriddle.classroom._judging.task import Task
from unriddle.classroom._student_process.protocol import HELPER_FUNCTIONS
from unriddle.util.errors import BadFile, BadOption, quoted
from unriddle.util.files import FilePath
from unriddle.util.text import join_words
from unriddle.util.user_scripts import run_file

# Each is the name of a module in this package.
BUILT_IN_EXERCISES = ("focdle", "mastermind", "wordmath", "bagels", "codebreaking")


def load_exercise(exercise: FilePath) -> Exercise:
    """Return a built-in exercise, or the one in a teacher's Python file that defines `TASKS`."""
    name = str(exercise)
    if name.lower() in BUILT_IN_EXERCISES:
        built_in: Exercise = importlib.import_module(f"{__package__}.{name.lower()}").EXERCISE
        return built_in
    if not name.lower().endswith(".py"):
        choices = join_words([*BUILT_IN_EXERCISES, "FILE.py"], "or")
        raise BadOption(f"{quoted(name)} is no exercise: use {choices}")

    # This runs the file as a module of that name, and gives its global variables.
    tasks = run_file(name, "unriddle_exercise").get("TASKS")
    if not isinstance(tasks, list | tuple) or {type(task) for task in tasks} != {Task}:
        raise BadFile(f"{quoted(name, 200)} is no exercise: it needs TASKS, a list of Task")
    by_name = {task.reference.__name__: task for task in tasks}
    parts = [part_for(task, helpers=HELPER_FUNCTIONS - {name}) for name, task in by_name.items()]
    return Exercise(Path(name).stem, parts, file=Path(name).absolute())
