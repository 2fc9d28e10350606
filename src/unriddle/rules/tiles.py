"""Tiles: each symbol of the guess is exact, misplaced or absent."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from unriddle.kernels.scoring import NativeRule
from unriddle.model import Alphabet, Clue, Demand, Mark, Move, Wording
from unriddle.model.clue import ABSENT, EXACT, MARKS, MISPLACED
from unriddle.rules.typed import DASHES, from_sutom, meanings, plain_text
from unriddle.util.errors import Malformed, quoted
from unriddle.util.text import counted, listed

Symbol = TypeVar("Symbol")

_TILES = meanings(
    {
        EXACT: "g 2 🟩 🟧 green orange exact correct",
        MISPLACED: "y p 1 🟨 🟦 🟪 yellow blue purple misplaced present",
        ABSENT: "- . _ b x w 0 ⬛ ⬜ ◼ ◻ grey gray black white absent",
    }
)
_TILE = re.compile(
    "|".join(word for word in _TILES if len(word) > 1) + r"|[^\s,\[\]()'\"]", re.IGNORECASE
)
_NAMES: dict[str, Mark] = {ABSENT: "absent", MISPLACED: "misplaced", EXACT: "exact"}
_SHARED = str.maketrans({EXACT: "🟩", MISPLACED: "🟨", ABSENT: "⬛"})


@lru_cache(maxsize=4096)
def tile_clue(tiles: str) -> Clue:
    return Clue(tiles.count(EXACT), tiles.count(MISPLACED), tiles)


def tiles_for(guess: Sequence[Hashable], secret: Sequence[Hashable]) -> str:
    """Exact matches come first; then each unmatched copy in the secret serves one tile."""
    unmatched = [s for g, s in zip(guess, secret, strict=True) if g != s]
    marks = ""
    for g, s in zip(guess, secret, strict=True):
        if g == s:
            marks += EXACT
        elif g in unmatched:
            unmatched.remove(g)
            marks += MISPLACED
        else:
            marks += ABSENT
    return marks


class Tiles(NativeRule):
    signature, kind, style = "True", 1, "tiles"
    modes = "normal", "hard", "strict"
    help = "G exact, Y misplaced, - absent"
    legend = ("exact", "right place"), ("misplaced", "wrong place"), ("absent", "not there")

    def __init__(self, alphabet: Alphabet, length: int, wording: Wording) -> None:
        super().__init__(alphabet, length, wording)
        self.win, self.example = tile_clue(EXACT * length), "GY".ljust(length, ABSENT)[:length]

    def described(self) -> str:
        symbol = self.wording.symbol
        return (
            f"It has one mark for each {symbol} of your guess, in order: {EXACT} if the secret has "
            f"it in that place, {MISPLACED} if in another place, and {ABSENT} if not at all. Each "
            f"{symbol} of the secret earns at most one mark: {EXACT} first, then {MISPLACED} from "
            "the left."
        )

    def score(self, guess: str, secret: str) -> Clue:
        return tile_clue(tiles_for(self.alphabet.split(guess), self.alphabet.split(secret)))

    def read(self, text: str, guess: str | None = None) -> Clue:
        plain = plain_text(text if text.isascii() and ":" not in text else from_sutom(text))
        tiles = _typed_tiles(plain, text)
        # Phones and word processors also turn two hyphens into one long dash.
        for long_dashes in ("—", "—–"):
            doubled = re.sub(f"[{long_dashes}]", "--", plain)
            if len(tiles) < self.length == len(longer := _typed_tiles(doubled, text)):
                tiles = longer
        if len(tiles) != self.length:
            has = counted(len(tiles), "tile")
            raise Malformed(f"the clue {quoted(text)} has {has}, but this game needs {self.length}")
        return tile_clue(tiles)

    def number(self, clue: Clue) -> int:
        return sum(MARKS.index(mark) * 3**place for place, mark in enumerate(str(clue)))

    def numbered(self, number: int) -> Clue:
        return tile_clue("".join(MARKS[number // 3**place % 3] for place in range(self.length)))

    def share(self, clue: Clue) -> str:
        return str(clue).translate(_SHARED)

    def compact(self, clue: Clue) -> str:
        return str(clue).replace(ABSENT, "B")

    def marks(self, clue: Clue) -> list[Mark]:
        return [_NAMES[tile] for tile in str(clue)]

    def slips(self, typed: Clue, true: Clue) -> int:
        wrong = [at for at, mark in enumerate(str(typed)) if mark != str(true)[at]]
        neighbours = len(wrong) == 2 and wrong[1] == wrong[0] + 1
        return 1 if neighbours and sorted(str(typed)) == sorted(str(true)) else len(wrong)

    def near(self, clue: Clue) -> Iterable[Clue]:
        tiles, places = str(clue), range(self.length)
        changed = [tiles[:at] + mark + tiles[at + 1 :] for at in places for mark in MARKS]
        swapped = [tiles[:at] + tiles[at : at + 2][::-1] + tiles[at + 2 :] for at in places]
        return map(tile_clue, changed + swapped)

    def demands(self, move: Move) -> list[Demand]:
        row, demands = self._row(move), []
        for at, (symbol, mark) in enumerate(row):
            stay = Demand(
                symbol, 1, slice(at, at + 1), f"{symbol!r} must stay in position {at + 1}"
            )
            demands += [stay] * (mark == EXACT)
        for symbol, copies in matched_copies(row).items():
            text = f"the guess must use {symbol!r}" + f" {copies} times" * (copies > 1)
            demands.append(Demand(symbol, copies, slice(None), text))
        return demands

    def broken_facts(self, guess: str, move: Move) -> list[str]:
        symbols, row = self.alphabet.split(guess), self._row(move)
        used, least, facts = Counter(symbols), matched_copies(row), []
        for place, (symbol, mark) in enumerate(row):
            name, copies = self.alphabet.shown(symbol), least[symbol]
            if mark == EXACT:
                facts += [f"position {place + 1} is {name}"] * (symbols[place] != symbol)
            elif used[symbol] < copies:
                facts.append(f"{name} is needed" + f" {copies} times" * (copies > 1))
            elif mark == ABSENT and used[symbol] > copies:
                most = "once" if copies == 1 else f"{copies} times"
                facts.append(f"{name} occurs only {most}" if copies else f"{name} is absent")
            elif symbols[place] == symbol:
                facts.append(f"position {place + 1} is not {name}")
        return facts or super().broken_facts(guess, move)

    def known(self, moves: Sequence[Move]) -> str | None:
        rows = list(map(self._row, moves))
        if (example := _example(rows, self.length)) is None:
            return None
        exact = {at: s for row in rows for at, (s, mark) in enumerate(row) if mark == EXACT}
        shown = self.alphabet.shown
        pattern = "".join(shown(exact.get(at, "?")) for at in range(self.length))
        loose = sorted(shown(s) for at, s in enumerate(example) if s and at not in exact)
        absent = sorted({shown(s) for row in rows for s, _ in row if s not in example})
        text = pattern + (f" with {listed(loose)}" if loose else "")
        return text + (f", and no {listed(absent, 'or')}" if absent and "" in example else "")

    def explain(self, move: Move) -> list[str]:
        row = self._row(move)
        return [
            f"{self.alphabet.shown(symbol)} in position {place + 1} is {self._why(row, place)}"
            for place, (symbol, _) in enumerate(row)
        ]

    def _why(self, row: list[tuple[str, str]], place: int) -> str:
        own, tile = row[place]
        secret, symbol = f"the {self.wording.code}", self.alphabet.shown(own)
        matched = [at for at, (same, mark) in enumerate(row) if same == own and mark != ABSENT]
        if tile == EXACT:
            return f"exact: {secret} has {symbol} here."
        if tile == MISPLACED:
            matched = [at for at in matched if at < place or row[at][1] == EXACT]
        times = "one" if len(matched) == 1 else len(matched)
        by = matched and f"position{'s' * (len(matched) > 1)} {listed(at + 1 for at in matched)}"
        if tile == MISPLACED:
            which = f"another {symbol} besides the {times} matched by {by}" if by else symbol
            return f"misplaced: {secret} has {which}, but not here."
        if not matched:
            return f"absent: {secret} has no {symbol}."
        return (
            f"absent: {secret} has only {times} {symbol}, already matched by {by}. "
            "Exact tiles are matched first, then the rest from the left."
        )

    def _row(self, move: Move) -> list[tuple[str, str]]:
        return list(zip(self.alphabet.split(move.guess), str(move.clue), strict=True))


def matched_copies(row: Iterable[tuple[Symbol, str]]) -> Counter[Symbol]:
    """How many of each symbol a row of symbols and their tiles shows the secret to have."""
    return Counter(symbol for symbol, mark in row if mark != ABSENT)


def _example(rows: list[list[tuple[str, str]]], length: int) -> list[str] | None:
    """A secret that gives these tiles, if any does. "" stands for a symbol that was never tried."""
    code, needed = [""] * length, Counter[str]()
    for row in rows:
        needed |= matched_copies(row)
        code = [s if mark == EXACT else old for old, (s, mark) in zip(code, row, strict=True)]
    free = [at for at in range(length) if not code[at]]

    def place(symbol: str, seen: set[int]) -> bool:
        """In a free place where it was not tried, moving another symbol on if need be."""
        for at in free:
            if at not in seen and all(row[at][0] != symbol for row in rows):
                seen.add(at)
                if not code[at] or place(code[at], seen):
                    code[at] = symbol
                    return True
        return False

    for symbol in (needed - Counter(code)).elements():
        place(symbol, set())
    guesses = (zip(*row, strict=True) for row in rows)
    return code if all(tiles_for(guess, code) == "".join(m) for guess, m in guesses) else None


def _typed_tiles(plain: str, text: str) -> str:
    typed = _TILE.findall(plain.translate(DASHES))
    for tile in typed:
        if tile.lower() not in _TILES:
            raise Malformed(
                f"{quoted(tile)} in the clue {quoted(text)} is not a tile; "
                "use G for exact, Y for misplaced and - for absent"
            )
    if "G" in typed and "g" in typed:
        raise Malformed(
            f"the clue {quoted(text)} is ambiguous: beside G, g may mean green or grey; "
            "use G for green and - for grey"
        )
    return "".join(_TILES[tile.lower()] for tile in typed)
