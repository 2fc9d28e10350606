"""Help for a person who is filling in a puzzle by hand."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, Unpack

from unriddle.alphametics import wording
from unriddle.alphametics.addition import Addition, addition_of
from unriddle.alphametics.explaining import DEFAULT_BUDGET, ONLY_SUMS
from unriddle.alphametics.puzzle import Puzzle, Rules, read
from unriddle.alphametics.reasoning import Deduction, Reasoner
from unriddle.alphametics.solving import MAX_BUDGET, Solutions
from unriddle.util.errors import check_number


@dataclass(frozen=True)
class Check:
    # "broken": the digits break a rule or a filled column. "dead-end": they break none yet, but
    # no solution has them. "unknown": the budget ran out.
    status: Literal["solved", "possible", "broken", "dead-end", "unknown"]
    text: str
    letters: tuple[str, ...] = ()  # Those to blame, when broken.


@dataclass(frozen=True)
class Hint:
    # A "deduction" holds in every solution; a "reveal" is taken from one. Both name a letter and
    # its digit. A "take-back" names a letter alone. "unknown": the budget ran out.
    kind: Literal["deduction", "reveal", "take-back", "solved", "no-solution", "unknown"]
    text: str
    letter: str | None = None
    digit: int | None = None


def check(
    puzzle: str, digits: Mapping[str, int], *, budget: int = DEFAULT_BUDGET, **rules: Unpack[Rules]
) -> Check:
    """How a person's digits stand, for some or all letters. The rules are those of `solve`."""
    tried = _with(read(puzzle, **rules), digits)
    if fault := tried.fault():
        return Check("broken", f"{fault[0]}.", fault[1])
    if broken := _broken_column(tried):
        return broken
    solutions = Solutions(tried, budget)
    filled = len(tried.fixed) == len(tried.letters)
    if next(solutions, None) is not None:
        return Check("solved", "Solved.") if filled else Check("possible", "Right so far.")
    if not solutions.complete:
        return Check("unknown", "No rule is broken so far, but the search did not finish.")
    if filled:
        return Check("broken", "The arithmetic does not work out.")
    return Check("dead-end", "No solution has these digits.")


def hint(
    puzzle: str,
    digits: Mapping[str, int] | None = None,
    *,
    budget: int = DEFAULT_BUDGET,
    **rules: Unpack[Rules],
) -> Hint:
    """The next step for a person who has filled in `digits`. The rules are those of `solve`."""
    return hint_for(read(puzzle, **rules), digits or {}, budget)


def hint_for(puzzle: Puzzle, digits: Mapping[str, int], budget: int) -> Hint:
    budget = check_number("the budget", budget, 0, MAX_BUDGET)
    tried = _with(puzzle, digits)
    solutions = Solutions(tried, budget // 2)
    solution = next(solutions, None)
    if solution is None and solutions.complete:
        return _take_back(puzzle, tried, budget // 2)
    empty = [letter for letter in tried.letters if letter not in tried.fixed]
    if not empty and solution is not None:
        return Hint("solved", "Solved: every letter has its digit.")
    addition = addition_of(tried)
    lead = ONLY_SUMS
    if addition:
        outcome = _deduce(addition, budget // 2)
        if isinstance(outcome, Hint):
            return outcome
        lead, empty = outcome[0], [*outcome[1], *empty]
    if solution is None:
        return Hint("unknown", f"{lead} The search for a hint did not finish.".strip())
    letter = empty[0] if addition else max(empty, key=str(tried).count)
    text = f"{lead} There is a solution with {letter} = {solution[letter]}."
    return Hint("reveal", text.strip(), letter, solution[letter])


def _with(puzzle: Puzzle, digits: Mapping[str, int]) -> Puzzle:
    return replace(puzzle, fixed=puzzle.assignment(digits))


def _broken_column(puzzle: Puzzle) -> Check | None:
    """The first filled column that no carry can put right."""
    addition = addition_of(puzzle)
    if addition is None:
        return None
    left = addition.start.copy()
    for number, column in enumerate(addition.singles, 1):
        names = tuple(map(addition.name, column.unknowns[:-2]))
        if not all(name in puzzle.fixed for name in names):
            continue
        *_, carries = addition.by_bounds(column, column.pick(left))
        if not carries:
            values = puzzle.fixed | wording.known(addition, left, column.unknowns[-2:])
            reading = wording.reading(addition, column, values)
            return Check("broken", f"Column {number} does not add up: {reading}.", names)
        left[column.unknowns[-1]] = carries
    return None


def _take_back(puzzle: Puzzle, tried: Puzzle, budget: int) -> Hint:
    """Blames the first digit, in the order given, that leaves no solution."""
    entries = list(tried.fixed.items())
    for count in range(len(puzzle.fixed), len(entries)):
        solutions = Solutions(replace(puzzle, fixed=dict(entries[:count])), budget // len(entries))
        if next(solutions, None) is None and solutions.complete:
            break
    else:
        count = len(entries)
    if count == len(puzzle.fixed):
        reason = puzzle.obstacle()
        return Hint("no-solution", f"The puzzle has no solution{f': {reason}' if reason else ''}.")
    letter, digit = entries[count - 1]
    fault = replace(puzzle, fixed=dict(entries[:count])).fault()
    others = " along with your earlier digits" * (count - 1 > len(puzzle.fixed))
    reason = fault[0] if fault else f"no solution has it{others}"
    return Hint("take-back", f"Take back {letter} = {digit}: {reason}.", letter)


def _deduce(addition: Addition, budget: int) -> Hint | tuple[str, str]:
    """The step that settles a letter, after those it rests on; or else a letter to split on."""
    reasoner = Reasoner(addition)
    earlier: list[Deduction] = []
    for _, move, _ in reasoner.moves():
        if move.rule == "split":
            (unknown,) = move.about
            if unknown >= addition.letters:  # A person fills in letters, not carries.
                sizes = [(move.before[n].bit_count(), n) for n in range(addition.letters)]
                _, unknown = min(pair for pair in sizes if pair[0] > 1)
            name = addition.name(unknown)
            values = wording.choices(addition.values(unknown, move.before[unknown]))
            return f"No letter follows directly, so try cases: {name} is {values}.", name
        if move.fails or move.rule == "solution" or reasoner.work > budget:
            break
        settled = [
            n for n, now in move.changes.items() if n < addition.letters and now.bit_count() == 1
        ]
        if settled:
            chain, needed = [move], set(move.about)
            for step in reversed(earlier):
                if not needed.isdisjoint(step.changes):
                    chain.append(step)
                    needed.update(step.about)
            text = "\n".join(wording.sentence(addition, step) for step in reversed(chain))
            digit = move.changes[settled[0]].bit_length() - 1
            return Hint("deduction", text, addition.name(settled[0]), digit)
        if any(move.before[n].bit_count() > 1 for n in move.about if n < addition.letters):
            earlier.append(move)  # The carries of a filled column need no telling.
    return "", ""
