"""Words the reasons for a step of an alphametic's proof that reads a column.

The reasons first state the column, and then show why it leaves the step's *subject* (one digit or
carry) only some values. The conclusion is not among them. In this step they are all but the end:

    In the tens column, 10 + N − I − the borrow = U, so I and the borrow make 9.
    The borrow is 0 or 1. That means I is 8 or 9, but 9 is taken. So I = 8.

Sentences are returned without their capital and full stop, which `sentences` adds.

`step` is a `ColumnStep`. Its `kept` is the bit set of the subject's values that are left, and is
empty for a contradiction. `known` maps each settled variable to its value, and `others` are the
column's other unknowns. Its `writer` puts columns into text. An equation's variables end with the
carry in and the carry out, its *weights* are their coefficients, and its `link` is a second column
that has been substituted into it, if any.
"""

from unriddle.alphametics.bitsets import highest
from unriddle.alphametics.explanation.bound_reasons import bound_reasons, range_of_operands
from unriddle.alphametics.explanation.column_rules import narrow_by_parity
from unriddle.alphametics.explanation.column_step import ColumnStep, is_or_are
from unriddle.alphametics.explanation.trial_reasons import trial_reasons
from unriddle.util.text import join_words

# The bit set of the values 0 and 1, which stand for any even value and any odd one.
_EVEN_AND_ODD = 0b11


def column_reasons(step: ColumnStep) -> list[str]:
    """Return the sentences that lead up to a step's conclusion."""
    writer, equation = step.writer, step.equation
    sentences = []
    if link := equation.link:
        relation = writer.simplified(link, step.domains, step.known)
        sentences.append(f"{writer.column_name(link.column)} says that {relation}")

    worked_out = _plain_arithmetic(step)
    statement = f"in {writer.column_name(equation.column)}, {worked_out or _state_column(step)}"
    if worked_out or step.subject in step.known:
        return [*sentences, statement]
    if step.rule == "parity" and (even_terms := _even_terms(step)):
        return [*sentences, statement, _parity_reason(step, even_terms)]
    if not step.others:
        return sentences + _join_without_repeating(statement, _lone_unknown_reasons(step))
    if step.rule == "bounds":
        return [*sentences, statement, *bound_reasons(step)]
    return [*sentences, statement, *trial_reasons(step)]


def _plain_arithmetic(step: ColumnStep) -> str | None:
    """Return the column worked out, as "7 + 5 = 12", if its operands are all known.

    Return None if the step needs more than that to be said.

    It always does unless the sum `is_ordinary`: a plain addition or subtraction whose result is one
    word.
    """
    writer, equation = step.writer, step.equation
    if not writer.is_ordinary or not step.kept or equation.link or equation.carry_out in step.known:
        return None
    operands, _ = writer.sides(equation, step.known)
    # A known operand's text ends with its value, as in "7" or "the carried 1".
    if not all(text[-1].isdigit() for _, text in operands):
        return None

    total = sum(multiple * int(text.split()[-1]) for multiple, text in operands)
    carry_out, digit = divmod(total, writer.base)
    ((_, result_word),) = writer.result
    result_symbol = result_word[::-1][equation.column : equation.column + 1]  # It may have none.
    found = {
        variable: digit for variable in equation.variables if step.name(variable) == result_symbol
    }
    found[equation.carry_out] = abs(carry_out)
    text = writer.as_drawn(equation, found | step.known)
    return f"we must borrow to make {text}" if writer.borrows and carry_out else text


def _state_column(step: ColumnStep) -> str:
    """Return the column as it is drawn, and then simplified if that helps."""
    writer, equation, known = step.writer, step.equation, step.known
    drawn = writer.as_drawn(equation, known)
    # A column that cannot be filled is put as a need, since it is not true. The form "only the
    # carry is there to make..." reads as one already.
    if not step.kept and not drawn.startswith("only"):
        drawn = "we need " + drawn.replace(" ends ", " to end ").replace(" differ ", " to differ ")

    if all(variable in known for variable in equation.variables[:-1]):
        if not step.kept:
            return drawn
        return f"{drawn}, so {step.with_carry_out(highest(step.kept))}"

    # A factor, such as the 2 of "2 × A", is not a number that could be added to the others.
    number_count = sum(token.isdigit() for token in drawn.replace(" × ", "×").split())
    numbers_combine = equation.carry_out in known and bool(step.others) and number_count > 1
    if not step.has_cancellation and (not numbers_combine or range_of_operands(step)):
        return drawn
    # With one unknown left, adding the numbers up would give the conclusion twice.
    show_known_digits = bool(equation.link) and not step.others
    return f"{drawn}, so {writer.simplified(equation, step.domains, known, show_known_digits)}"


def _lone_unknown_reasons(step: ColumnStep) -> list[str]:
    """Return the reasons where the subject is the column's only unknown worth mentioning."""
    fitting = step.values_that_fit(step.subject)
    if step.kept & ~fitting:  # The step keeps values that do not fit, so it only bounds them.
        return bound_reasons(step)
    if fitting:
        return step.what_fits(fitting)
    if step.is_about_carry_out:
        return []
    kind = step.writer.carry_noun if step.addition.is_carry(step.subject) else "digit"
    return [f"no {kind} does that"]


def _join_without_repeating(statement: str, reasons: list[str]) -> list[str]:
    """Return the statement and the reasons, merged if the first reason begins as it ends.

    For example, "..., so A is 9" and "that means A is 9, but 9 is taken" become one sentence:
    "..., so A is 9, but 9 is taken".
    """
    _, _, last_clause = statement.rpartition(", so ")
    repetition = f"that means {last_clause}"
    if reasons and reasons[0].startswith(f"{repetition}, but"):
        return [statement + reasons[0].removeprefix(repetition), *reasons[1:]]
    return [statement, *reasons]


def _even_terms(step: ColumnStep) -> list[str]:
    """Return the column's even multiples of unknown digits, such as "2 × A"."""
    digits_and_weights = zip(step.equation.variables[:-2], step.equation.weights, strict=False)
    return [
        f"{abs(weight)} × {step.name(digit)}"
        for digit, weight in digits_and_weights
        if digit not in step.known and weight % 2 == 0
    ]


def _parity_reason(step: ColumnStep, even_terms: list[str]) -> str:
    """Return an argument from odd and even, such as "2 × A is even, so B is odd"."""
    premise = f"{join_words(even_terms)} {is_or_are(len(even_terms))} even"
    domains = list(step.own_domains)
    domains[step.subject_index] = _EVEN_AND_ODD
    fitting = narrow_by_parity(step.equation, domains)[step.subject_index]
    if fitting.bit_count() != 1:
        return f"{premise}, so one side is odd and the other even"

    (value,) = step.addition.values(step.subject, fitting)
    sentence = f"{premise}, so {step.name(step.subject)} is {'odd' if value % 2 else 'even'}"
    if step.kept:
        return sentence
    return f"{sentence}, but we know that {step.state_domain(step.subject)}"
