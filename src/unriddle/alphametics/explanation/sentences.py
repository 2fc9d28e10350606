"""Puts the steps of an alphametic's proof into English: some reasons, and then one conclusion.

For example: "A and B use up 1 and 2 between them. So C = 3." The reasons for a step that reads a
column come from `column_reasons`, and all the rest is worded here.

Variables (the digits and carries) are numbered as in `addition`, and sets of their values are bit
sets. Sentences are built without a capital or a full stop, and `_paragraph` adds both.

A `ProofStep` has a `deduction`, which leaves one `variable` only the values `kept` (none, for a
contradiction). It also has the suppositions in force (`case`), and every variable's set of values
`before` it. `deduce.Reason` explains each `reason`. The `ColumnWriter` names variables and columns.
A *blank* is an unknown digit typed as ?, and is named ?₁, ?₂ and so on.
"""

from unriddle.alphametics.bitsets import highest, members, union
from unriddle.alphametics.explanation.cases import ProofStep
from unriddle.alphametics.explanation.column_reasons import column_reasons
from unriddle.alphametics.explanation.column_step import ColumnStep, concludes_by_denial
from unriddle.alphametics.explanation.column_text import ColumnWriter, list_values
from unriddle.alphametics.symbols import name_blanks
from unriddle.util.text import join_words

# With more carries than this, one range is given for them all.
_MAX_CARRIES_LISTED = 8


def describe_rules(writer: ColumnWriter) -> str:
    """Return the text of the first step: what the rules say before any column is read."""
    puzzle = writer.addition.puzzle
    sentences = []
    if puzzle.letters:
        sentences.append(f"Each letter is a different digit from 0 to {puzzle.max_digit}")
    if puzzle.blanks:
        sentences.append(f"Number the unknown digits in reading order, from {puzzle.blanks[0]}")
    if puzzle.base != 10:
        base = puzzle.base
        sentences.append(f"The base is {base}, so each {writer.carry_noun} is worth {base}")
    if puzzle.fixed:
        givens = join_words(f"{symbol} = {digit}" for symbol, digit in puzzle.fixed.items())
        sentences.append(f"We are given {givens}")
    if leading := sorted(puzzle.leading - puzzle.fixed.keys()):
        sentences.append(f"No number starts with 0, so {join_words(leading)} cannot be 0")
    sentences += _carry_ranges(writer)
    return _paragraph(sentences) or "There is nothing to find, only to check."


def _carry_ranges(writer: ColumnWriter) -> list[str]:
    """Return sentences that say what each column can pass to the next, whatever its digits."""
    addition, noun = writer.addition, writer.carry_noun
    carries = [equation.carry_in for equation in addition.columns[1:]]
    ranges = {carry: addition.values(carry, addition.initial_domains[carry]) for carry in carries}
    sentences = []
    if len(set(ranges.values())) > 1 and len(ranges) <= _MAX_CARRIES_LISTED:
        clauses = [
            f"{writer.name(carry)} can only be {list_values(values)}"
            for carry, values in ranges.items()
        ]
        sentences.append(f"Whatever the digits, {'; '.join(clauses)}")
    elif ranges:
        least = min(values[0] for values in ranges.values())
        most = max(values[-1] for values in ranges.values())
        sentences.append(f"A {noun} can only be {list_values(range(least, most + 1))}")
    if sentences and writer.borrows:
        sentences.append("A borrow is taken from the next column to the left")
    if min(addition.offsets) < 0:
        sentences.append(f"A {noun} below 0 passes the other way")
    return sentences


