"""One step of an alphametic's proof that reads a column, with the phrases that its reasons share.

The step narrows one variable (a digit or carry), called its *subject*. A *domain* is the bit set of
the values that a variable may still take. `column_reasons`, `bound_reasons` and `trial_reasons` all
word a step through this class.

Variables are known by number; `addition` has the sum's variables and equations, and `writer` puts
them into text. Bit n of a domain means the value n plus the variable's offset, which is 0 but for
some carries. `MAX_NAMED` is the most values that a sentence names one by one.
"""

from unriddle.alphametics.bitsets import members, union, up_to
from unriddle.alphametics.explanation.addition import ColumnEquation
from unriddle.alphametics.explanation.cases import ProofStep
from unriddle.alphametics.explanation.column_rules import ways_to_fill
from unriddle.alphametics.explanation.column_text import MAX_NAMED, ColumnWriter, list_values
from unriddle.util.text import join_words


class ColumnStep:
    """A step, seen from the column that it reads. All is as it stands before the step.

    Attributes:
        rule: The column rule that it uses: "bounds", "parity" or "trial".
        domains: The domain of every variable of the sum.
        own_domains: Those of the column's variables, in the equation's order.
        subject_index: Where the subject comes in that order.
        kept, removed: The subject's values that the step leaves, and those that it rules out.
        known: The value of each variable that has only one.
        others: The column's other unknown variables that are worth mentioning.
        has_cancellation: Whether some of the column's unknown digits cancel, as A in A + B = A.
    """

    def __init__(self, writer: ColumnWriter, step: ProofStep, equation: ColumnEquation) -> None:
        self.writer = writer
        self.addition = writer.addition
        self.equation = equation
        self.rule = step.deduction.reason
        self.subject = step.deduction.variable
        self.subject_index = equation.variables.index(self.subject)
        self.domains = step.before.domains
        self.own_domains = equation.own_domains(self.domains)
        self.kept = step.deduction.kept
        self.removed = self.domains[self.subject] & ~self.kept
        self.known = step.before.known_values(self.addition)
        self.has_cancellation = writer.has_cancellation(equation, self.known)

        # The carry out goes without saying, unless something has been learnt about it.
        *mentioned, carry_out = equation.variables
        if self.domains[carry_out] != self.addition.initial_domains[carry_out]:
            mentioned.append(carry_out)
        self.others = [
            variable
            for variable in mentioned
            if variable not in self.known and variable != self.subject
        ]

    @property
    def is_about_carry_out(self) -> bool:
        return self.subject == self.equation.carry_out

    def name(self, variable: int) -> str:
        return self.writer.name(variable, self.equation)

    def value_list(self, variable: int, domain: int) -> str:
        return list_values(self.addition.values(variable, domain))

    def state_domain(self, variable: int) -> str:
        """Return what a variable may be, such as "the carry is 0 or 1"."""
        return f"{self.name(variable)} is {self.value_list(variable, self.domains[variable])}"

    def full_domain(self, variable: int) -> int:
        """Return every value of a variable's kind, with nothing ruled out."""
        if self.addition.is_carry(variable):
            return self.addition.initial_domains[variable]
        return up_to(self.writer.base - 1)

    def values_that_fit(self, variable: int, subject_domain: int = 0) -> int:
        """Return the values with which a variable could fill the column, even those ruled out.

        If the variable is not the subject, the subject is taken to have `subject_domain`.
        """
        index = self.equation.variables.index(variable)
        domains = list(self.own_domains)
        domains[self.subject_index] = subject_domain
        domains[index] = self.full_domain(variable)
        return union(1 << way[index] for way in ways_to_fill(self.equation, domains))

    def with_carry_out(self, bit: int) -> str:
        """Return the column in numbers, with the carry out that this bit of its domain means."""
        carry_out = self.equation.carry_out
        value = bit + self.addition.offsets[carry_out]
        return self.writer.as_numbers(self.equation, self.known | {carry_out: value})

    def what_fits(self, fitting: int, described_as: str = "") -> list[str]:
        """Return a sentence that names the subject's `fitting` values, and why any is not kept.

        The sentence comes in a list, which is empty if it would only repeat the step's conclusion.
        `described_as`, such as "at least 5", is said in place of the values.
        """
        values = described_as or self.value_list(self.subject, fitting)
        sentence = f"that means {self.name(self.subject)} is {values}"
        if concludes_by_denial(self.kept, self.removed):
            return [sentence]
        if unavailable := fitting & ~self.kept:
            return [f"{sentence}, but {self.why_unavailable(self.subject, unavailable)}"]
        return []

    def why_unavailable(self, variable: int, values: int) -> str:
        """Return why a variable cannot have these values, such as "9 is taken"."""
        addition = self.addition
        if values.bit_count() > MAX_NAMED or addition.is_carry(variable):
            return f"we know that {self.state_domain(variable)}"

        digits = list(members(values))
        causes = []
        if 0 in digits and self.name(variable) in addition.puzzle.leading:
            causes.append(f"{self.name(variable)} cannot be 0 as it starts a number")
            digits.remove(0)
        in_use: set[int] = set()
        if variable < addition.letter_count:  # A blank may share a digit with a letter.
            in_use = {digit for other, digit in self.known.items() if other < addition.letter_count}
        if taken := [digit for digit in digits if digit in in_use]:
            causes.append(f"{join_words(taken)} {is_or_are(len(taken))} taken")
        if ruled_out := [digit for digit in digits if digit not in in_use]:
            causes.append(f"{join_words(ruled_out)} {is_or_are(len(ruled_out))} ruled out")
        return join_words(causes)


def concludes_by_denial(kept: int, removed: int) -> bool:
    """Return whether a step ends by naming the few values that go, and not the many that stay."""
    return kept.bit_count() > MAX_NAMED >= removed.bit_count()


def is_or_are(count: int) -> str:
    return "are" if count > 1 else "is"
