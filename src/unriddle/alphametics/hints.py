"""Help for a person who is filling in a puzzle by hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Unpack

from unriddle.alphametics import wording
from unriddle.alphametics.addition import Addition, addition_of
from unriddle.alphametics.arguing import Argument
from unriddle.alphametics.explaining import DEFAULT_BUDGET, ONLY_SUMS
from unriddle.alphametics.puzzle import Puzzle, Rules, name_of, read, spoken
from unriddle.alphametics.solving import MAX_BUDGET, Solutions, every_digit
from unriddle.alphametics.working import Working, choices
from unriddle.util.errors import check_number


@dataclass(frozen=True)
class Check:
    # "broken": the digits break a rule or a filled column. "dead-end": they break none yet, but
    # no solution has them. "unknown": the budget ran out.
    status: Literal["solved", "possible", "broken", "dead-end", "unknown"]
    text: str
    letters: tuple[str, ...] = ()  # Those to blame, when broken.
    # When broken or at a dead end: the first digit, in the order given, that no solution has.
    wrong: str | None = None
    # What the filled columns carry, from "c1" out of the units.
    carries: dict[str, int] = field(default_factory=dict)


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
    budget = check_number("the budget", budget, 0, MAX_BUDGET)
    parsed = read(puzzle, **rules)
    tried = _with(parsed, digits)
    carries, broken = _filled_columns(tried)
    verdict = _verdict(tried, broken, budget)
    failed = verdict.status in ("broken", "dead-end")
    wrong = _first_wrong(parsed, tried, budget // 2) if failed else None
    if verdict.status == "dead-end" and wrong:
        verdict = replace(
            verdict, text=spoken(f"{wrong[0]} = {tried.fixed[wrong[0]]} is wrong: {wrong[1]}.")
        )
    return replace(verdict, wrong=name_of(wrong[0]) if wrong else None, carries=carries)


def _verdict(tried: Puzzle, broken: Check | None, budget: int) -> Check:
    if fault := tried.fault():
        return Check("broken", f"{fault[0]}.", tuple(map(name_of, fault[1])))
    if broken:
        return broken
    solutions = Solutions(tried, budget)
    filled = len(tried.fixed) == len(tried.unknowns)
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
        if wrong := _first_wrong(puzzle, tried, budget // 2):
            symbol, reason = wrong
            text = f"Take back {symbol} = {tried.fixed[symbol]}: {reason}."
            return Hint("take-back", spoken(text), name_of(symbol))
        cause = _without(puzzle, budget // 2).reason
        return Hint("no-solution", f"The puzzle has no solution{f': {cause}' if cause else ''}.")
    empty = [symbol for symbol in tried.unknowns if symbol not in tried.fixed]
    if not empty and solution is not None:
        return Hint("solved", "Solved: every digit is in its place.")
    addition = addition_of(tried)
    lead = ONLY_SUMS
    if addition:
        outcome = _deduce(addition, budget // 2)
        if isinstance(outcome, Hint):
            return outcome
        lead, empty = outcome[0], [*outcome[1], *empty]
    if solution is None:
        return Hint("unknown", spoken(f"{lead} The search for a hint did not finish.").strip())
    symbol = empty[0] if addition else max(empty, key=str(tried).count)
    digit = every_digit(solution)[symbol]
    text = spoken(f"{lead} There is a solution with {symbol} = {digit}.")
    return Hint("reveal", text.strip(), name_of(symbol), digit)


def _with(puzzle: Puzzle, digits: Mapping[str, int]) -> Puzzle:
    return replace(puzzle, fixed=puzzle.assignment(digits))


def _without(puzzle: Puzzle, budget: int) -> Solutions:
    """A search that has looked for one solution. If it is complete, there is none."""
    solutions = Solutions(puzzle, budget)
    next(solutions, None)
    return solutions


def _filled_columns(puzzle: Puzzle) -> tuple[dict[str, int], Check | None]:
    """The carries that filled columns make, and the first such column that no carry puts right."""
    addition = addition_of(puzzle)
    if addition is None:
        return {}, None
    left, working, carries = addition.start.copy(), Working(addition), dict[str, int]()
    known = {puzzle.unknowns.index(symbol): digit for symbol, digit in puzzle.fixed.items()}
    for column in addition.columns:
        *digits, carry, out = column.unknowns
        if left[carry].bit_count() == 1:
            known[carry] = addition.values(carry, left[carry])[0]
        if not known.keys() >= {*digits}:
            continue
        if not (kept := addition.by_bounds(column, column.pick(left))[-1]):
            known |= {out: 0} if column is addition.columns[-1] else {}
            claim = working.as_drawn(column, known)
            text = f"{working.column(column.column).capitalize()} is wrong: it says that {claim}."
            return carries, Check("broken", spoken(text), tuple(map(addition.name, digits)))
        left[out] = kept
        if kept.bit_count() == 1 and column is not addition.columns[-1]:
            carries[addition.name(out)] = addition.values(out, kept)[0]
    return carries, None


def _first_wrong(puzzle: Puzzle, tried: Puzzle, budget: int) -> tuple[str, str] | None:
    """The first digit, in the order given, that leaves no solution, and why. None if none is left
    even without them."""
    entries = list(tried.fixed.items())
    for count in range(len(puzzle.fixed), len(entries)):
        if _without(replace(puzzle, fixed=dict(entries[:count])), budget // len(entries)).complete:
            break
    else:
        count = len(entries)
    if count == len(puzzle.fixed):
        return None
    fault = replace(puzzle, fixed=dict(entries[:count])).fault()
    others = " along with your earlier digits" * (count - 1 > len(puzzle.fixed))
    return entries[count - 1][0], fault[0] if fault else f"no solution has it{others}"


def _deduce(addition: Addition, budget: int) -> Hint | tuple[str, str]:
    """The step that settles a digit, after those it rests on; or else a digit to split on."""
    steps = Argument(addition, budget).next_digit()
    if not steps or not steps[-1].move.kept or steps[-1].move.reason == "solution":
        return "", ""
    *earlier, last = steps
    working, (left, _), unknown = Working(addition), last.before, last.move.unknown
    if last.move.reason == "split":
        if unknown >= addition.digits:  # A person fills in digits, not carries.
            sizes = [(left[n].bit_count(), n) for n in range(addition.digits)]
            _, unknown = min(pair for pair in sizes if pair[0] > 1)
        name, values = working.name(unknown), choices(addition.values(unknown, left[unknown]))
        return f"No digit follows directly, so try cases: {name} is {values}.", name
    if unknown >= addition.digits or last.move.kept.bit_count() > 1:
        return "", ""
    # The carry of a filled column needs no telling.
    chain = [
        told
        for told in earlier
        if any(told.before.left[n].bit_count() > 1 for n in told.move.about if n < addition.digits)
    ]
    text = "\n".join(wording.sentence(working, told) for told in [*chain, last])
    return Hint("deduction", text, addition.name(unknown), last.move.kept.bit_length() - 1)
