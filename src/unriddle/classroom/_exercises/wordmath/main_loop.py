"""How `main()` is marked, in the WordMath exercise.

It must loop over `menu`, solve each puzzle that is chosen between two dates, and end with `theEnd`.
Those functions are replaced by stand-ins while it runs. So it does not fail for a mistake in one of
them, and need not really solve the puzzles of the student's own list, which may take minutes.

A *puzzle string* starts with its largest digit, or with 0 if the user is to enter a puzzle.
"""

import re
from collections.abc import Iterator, Sequence

from unriddle.classroom._exercises.exercise import Marker, Part, Sample
from unriddle.classroom._judging.dialogues import transcript
from unriddle.classroom._judging.functions import verdict_from, verdict_without_judging
from unriddle.classroom._judging.student import Student
from unriddle.classroom._student_process.error_kinds import ErrorKind
from unriddle.classroom._student_process.protocol import CallRecord, CallRequest, CallRules, Event
from unriddle.classroom.wordmath import main
from unriddle.views.marking import Fault, Verdict

OWN_PUZZLE = "4A + A == B"
# `main` may wait for Enter between puzzles.
PAUSES = ("",) * 10
# A year, a time of day, or a date in figures.
DATE = re.compile(r"\b(20\d\d|\d\d?:\d\d|\d\d?[./-]\d\d?[./-]\d\d)\b")

NO_MENU = "It does not call menu with a list of puzzle strings."
NEVER_QUITS = 'It goes on after menu has returned "Q".'
NO_LOOP = 'It does not show the menu again after a puzzle. It must loop until menu returns "Q".'
NO_END = 'It does not finish by calling theEnd, once, after menu has returned "Q".'
SILENT_END = "theEnd prints no closing message."
NOT_SOLVED = "It does not call solvePuzzle with the chosen puzzle's text and its largest digit."
NOT_ASKED = "For an entry that starts with 0, it does not solve the puzzle that getPuzzle returns."
NO_DATE_BEFORE = "It does not print the date before each solve."
NO_DATE_AFTER = "It does not print the date after each solve."


def judge(student: Student) -> Verdict:
    """Return the verdict on a student's `main`."""
    # A first run, which quits at once, shows the student's own list of puzzles.
    record = _run_main(student, ())
    if (verdict := verdict_without_judging("main", [record])) is not None:
        return verdict
    puzzles = _puzzles_offered(record.dialogue)
    choices: list[int] = []
    if puzzles and not _crashed(record):
        own = [index for index, puzzle in enumerate(puzzles) if puzzle[0] == "0"]
        listed = [index for index, puzzle in enumerate(puzzles) if puzzle[0] != "0"]
        choices = [*listed[:1], *own[:1], *listed[-1:]]
        record = _run_main(student, choices)

    dialogue = transcript(record.dialogue)
    if _crashed(record):
        return verdict_from("main", [Fault(error=record.error, dialogue=dialogue)])
    if not puzzles:
        return verdict_from("main", [Fault(NO_MENU, dialogue=dialogue)])
    mistakes = list(dict.fromkeys(_mistakes(record.dialogue, [puzzles[i] for i in choices])))
    if {NO_DATE_BEFORE, NO_DATE_AFTER} & set(mistakes) and _solver_prints_dates(student):
        mistakes = [each for each in mistakes if each not in (NO_DATE_BEFORE, NO_DATE_AFTER)]
    faults = [Fault(mistake, dialogue=dialogue) for mistake in mistakes]
    return verdict_from("main", [*faults, *_ending_faults(student)])


def _ending_faults(student: Student) -> list[Fault]:
    """Return any fault of the real `theEnd`, which has no verdict of its own."""
    (record,) = student.call(CallRules("theEnd"), [CallRequest((), typed=PAUSES)])
    if _crashed(record):
        return [Fault(f"theEnd does not work: {record.error}")]
    if not any(event.kind == "printed" and event.text.strip() for event in record.dialogue):
        return [Fault(SILENT_END)]
    return []


