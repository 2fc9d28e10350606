"""The few games that a slow program is given still show its mistakes, whatever secrets it draws."""

from random import Random

from unriddle.classroom._exercises.bagels.judging import judge_program
from unriddle.classroom._student_process.protocol import Turn


class MatchesTwice:
    """A console for three digits, in which one digit of the secret may earn several picas."""

    starts_fast = False

    def __init__(self, seed):
        self.rng = Random(f"secrets {seed}")

    def start(self, seed):
        self.secret, self.guesses = self.rng.choices("123456789", k=3), 0
        return Turn("I'm thinking of a 3 digit number.\nYour guess? ", ended=False)

    def type(self, line):
        self.guesses += 1
        wrong = [pair for pair in zip(line, self.secret, strict=True) if pair[0] != pair[1]]
        if not wrong:
            return Turn(f"You got it right in {self.guesses} guesses.\n", ended=True)
        unmatched = [hidden for _, hidden in wrong]
        picas = sum(typed in unmatched for typed, _ in wrong)
        words = ["fermi"] * (3 - len(wrong)) + ["pica"] * picas
        return Turn(f"{' '.join(words) or 'bagels'}\nYour guess? ", ended=False)


def test_a_digit_that_is_matched_twice_is_found():
    for seed in range(100):
        verdict = judge_program(MatchesTwice(seed))
        assert any("matched twice" in fault.mistake for fault in verdict.faults), seed
