"""Common: how many symbols the guess and the secret share, wherever they stand."""

import re
from collections import Counter
from collections.abc import Sequence

from unriddle.kernels.scoring import NativeRule
from unriddle.model import Clue, Move
from unriddle.model.clue import WIN, TextClue
from unriddle.rules.agreement import agree
from unriddle.rules.typed import plain_text
from unriddle.util.errors import Malformed, quoted
from unriddle.util.text import counted

_TYPED = re.compile(r"([0-9]{1,3})(?: [a-z]+)?(?: in common)?|none|nothing")


class Common(NativeRule):
    """An anagram earns the top clue and has not won, so the win has the next number."""

    signature, kind = "common", 3
    help, example = "how many symbols are shared, or win", "1"
    legend = ((None, "in common: shared with the secret, in any place"),)

    def described(self) -> str:
        symbol = self.wording.symbol
        return (
            f"It says how many {symbol}s your guess has in common with the secret, in any place. "
            f"Each {symbol} of the secret counts at most once, and an anagram does not win."
        )

    def score(self, guess: str, secret: str) -> Clue:
        shared = Counter(self.alphabet.split(guess)) & Counter(self.alphabet.split(secret))
        return self.numbered(shared.total())

    def read(self, text: str, guess: str | None = None) -> Clue:
        typed = _TYPED.fullmatch(" ".join(plain_text(text).lower().split()).strip("()[]'\" "))
        if not typed or int(typed[1] or 0) > self.length:
            raise Malformed(
                f"cannot read the clue {quoted(text)}; give the number of {self.wording.symbol}s "
                f"in common, from 0 to {self.length}, or win"
            )
        return self.numbered(int(typed[1] or 0))

    def number(self, clue: Clue) -> int:
        return self.length + 1 if clue == WIN else int(str(clue))

    def numbered(self, number: int) -> Clue:
        return WIN if number > self.length else TextClue(text=str(number))

    def say(self, clue: Clue) -> str:
        return str(clue) + " in common" * (clue != WIN)

    def choices(self, guess: str) -> list[Clue]:
        return list(map(self.numbered, range(self.length + 2)))

    def slips(self, typed: Clue, true: Clue) -> int:
        return abs(self.number(typed) - self.number(true))

    def known(self, moves: Sequence[Move]) -> str | None:
        rows = [
            ([*self.alphabet.split(g)], min(self.number(c), self.length), None) for g, c in moves
        ]
        return "" if agree(rows, self.length) else None

    def explain(self, move: Move) -> list[str]:
        guess = self.alphabet.shown(move.guess)
        noun, secret = self.wording.symbol, self.wording.code
        if move.clue == WIN:
            return [f"{guess} is the {secret}."]
        shared = self.number(move.clue)
        if not shared:
            return [f"{guess} shares no {noun} with the {secret}."]
        lines = [f"{guess} shares {counted(shared, noun)} with the {secret}, in any places."]
        if len(set(self.alphabet.split(move.guess))) < self.length:
            lines.append(f"Each {noun} of the {secret} is matched once at most.")
        if shared == self.length:
            return [*lines, f"So the {secret} has the same {noun}s, in another order."]
        return [*lines, f"The clue does not say which {noun}s."]