def describe_step(writer: ColumnWriter, step: ProofStep, previous: ProofStep | None = None) -> str:
    """Return the text of one step of the proof.

    If the reader has just seen the step `previous`, its reasons are not given a second time.
    """
    addition, deduction = writer.addition, step.deduction
    variable, kept = deduction.variable, deduction.kept
    if deduction.reason == "solution":
        unknowns = zip(addition.puzzle.unknowns, step.before.domains, strict=False)
        digits = {symbol: highest(domain) for symbol, domain in unknowns}
        return f"Solution: {addition.puzzle.filled(digits)}."
    if deduction.reason == "case":
        return _paragraph([f"suppose {_affirm(writer, variable, kept)}"])
    if deduction.reason == "last case":
        return _paragraph([f"only one case is left: {_affirm(writer, variable, kept)}"])
    if deduction.reason == "split":
        values = list_values(addition.values(variable, kept))
        choice = f"{writer.name(variable)} is {values}, so try each"
        return _paragraph(["nothing more follows directly", choice])

    if equation := deduction.equation:
        reasons = column_reasons(ColumnStep(writer, step, equation))
        if kept and previous and previous.deduction.equation == equation:
            previous_reasons = column_reasons(ColumnStep(writer, previous, equation))
            if reasons == previous_reasons:
                return _paragraph([f"for the same reason, {_finding(writer, step)}"])
    else:
        reasons = _different_digit_reasons(writer, step)
    return _paragraph([*reasons, _conclusion(writer, step)])


def _different_digit_reasons(writer: ColumnWriter, step: ProofStep) -> list[str]:
    """Return the reasons for a step that rests only on letters taking different digits."""
    deduction, domains = step.deduction, step.before.domains
    name = writer.name(deduction.variable)
    if deduction.reason == "last digit":
        which = "every other digit" if deduction.kept else "every digit"
        return [f"{which} that {name} could be is ruled out or taken"]

    of_group = union(domains[letter] for letter in deduction.group)
    if deduction.reason == "shared digits":
        group = join_words(map(writer.name, deduction.group))
        reasons = [f"{group} use up {list_values(members(of_group), 'and')} between them"]
        if not deduction.kept:
            reasons.append(f"that leaves nothing for {name}")
        return reasons

    # The reason is "only letter": the group and this letter have no digit to spare.
    own = domains[deduction.variable]
    letters = join_words(map(writer.name, sorted(deduction.variables_read)))
    reasons = [f"{letters} have only {list_values(members(own | of_group), 'and')} between them"]
    if only_own := own & ~of_group:
        reasons.append(f"only {name} can be {list_values(members(only_own))}")
    return reasons


def _conclusion(writer: ColumnWriter, step: ProofStep) -> str:
    """Return a step's last sentence. A contradiction rules out the innermost supposition."""
    if not step.deduction.kept:
        ruled_out = _deny(writer, *step.case[-1]) if step.case else "there is no solution"
        return f"that is impossible, so {ruled_out}"
    return f"so {_finding(writer, step)}"


def _finding(writer: ColumnWriter, step: ProofStep) -> str:
    """Return a clause on the values that a step leaves, or on those that it rules out."""
    variable, kept = step.deduction.variable, step.deduction.kept
    removed = step.before.domains[variable] & ~kept
    if concludes_by_denial(kept, removed):
        return _deny(writer, variable, removed)
    return _affirm(writer, variable, kept)


def _affirm(writer: ColumnWriter, variable: int, domain: int) -> str:
    """Return a clause such as "A is 1 or 2", "A = 1" or "1 is carried into the tens column"."""
    values = writer.addition.values(variable, domain)
    if len(values) > 1 or values[0] < 0:
        return f"{writer.name(variable)} is {list_values(values)}"
    if not writer.addition.is_carry(variable):
        return f"{writer.name(variable)} = {values[0]}"
    return f"{values[0] or 'nothing'} is {writer.carry_verb} {writer.carry_direction(variable)}"


def _deny(writer: ColumnWriter, variable: int, removed: int) -> str:
    """Return a clause such as "A cannot be 1 or 2"."""
    values = writer.addition.values(variable, removed)
    return f"{writer.name(variable)} cannot be {list_values(values)}"


def _paragraph(sentences: list[str]) -> str:
    """Join sentences, giving each its capital and full stop, and each blank its name."""
    finished = []
    for sentence in sentences:
        # Only a word is capitalized. A puzzle's letter may be in Turkish lower case, and must stay.
        if sentence[:2].isalpha():
            sentence = sentence[0].upper() + sentence[1:]
        finished.append(f"{sentence}.")
    return name_blanks(" ".join(finished))
