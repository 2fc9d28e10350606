"""How the two functions of the WordMath exercise that ask questions are marked.

    menu(listPuzzles)   shows the puzzles, and returns the number that the user chooses, or "Q"
    getPuzzle()         asks for a puzzle and its largest digit, and returns them as one string

Each is played through *scripts*: lines to type, of which it must take all and ask for no more. Its
prompts and other words are the student's own. A *puzzle string* starts with its largest digit.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from unriddle.classroom._exercises.exercise import Marker, Part, Sample
from unriddle.classroom._judging.dialogues import plain_text, transcript
from unriddle.classroom._judging.functions import verdict_from, verdict_without_judging
from unriddle.classroom._judging.student import Student, call_all
from unriddle.classroom._student_process.error_kinds import ErrorKind
from unriddle.classroom._student_process.protocol import CallRecord, CallRequest, CallRules
from unriddle.classroom.wordmath import getPuzzle, menu
from unriddle.views.marking import Description, Example, Fault, Verdict


class Script(NamedTuple):
    """A dialogue to play with a function."""

    arguments: tuple[Any, ...]
    typed: tuple[str, ...]
    answer: object
    # What the student is told if the function does not take exactly these lines.
    rule: str


# The largest digits are none of the numbers in the menu, so that each can be told from the other.
FEW = ["7TWO + TWO == FOUR", "5HE + ME == WE", "8SO + SO == TOO", "0ENTER YOUR OWN PUZZLE"]
MANY = [f"9{letter} + {letter} == XY" for letter in "ABCDEFGHIJKL"]

TAKES_NUMBERS = "A puzzle's number is not accepted. The numbers run from 0 to the last puzzle's."
TAKES_Q = "Q is not accepted in both cases. It means quit, as a capital or as a small letter."
CHECKS_RANGE = "A number that is not on the menu is accepted. It must ask again."
CHECKS_TEXT = "A reply that is neither a number of the menu nor Q must be asked for again."
MENU_SCRIPTS = [
    *(Script((FEW,), (str(number),), number, TAKES_NUMBERS) for number in range(len(FEW))),
    *(Script((FEW,), (letter,), "Q", TAKES_Q) for letter in "Qq"),
    *(Script((FEW,), (number, "1"), 1, CHECKS_RANGE) for number in ("4", "9", "12", "-1")),
    *(Script((FEW,), (text, "2"), 2, CHECKS_TEXT) for text in ("x", "", "1.5")),
    Script(
        (FEW,), ("x", "99", "y", "z", "q"), "Q", "It must go on asking, however often it has to."
    ),
    Script((MANY,), ("11",), 11, TAKES_NUMBERS),
    Script((MANY,), ("12", "10"), 10, CHECKS_RANGE),
    Script((FEW[:2],), ("2", "0"), 0, CHECKS_RANGE),
]

SUM = "A + B == C"
TEN_LETTERS, ELEVEN_LETTERS = "ABCDE + FGHI == J", "ABCDE + FGHI == JK"
TAKES_PUZZLES = "A good puzzle or digit is not accepted."
NEEDS_EQUALITY = "A text without == is accepted. It must ask again."
COUNTS_LETTERS = "A puzzle may have up to ten different letters, and no more."
CHECKS_DIGIT = "The largest digit must be one digit. For anything else it must ask again."
DIGIT_SUFFICES = (
    "The largest digit must be just large enough, or more. The digits from 0 to 2 serve three "
    "letters, but those from 0 to 1 do not."
)
PUZZLE_SCRIPTS = [
    Script((), (SUM, "5"), f"5{SUM}", TAKES_PUZZLES),
    Script((), (SUM.lower(), "9"), f"9{SUM}", TAKES_PUZZLES),
    *(
        Script((), (text, SUM, "5"), f"5{SUM}", NEEDS_EQUALITY)
        for text in ("A + B", "A + B = C", "")
    ),
    Script((), (ELEVEN_LETTERS, SUM, "5"), f"5{SUM}", COUNTS_LETTERS),
    Script((), ("SEND + MORE == MONEY", "9"), "9SEND + MORE == MONEY", COUNTS_LETTERS),
    Script((), (SUM, "2"), f"2{SUM}", DIGIT_SUFFICES),
    Script((), (SUM, "1", "3"), f"3{SUM}", DIGIT_SUFFICES),
    Script((), (TEN_LETTERS, "9"), f"9{TEN_LETTERS}", "A puzzle of ten letters is not accepted."),
    *(Script((), (SUM, text, "4"), f"4{SUM}", CHECKS_DIGIT) for text in ("x", "12", "", "-5")),
    Script(
        (),
        ("A", ELEVEN_LETTERS, "B", SUM, "0", "x", "1", "6"),
        f"6{SUM}",
        "It must go on asking, however often it has to.",
    ),
]

NOT_SHOWN = "A puzzle of the list is not shown."
MISNUMBERED = "The puzzles are not numbered from 0."
DIGIT_NOT_SHOWN = "A puzzle's largest digit is not shown."
ZERO_SHOWN = "A largest digit of 0 is shown. It only marks the entry for the user's own puzzle."


def play_scripts(
    name: str,
    scripts: Sequence[Script],
    student: Student,
    more_faults: Callable[[CallRecord], Iterator[Fault]] = lambda record: iter(()),
) -> Verdict:
    """Return the verdict on a function. `more_faults` is given the record of the first script."""
    requests = [CallRequest(script.arguments, typed=script.typed) for script in scripts]
    records = call_all(student, CallRules(name), requests)
    if (verdict := verdict_without_judging(name, records)) is not None:
        return verdict
    faults: dict[str | None, Fault] = {}
    for index, (script, record) in enumerate(zip(scripts, records, strict=False)):
        fault = _script_fault(script, record)
        # A later script relies on what the earlier ones try, and would only repeat their faults.
        is_compound = len(script.typed) > 3
        if fault and not (faults and is_compound):
            faults.setdefault(fault.mistake or fault.error, fault)
        if fault and index == 0:
            break
    return verdict_from(name, [*faults.values(), *more_faults(records[0])])


def _script_fault(script: Script, record: CallRecord) -> Fault | None:
    """Return what is wrong with the way that a function played a script, or None."""
    dialogue = transcript(record.dialogue)

    def example(got: object) -> Example:
        return Example(script.arguments, script.answer, got)

    if record.error_kind is ErrorKind.WANTS_INPUT:
        return Fault(script.rule, example(Description("another question")), None, dialogue)
    if record.error:
        return Fault(None, example(Description(record.error)), record.error, dialogue)
    if not record.answers:  # They were lost when a later script crashed the process.
        return None
    (answer,) = record.answers
    if sum(event.kind == "typed" for event in record.dialogue) < len(script.typed):
        return Fault(script.rule, example(answer), None, dialogue)
    if answer != script.answer or type(answer) is not type(script.answer):
        return Fault(_wrong_answer_mistake(answer, script.answer), example(answer), None, dialogue)
    return None


def _wrong_answer_mistake(answer: object, expected: object) -> str | None:
    if answer is None:
        return "Nothing is returned."
    if isinstance(expected, int) and answer == str(expected):
        return "The number is returned as a string. It must be an int."
    if isinstance(answer, str) and answer.upper() == expected:
        return "The answer must be in capitals."
    return None


def _display_faults(record: CallRecord) -> Iterator[Fault]:
    """Yield the faults in how the menu of FEW is shown."""
    if not record.dialogue or (record.error and record.error_kind is not ErrorKind.WANTS_INPUT):
        return
    first_event = record.dialogue[0]
    lines = (
        plain_text(first_event.text).upper().splitlines() if first_event.kind == "printed" else []
    )
    # The index of the line on which each puzzle is shown.
    starts = [_line_with(puzzle[1:], lines) for puzzle in FEW]
    mistakes = []
    for number, (puzzle, start) in enumerate(zip(FEW, starts, strict=True)):
        max_digit = puzzle[0]
        if start is None:
            # The entry for the user's own puzzle may be put in other words.
            if max_digit != "0":
                mistakes.append(NOT_SHOWN)
            continue
        numbers = re.findall(r"\d+", lines[start])
        if not numbers and start > 0:  # The number may stand on a line of its own.
            numbers = re.findall(r"\d+", lines[start - 1])
        if numbers[:1] != [str(number)]:
            mistakes.append(MISNUMBERED)
        end = min((later for later in starts if later and later > start), default=start + 1)
        if max_digit == "0" and "0" in numbers[1:]:
            mistakes.append(ZERO_SHOWN)
        if max_digit != "0" and max_digit not in "".join(lines[start:end]):
            mistakes.append(DIGIT_NOT_SHOWN)
    for mistake in dict.fromkeys(mistakes):
        yield Fault(mistake, dialogue=transcript(record.dialogue))


def _line_with(text: str, lines: Sequence[str]) -> int | None:
    """Return the index of the first line that has the letters of a text in a row, or None."""
    letters = re.sub("[^A-Z]", "", text)
    return next((i for i, line in enumerate(lines) if letters in re.sub("[^A-Z]", "", line)), None)


def _part(
    reference: Callable[..., object], scripts: Sequence[Script], judge: Callable[[Student], Verdict]
) -> Part:
    samples = [
        Sample(script.arguments, "equals", script.answer, script.typed) for script in scripts
    ]
    marker = Marker(judge, lambda: samples, is_plain=False)
    return Part(reference.__name__, lambda: marker, reference)


MENU = _part(
    menu, MENU_SCRIPTS, lambda student: play_scripts("menu", MENU_SCRIPTS, student, _display_faults)
)
GET_PUZZLE = _part(
    getPuzzle, PUZZLE_SCRIPTS, lambda student: play_scripts("getPuzzle", PUZZLE_SCRIPTS, student)
)
