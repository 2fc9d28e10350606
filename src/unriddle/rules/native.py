"""The rules that the kernels score by themselves."""

from unriddle.kernels.scoring import clue_numbers
from unriddle.model.alphabet import Codes
from unriddle.model.rule import Numbers, Rule


class NativeRule(Rule):
    def numbers(self, guess: Codes, secrets: Codes) -> Numbers:
        return clue_numbers(self, guess, secrets)
