"""Loads an exercise, which is the list of functions that students are asked to write."""

import importlib

from unriddle.classroom._exercises.task import Task
from unriddle.util.errors import BadFile, BadOption, quoted
from unriddle.util.files import FilePath
from unriddle.util.text import join_words
from unriddle.util.user_scripts import run_file

# Each is the name of a module in this package.
BUILT_IN_EXERCISES = ("focdle", "mastermind", "wordmath")


def load_tasks(exercise: FilePath) -> dict[str, Task]:
    """Return the task for each function of an exercise, by the function's name.

    `exercise` is the name of a built-in one, or a teacher's Python file that defines `TASKS`.
    """
    name = str(exercise)
    if name.lower() in BUILT_IN_EXERCISES:
        tasks = importlib.import_module(f"{__package__}.{name.lower()}").TASKS
    elif name.lower().endswith(".py"):
        # This runs the file as a module of that name, and gives its global variables.
        tasks = run_file(name, "unriddle_exercise").get("TASKS")
    else:
        choices = join_words([*BUILT_IN_EXERCISES, "FILE.py"], "or")
        raise BadOption(f"{quoted(name)} is no exercise: use {choices}")
    is_list = isinstance(tasks, list | tuple)
    if not is_list or not tasks or not all(isinstance(task, Task) for task in tasks):
        raise BadFile(f"{quoted(name, 200)} is no exercise: it needs TASKS, a list of Task")
    return {task._name: task for task in tasks}
