"""Makes the files that students are given: the stubs, the course's modules and a self-check."""

import inspect
import re
from collections.abc import Sequence
from importlib.resources import files
from pprint import pformat

from unriddle.classroom import focdle, markposition
from unriddle.classroom._exercises.bagels import reading
from unriddle.classroom._exercises.exercise import Exercise, Sample
from unriddle.classroom._starter.stubs import is_literal, stub_file
from unriddle.classroom._starter.templates import selfcheck_bagels, selfcheck_functions

SELF_CHECK_FILE = "selfcheck.py"
# A self-check shows only every other case, or fewer, so that its answers cannot simply be copied
# out.
_MAX_SHARE_SHOWN = 2
_MAX_EXAMPLES = 30
_MAX_EXAMPLE_LENGTH = 600

_HIDDEN = '''\
"""The constants of FoCdle, and two helpers. The marker brings its own copy of this module."""

{constants}


def all_green(info):
    """Return whether a guess has won."""
    return {{color for _, _, color in info}} == {{GREEN}}


def set_colors(secret, guess):
    """Return the info of a guess. You may call this in any function but your own set_colors.

    When your work is marked, this is the right solution. Here it only calls yours.
    """
    import focdle

    return focdle.set_colors(secret, guess)
'''


def handout_files(exercise: Exercise) -> dict[str, bytes]:
    """Return the content of each file of the handout, by its name."""
    work_file, stubs = stub_file(exercise)
    texts = {work_file: stubs, SELF_CHECK_FILE: _self_check(exercise, work_file)}
    if "markposition" in exercise.modules:
        texts["markposition.py"] = inspect.getsource(markposition)
    if "hidden" in exercise.modules:
        names = filter(str.isupper, focdle.__all__)
        constants = "\n".join(f"{name} = {getattr(focdle, name)!r}" for name in names)
        texts["hidden.py"] = _HIDDEN.format(constants=constants)
    contents = {name: text.encode() for name, text in texts.items()} | dict(exercise.data_files())
    if "words.txt" in contents:  # The words' licence asks that its notices go with them.
        contents["words-notice.txt"] = (files("unriddle") / "data/english/NOTICE.txt").read_bytes()
    return contents


def _self_check(exercise: Exercise, work_file: str) -> str:
    """Return the text of the self-check."""
    if exercise.judge_program:
        # The marker's own way of reading a program's words takes the place of its import.
        _, _, reader = inspect.getsource(reading).partition("import Sequence\n")
        template = inspect.getsource(selfcheck_bagels).replace(
            "Generator\n", "Generator, Sequence\n", 1
        )
        return re.sub(r"from unriddle\S+ import \([^)]*\)\n", lambda _: f"{reader}\n", template)
    examples = {part.name: _examples(part.marker().samples()) for part in exercise.parts}
    return (
        inspect.getsource(selfcheck_functions)
        .replace('WORK_FILE = ""', f'WORK_FILE = "{work_file}"')
        .replace("]] = {}", f"]] = {pformat(examples, width=100, compact=True, sort_dicts=False)}")
    )


def _examples(samples: Sequence[Sample]) -> list[tuple[object, ...]]:
    """Return some of the samples, from the smallest to the largest, as plain tuples."""
    step = max(_MAX_SHARE_SHOWN, len(samples) // _MAX_EXAMPLES)
    # The largest is always among them, as it tells the most.
    chosen = list(filter(_can_be_written, samples))[::-step]
    return [tuple(sample) for sample in reversed(chosen)]


def _can_be_written(sample: Sample) -> bool:
    """Return whether a sample is short, and is made only of what Python can write as literals."""
    return len(repr(tuple(sample))) <= _MAX_EXAMPLE_LENGTH and is_literal(tuple(sample))