def _run_main(student: Student, choices: Sequence[int]) -> CallRecord:
    """Run `main` with a menu that returns these choices, and then "Q"."""
    stand_ins: dict[str, tuple[object, ...]] = {
        "menu": (*choices, "Q"),
        "getPuzzle": (OWN_PUZZLE,),
        "solvePuzzle": (["12034"],),
        "theEnd": (None,),
    }
    return student.call(CallRules("main"), [CallRequest((), typed=PAUSES, stand_ins=stand_ins)])[0]


def _crashed(record: CallRecord) -> bool:
    """Return whether a run ended in an error. Calling `exit` is none, nor is an endless menu."""
    is_harmless = record.error_kind in (ErrorKind.WANTS_INPUT, ErrorKind.EXITED)
    return bool(record.error) and not is_harmless


def _puzzles_offered(events: Sequence[Event]) -> list[str]:
    """Return the puzzle strings that `menu` was first given, if it was given a list of them."""
    for event in events:
        match event:
            case Event("called", "menu", ([*puzzles],)):
                are_puzzles = all(
                    isinstance(each, str) and each[:1].isdecimal() for each in puzzles
                )
                return puzzles if are_puzzles else []
    return []


def _mistakes(events: Sequence[Event], chosen: Sequence[str]) -> Iterator[str]:
    """Yield the mistakes in a run in which these puzzle strings were chosen, and then Q."""
    # Each round has the events from one call of `menu` up to the next.
    rounds: list[list[Event]] = []
    for event in events:
        if event[:2] == ("called", "menu"):
            rounds.append([])
        elif rounds:
            rounds[-1].append(event)

    for puzzle, round_events in zip(chosen, rounds, strict=False):
        yield from _round_mistakes(round_events, puzzle)
    endings = [sum(event[:2] == ("called", "theEnd") for event in each) for each in rounds]
    if len(rounds) <= len(chosen):
        yield NO_LOOP
    elif len(rounds) > len(chosen) + 1:
        yield NEVER_QUITS
    elif endings != [0] * len(chosen) + [1]:
        yield NO_END


def _round_mistakes(events: Sequence[Event], chosen: str) -> Iterator[str]:
    """Yield the mistakes in how one chosen puzzle string was dealt with."""
    is_own = chosen[0] == "0"
    puzzle = OWN_PUZZLE if is_own else chosen
    solves = [i for i, event in enumerate(events) if event[:2] == ("called", "solvePuzzle")]
    match events[solves[0]].arguments if solves else ():
        case (str(text), int(digit)) if (text.strip(), digit) == (
            puzzle[1:].strip(),
            int(puzzle[0]),
        ):
            pass
        case (str(text), _) if is_own and text.strip() == chosen[1:].strip():
            yield NOT_ASKED
        case () if is_own:
            yield NOT_ASKED
        case _:
            yield NOT_SOLVED
    if solves and not _has_date(events[: solves[0]]):
        yield NO_DATE_BEFORE
    if solves and not _has_date(events[solves[0] :]):
        yield NO_DATE_AFTER


def _has_date(events: Sequence[Event]) -> bool:
    return any(event.kind == "printed" and DATE.search(event.text) for event in events)


def _solver_prints_dates(student: Student) -> bool:
    """Return whether `solvePuzzle` prints both dates itself, which looks the same to a user."""
    rules = CallRules("solvePuzzle", records_printing=True)
    (record,) = student.call(rules, [CallRequest((OWN_PUZZLE[1:], int(OWN_PUZZLE[0])))])
    return sum(bool(DATE.search(line)) for line in "".join(record.printed).splitlines()) >= 2


_MARKER = Marker(judge, lambda: [Sample((), "runs", typed=("Q",))], is_plain=False)
MAIN = Part("main", lambda: _MARKER, main)
