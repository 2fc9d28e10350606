"""Counts: how many symbols of the guess are exact, and how many misplaced."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from itertools import product

from unriddle.kernels.scoring import NativeRule
from unriddle.model import Alphabet, Clue, Move, Wording
from unriddle.model.clue import ABSENT, EXACT, MISPLACED
from unriddle.rules.agreement import agree
from unriddle.rules.tiles import tiles_for
from unriddle.rules.typed import DASHES, meanings, plain_text
from unriddle.util.errors import Malformed, quoted
from unriddle.util.text import counted

# The letter b is missing: its meaning depends on the game and on the letters beside it.
_KEYS = meanings(
    {
        EXACT: "a f r + ● ⚫ 🔴 black blacks red reds bull bulls fermi fermis exact",
        MISPLACED: "c p w - ○ ⚪ white whites cow cows pica picas pico picos misplaced",
        ABSENT: "bagel bagels none nothing",
    }
)
_SMALL_NUMBERS = {"no": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_PAIR = re.compile(r"([0-9]{1,3}) ?[ ,;:/-] ?([0-9]{1,3})|([0-9])([0-9])")
_TRIPLE = re.compile(r"([0-9]{1,2}) ?, ?([0-9]{1,2}) ?, ?([0-9]{1,2})")
_COUNT_TOKEN = re.compile(r"[0-9]{1,3}|[a-z]+|[^\s,;:=.&!/_()]")
# For each style: what the two counts are called, and what B means with no other letter beside it.
_DIALECTS = {
    "pegs": ("black", "white", EXACT),
    "bulls": ("bull", "cow", None),
    "bagels": ("fermi", "pica", ABSENT),
    "counts": ("exact", "misplaced", EXACT),
}


_counted = cache(Clue)


def counts_for(guess: Sequence[Hashable], secret: Sequence[Hashable]) -> Clue:
    tiles = tiles_for(guess, secret)
    return _counted(tiles.count(EXACT), tiles.count(MISPLACED))


class Counts(NativeRule):
    signature, kind = "False", 2
    help, example = "exact,misplaced, as in 2,1", "1,0"

    def __init__(self, alphabet: Alphabet, length: int, wording: Wording) -> None:
        super().__init__(alphabet, length, wording)
        self.win, self.style = Clue(length, 0), wording.style
        self._exact, self._misplaced, self._lone_b = _DIALECTS[self.style]
        self.legend = [
            ("exact", f"{self._exact}: right place"),
            ("misplaced", f"{self._misplaced}: wrong place"),
            *[(None, "bagels: nothing right")] * (self.style == "bagels"),
        ]

    def described(self) -> str:
        symbol = self.wording.symbol
        return (
            f"It counts the {symbol}s of your guess that are in the right place ({self._exact}), "
            f"and those that the secret has in another place ({self._misplaced}), but does not say "
            f"which. Each {symbol} of the secret counts at most once."
        ) + " A clue of bagels means that there are none of either." * (self.style == "bagels")

    def score(self, guess: str, secret: str) -> Clue:
        return counts_for(self.alphabet.split(guess), self.alphabet.split(secret))

    def read(self, text: str, guess: str | None = None) -> Clue:
        plain = " ".join(plain_text(text).translate(DASHES).lower().split()).strip("()[]'\" ")
        if pair := _PAIR.fullmatch("00" if plain == "0" else plain):
            counts = [int(number) for number in pair.groups() if number]
        elif triple := _TRIPLE.fullmatch(plain):
            counts = list(map(int, triple.groups()))  # Some players add the absent count.
        else:
            counts = _named_counts(plain, text, self.length, self._lone_b)
        if sum(counts) > self.length or (counts[2:] and sum(counts) < self.length):
            has = f"a {self.wording.code} has {'only ' * (sum(counts) > self.length)}{self.length}"
            raise Malformed(f"the clue {quoted(text)} counts {sum(counts)} symbols, but {has}")
        return Clue(counts[0], counts[1])

    def number(self, clue: Clue) -> int:
        return clue.exact * (self.length + 1) + clue.misplaced

    def numbered(self, number: int) -> Clue:
        return Clue(*divmod(number, self.length + 1))

    def say(self, clue: Clue) -> str:
        if self.style == "bagels":
            return " ".join(["fermi"] * clue.exact + ["pica"] * clue.misplaced) or "bagels"
        if self.style == "bulls":
            return f"{counted(clue.exact, 'bull')}, {counted(clue.misplaced, 'cow')}"
        return f"{clue.exact} {self._exact}, {clue.misplaced} {self._misplaced}"

    def compact(self, clue: Clue) -> str:
        return f"{clue.exact}B{clue.misplaced}W"

    def slips(self, typed: Clue, true: Clue) -> int:
        exact, misplaced = true.exact - typed.exact, true.misplaced - typed.misplaced
        swapped = exact != 0 and (true.exact, true.misplaced) == (typed.misplaced, typed.exact)
        # Each slip adds a key, drops one, or gives one the other colour.
        return 1 if swapped else max(abs(exact), abs(misplaced), abs(exact + misplaced))

    def near(self, clue: Clue) -> Iterable[Clue]:
        counts = product(range(self.length + 1), repeat=2)
        return (Clue(exact, other) for exact, other in counts if exact + other <= self.length)

    def known(self, moves: Sequence[Move]) -> str | None:
        rows = [([*self.alphabet.split(g)], c.exact + c.misplaced, c.exact) for g, c in moves]
        return "" if agree(rows, self.length) else None

    def explain(self, move: Move) -> list[str]:
        noun, secret = self.wording.symbol, f"the {self.wording.code}"
        exact, misplaced = move.clue.exact, move.clue.misplaced
        unmatched = self.length - exact - misplaced

        def yours(count: int, name: str = "", more: str = "") -> str:
            kind = name + {"pegs": " key", "counts": f" {noun}"}.get(self.style, "")
            these = f"{count or 'none'} of your {more}{noun}s {'is' if count <= 1 else 'are'}"
            return f"{counted(count, kind)}: {these}" if name else these

        lines = [f"{yours(exact, self._exact)} in the right place."]
        if exact == self.length:
            return lines
        if unmatched == self.length:
            return [f"{self.say(move.clue).capitalize()}: {yours(0)} in {secret}."]
        others = yours(misplaced, self._misplaced, "other " * bool(exact))
        lines.append(f"{others} matched elsewhere in {secret}.")
        if unmatched:
            lines.append(f"{yours(unmatched)} left with no match.")
        if len(set(self.alphabet.split(move.guess))) < self.length:
            lines.append(
                f"Each {noun} of {secret} is matched once at most, so a repeat may earn nothing."
            )
        return [*lines, f"The clue does not say which {noun}s are which."]


def _named_counts(plain: str, text: str, length: int, lone_b: str | None) -> list[int]:
    unreadable = Malformed(
        f"cannot read the clue {quoted(text)}; "
        "give the exact count and then the misplaced one, as in 2,1 or 0,0"
    )
    shape, numbers, names = "", [], []
    for token in _COUNT_TOKEN.findall(plain):
        if token.isdecimal() or token in _SMALL_NUMBERS:
            shape += "9"
            numbers.append(int(_SMALL_NUMBERS.get(token, token)))
        elif token not in ("and", "peg", "pegs", "key", "keys"):
            keys = [token] if token in _KEYS else list(token)
            # Letters that run together come from one notation; other words are not clues.
            if len(keys) > 1 and not re.fullmatch("[bw]+|[rw]+|[bc]+|[ab]+|[fpb]+", token):
                raise unreadable
            shape += "k" * len(keys)
            names += keys
    if not re.fullmatch("k+|(9k)+|(k9)+", shape) or not {*names} <= {*_KEYS, "b"}:
        raise unreadable
    numbers = numbers or [1] * len(names)
    b = _meaning_of_b({*names}, lone_b)
    if b is None and any(
        number for number, name in zip(numbers, names, strict=True) if name == "b"
    ):
        raise Malformed(
            f"the clue {quoted(text)} is ambiguous: B may mean bulls or, as in 0A2B, cows; "
            "give both counts, as in 2,0"
        )
    kinds = [_KEYS.get(name, b) for name in names]
    if "9" in shape and len(set(kinds)) < len(kinds):
        raise Malformed(f"the clue {quoted(text)} gives one of its counts twice")
    # "Bagels" stands alone, unless it is said for each position.
    if ABSENT in kinds and ("9" in shape or len(kinds) not in (1, length)):
        raise unreadable
    return [
        sum(number for number, its in zip(numbers, kinds, strict=True) if its == kind)
        for kind in (EXACT, MISPLACED)
    ]


def _meaning_of_b(names: set[str], lone_b: str | None) -> str | None:
    if "a" in names:
        return MISPLACED
    if names & {"f", "p"}:
        return ABSENT
    return EXACT if any(_KEYS.get(name) == MISPLACED for name in names) else lone_b
