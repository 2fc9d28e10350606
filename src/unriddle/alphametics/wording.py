"""Puts the moves of an argument into sentences: the working, and then one conclusion."""

from functools import reduce
from operator import or_

from unriddle.alphametics.addition import members
from unriddle.alphametics.arguing import Told
from unriddle.alphametics.puzzle import spoken
from unriddle.alphametics.reasons import ColumnReasons
from unriddle.alphametics.working import FEW, Working, choices
from unriddle.util.text import counted, listed

_MOST_CARRIES_TOLD = 8


def how_many(count: int, noun: str) -> str:
    return counted(count, noun) if count else f"no {noun}s"


def opening(working: Working) -> str:
    """What the rules say before any column is read."""
    puzzle, said = working.addition.puzzle, []
    if puzzle.letters:
        said.append(f"Each letter is a different digit from 0 to {puzzle.max_digit}")
    if puzzle.blanks:
        said.append(f"Number the unknown digits in reading order, from {puzzle.blanks[0]}")
    if puzzle.base != 10:
        said.append(f"The base is {puzzle.base}, so each {working.carry} is worth {puzzle.base}")
    if puzzle.fixed:
        said.append(f"We are given {listed(f'{c} = {d}' for c, d in puzzle.fixed.items())}")
    if leading := sorted(puzzle.leading - puzzle.fixed.keys()):
        said.append(f"No number starts with 0, so {listed(leading)} cannot be 0")
    return _joined(said + _carries(working)) or "There is nothing to find, only to check."


def _carries(working: Working) -> list[str]:
    """What each column can pass on, whatever its digits."""
    addition, said = working.addition, []
    carries = range(addition.digits + 1, len(addition.start) - 1)
    ranges = {n: addition.values(n, addition.start[n]) for n in carries}
    if len(set(ranges.values())) > 1 and len(ranges) <= _MOST_CARRIES_TOLD:
        each = (f"{working.name(n)} can only be {choices(some)}" for n, some in ranges.items())
        said.append(f"Whatever the digits, {'; '.join(each)}")
    elif ranges:
        ends = min(each[0] for each in ranges.values()), max(each[-1] for each in ranges.values())
        said.append(f"A {working.carry} can only be {choices(range(ends[0], ends[1] + 1))}")
    if said and working.borrows:
        said.append("A borrow is taken from the next column to the left")
    if min(addition.floor) < 0:
        said.append(f"A {working.carry} below 0 passes the other way")
    return said


def sentence(working: Working, told: Told) -> str:
    addition, move, left = working.addition, told.move, told.before.left
    name = working.name(move.unknown) if move.reason != "solution" else ""
    if move.reason == "solution":
        digits = {working.name(n): left[n].bit_length() - 1 for n in range(addition.digits)}
        return f"Solution: {addition.puzzle.filled(digits)}."
    if move.reason == "case":
        return _joined([f"suppose {_states(working, move.unknown, move.kept)}"])
    if move.reason == "last case":
        return _joined([f"only one case is left: {_states(working, move.unknown, move.kept)}"])
    if move.reason == "split":
        values = choices(addition.values(move.unknown, move.kept))
        return _joined(["nothing more follows directly", f"{name} is {values}, so try each"])
    if move.equation:
        said = ColumnReasons(working, told, move.equation).all()
    elif move.reason == "last digit":
        said = [
            f"every {'other ' * bool(move.kept)}digit that {name} could be is ruled out or taken"
        ]
    elif move.reason == "shared digits":
        shared = choices(members(reduce(or_, (left[n] for n in move.group))), "and")
        said = [f"{listed(map(working.name, move.group))} use up {shared} between them"]
        said += [f"that leaves nothing for {name}"] * (not move.kept)
    else:
        shared = choices(members(reduce(or_, (left[n] for n in move.about))), "and")
        said = [f"{listed(map(working.name, sorted(move.about)))} have only {shared} between them"]
        alone = members(left[move.unknown] & ~reduce(or_, (left[n] for n in move.group), 0))
        if alone:
            said.append(f"only {name} can be {choices(alone)}")
    return _joined([*said, _conclusion(working, told)])


def _conclusion(working: Working, told: Told) -> str:
    unknown, kept = told.move.unknown, told.move.kept
    if kept:
        gone = told.before.left[unknown] & ~kept
        if kept.bit_count() > FEW >= gone.bit_count():
            return f"so {_denies(working, unknown, gone)}"
        return f"so {_states(working, unknown, kept)}"
    ruled_out = _denies(working, *told.case[-1]) if told.case else "there is no solution"
    return f"that is impossible, so {ruled_out}"


def _states(working: Working, unknown: int, left: int) -> str:
    values = working.addition.values(unknown, left)
    if len(values) > 1 or values[0] < 0:
        return f"{working.name(unknown)} is {choices(values)}"
    if unknown < working.addition.digits:
        return f"{working.name(unknown)} = {values[0]}"
    return f"{values[0] or 'nothing'} is {working.carried} {working.passing(unknown)}"


def _denies(working: Working, unknown: int, gone: int) -> str:
    return f"{working.name(unknown)} cannot be {choices(working.addition.values(unknown, gone))}"


def _joined(sentences: list[str]) -> str:
    # A sentence may start with a Turkish lower-case letter, which must stay as it is.
    starts = [s[0].upper() + s[1:] if s[:2].isalpha() else s for s in sentences]
    return spoken(" ".join(f"{each}." for each in starts))
