"""Wordle's clue rule: each symbol of the guess gets a coloured tile.

A tile is *exact* (`G`, green) if the secret has the symbol in that position, *misplaced* (`Y`,
yellow) if it has a spare copy elsewhere, and otherwise *absent* (`-`). SPEED against the secret
ABIDE earns `--Y-Y`: the secret has only one E, so the second E is absent.

A *move* is a guess with its clue. `unriddle.model.Rule` says what each method is for.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from unriddle.kernels.scoring import NativeRule
from unriddle.model import Alphabet, Clue, Mark, Mode, Move, Requirement, Wording
from unriddle.model.clue import ABSENT, EXACT, MARKS, MISPLACED
from unriddle.rules.clue_text import (
    DASHES_TO_HYPHENS,
    clean_clue_text,
    index_by_spelling,
    translate_sutom,
)
from unriddle.util.errors import Malformed, quoted
from unriddle.util.text import join_words, pluralize

Symbol = TypeVar("Symbol")
# A move as (symbol, tile) pairs, one for each position.
_Row = list[tuple[str, str]]

# The tile that each way of typing one means.
_TILE_MEANINGS = index_by_spelling(
    {
        EXACT: "g 2 🟩 🟧 green orange exact correct",
        MISPLACED: "y p 1 🟨 🟦 🟪 yellow blue purple misplaced present",
        ABSENT: "- . _ b x w 0 ⬛ ⬜ ◼ ◻ grey gray black white absent",
    }
)
# One typed tile: a word from the table above, or any character that is not a separator.
_TYPED_TILE = re.compile(
    "|".join(word for word in _TILE_MEANINGS if len(word) > 1) + r"|[^\s,\[\]()'\"]", re.IGNORECASE
)
_MARK_NAMES: dict[str, Mark] = {ABSENT: "absent", MISPLACED: "misplaced", EXACT: "exact"}
_TO_SQUARES = str.maketrans({EXACT: "🟩", MISPLACED: "🟨", ABSENT: "⬛"})
# In an example of a secret, this stands for any symbol that no guess has used.
_UNTRIED = ""


@lru_cache(maxsize=4096)
def tile_clue(tiles: str) -> Clue:
    """Return the `Clue` for a string of tiles, such as "GY--G"."""
    return Clue(tiles.count(EXACT), tiles.count(MISPLACED), tiles)


def tiles_for(guess: Sequence[Hashable], secret: Sequence[Hashable]) -> str:
    """Return the tiles that a guess earns from a secret. Both are sequences of symbols.

    Exact matches come first. Each remaining symbol of the secret then serves at most one misplaced
    tile, going from the left.
    """
    spare = [hidden for guessed, hidden in zip(guess, secret, strict=True) if guessed != hidden]
    tiles = ""
    for guessed, hidden in zip(guess, secret, strict=True):
        if guessed == hidden:
            tiles += EXACT
        elif guessed in spare:
            spare.remove(guessed)
            tiles += MISPLACED
        else:
            tiles += ABSENT
    return tiles


def matched_copies(row: Iterable[tuple[Symbol, str]]) -> Counter[Symbol]:
    """Return how many copies of each symbol some (symbol, tile) pairs show the secret to have."""
    return Counter(symbol for symbol, tile in row if tile != ABSENT)


class Tiles(NativeRule):
    """The rule whose clue is a tile for each symbol.

    A clue's numeric form is in base 3, with the first tile as the lowest digit. Absent is 0,
    misplaced is 1 and exact is 2.
    """

    # This names the rule in the digest by which saved files identify their game. Changing the odd
    # spelling would make those files unusable.
    signature = "True"
    kind = 1  # The number of the C++ version of this rule, which `NativeRule` calls.
    style = "tiles"
    modes: tuple[Mode, ...] = "normal", "hard", "strict"
    help = "G for green, the right place; Y for yellow, the wrong place; - for grey, not there"
    legend = ("exact", "right place"), ("misplaced", "wrong place"), ("absent", "not there")

    def __init__(self, alphabet: Alphabet, length: int, wording: Wording) -> None:
        super().__init__(alphabet, length, wording)
        self.win = tile_clue(EXACT * length)
        self.example = "GY".ljust(length, ABSENT)[:length]

    def describe(self) -> str:
        """Return what a clue means, for a player who has never seen one."""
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
        """Return the clue for text such as "GY--G", "21002" or a row of coloured squares."""
        # Squares may arrive as chat shortcodes, such as :green_square:, or in the colours of the
        # French game Sutom.
        may_have_squares = not text.isascii() or ":" in text
        plain = clean_clue_text(translate_sutom(text) if may_have_squares else text)
        tiles = _read_tiles(plain, text)
        # Phones and word processors turn two hyphens into one long dash. If the clue is too short,
        # try undoing that: first for em dashes, and then for en dashes too.
        for long_dashes in ("—", "—–"):
            if len(tiles) < self.length:
                expanded = _read_tiles(re.sub(f"[{long_dashes}]", "--", plain), text)
                if len(expanded) == self.length:
                    tiles = expanded
        if len(tiles) != self.length:
            has = pluralize(len(tiles), "tile")
            raise Malformed(f"the clue {quoted(text)} has {has}, but this game needs {self.length}")
        return tile_clue(tiles)

    def encode_clue(self, clue: Clue) -> int:
        return sum(MARKS.index(tile) * 3**place for place, tile in enumerate(str(clue)))

    def decode_clue(self, number: int) -> Clue:
        return tile_clue("".join(MARKS[number // 3**place % 3] for place in range(self.length)))

    def format_for_sharing(self, clue: Clue) -> str:
        """Return a clue as coloured squares."""
        return str(clue).translate(_TO_SQUARES)

    def format_compact(self, clue: Clue) -> str:
        """Return a clue with B, for black, as its absent tile."""
        return str(clue).replace(ABSENT, "B")

    def marks(self, clue: Clue) -> list[Mark]:
        return [_MARK_NAMES[tile] for tile in str(clue)]

    def count_slips(self, typed: Clue, true: Clue) -> int:
        """Return the number of wrong tiles, or 1 if the only fault is two swapped neighbours."""
        typed_tiles, true_tiles = str(typed), str(true)
        wrong = [place for place, tile in enumerate(typed_tiles) if tile != true_tiles[place]]
        two_neighbours = len(wrong) == 2 and wrong[1] == wrong[0] + 1
        if two_neighbours and sorted(typed_tiles) == sorted(true_tiles):
            return 1
        return len(wrong)

    def nearby_clues(self, clue: Clue) -> Iterable[Clue]:
        """Return the clues with one tile changed, or two neighbours swapped. Some are repeats."""
        tiles, places = str(clue), range(self.length)
        changed = [tiles[:i] + tile + tiles[i + 1 :] for i in places for tile in MARKS]
        swapped = [tiles[:i] + tiles[i : i + 2][::-1] + tiles[i + 2 :] for i in places]
        return map(tile_clue, changed + swapped)

    def hard_mode_requirements(self, move: Move) -> list[Requirement]:
        """Return hard mode's requirements: keep exact symbols in place, and reuse all matches."""
        row = self._row(move)
        requirements = []
        for place, (symbol, tile) in enumerate(row):
            if tile == EXACT:
                text = f"{self.alphabet.display(symbol)} must stay in position {place + 1}"
                requirements.append(Requirement(symbol, 1, slice(place, place + 1), text))
        for symbol, copies in matched_copies(row).items():
            text = f"the guess must use {self.alphabet.display(symbol)}"
            if copies > 1:
                text += f" {copies} times"
            requirements.append(Requirement(symbol, copies, slice(None), text))
        return requirements

    def broken_facts(self, guess: str, move: Move) -> list[str]:
        """Return the facts shown by an earlier move that `guess` ignores, such as "E is absent"."""
        symbols = self.alphabet.split(guess)
        used = Counter(symbols)
        row = self._row(move)
        matched = matched_copies(row)
        facts = []
        for place, (symbol, tile) in enumerate(row):
            name, copies = self.alphabet.display(symbol), matched[symbol]
            if tile == EXACT:
                if symbols[place] != symbol:
                    facts.append(f"position {place + 1} is {name}")
            elif used[symbol] < copies:
                times = f" {copies} times" if copies > 1 else ""
                facts.append(f"{name} is needed{times}")
            elif tile == ABSENT and used[symbol] > copies:
                most = "once" if copies == 1 else f"{copies} times"
                facts.append(f"{name} occurs only {most}" if copies else f"{name} is absent")
            elif symbols[place] == symbol:
                facts.append(f"position {place + 1} is not {name}")
        return facts or super().broken_facts(guess, move)

    def describe_unlisted_secret(self, moves: Sequence[Move]) -> str | None:
        """Return a summary such as "????E with A, and no C, N or R", or None if nothing fits."""
        rows = [self._row(move) for move in moves]
        example = _example_secret(rows, self.length)
        if example is None:
            return None
        shown = self.alphabet.display
        exact = _exact_symbols(rows)
        text = "".join(shown(exact.get(place, "?")) for place in range(self.length))
        misplaced = sorted(
            shown(symbol)
            for place, symbol in enumerate(example)
            if symbol != _UNTRIED and place not in exact
        )
        if misplaced:
            text += f" with {join_words(misplaced)}"
        absent = sorted(
            {shown(symbol) for row in rows for symbol, _ in row if symbol not in example}
        )
        # Absent symbols are worth naming only while some symbol of the secret is unknown.
        if absent and _UNTRIED in example:
            text += f", and no {join_words(absent, 'or')}"
        return text

    def explain(self, move: Move) -> list[str]:
        """Return a line for each symbol of the guess, which says why it got its tile."""
        row = self._row(move)
        return [
            f"{self.alphabet.display(symbol)} in position {place + 1} is {self._why(row, place)}"
            for place, (symbol, _) in enumerate(row)
        ]

    def _why(self, row: _Row, place: int) -> str:
        """Return the name of one tile, and then the reason for it, to end a sentence with."""
        symbol, tile = row[place]
        secret, name = f"the {self.wording.code}", self.alphabet.display(symbol)
        if tile == EXACT:
            return f"exact: {secret} has {name} here."
        # The positions at which the guess has matched this symbol.
        matched = [i for i, (other, mark) in enumerate(row) if other == symbol and mark != ABSENT]
        if tile == MISPLACED:
            served_first = [i for i in matched if i < place or row[i][1] == EXACT]
            if not served_first:
                return f"misplaced: {secret} has {name}, but not here."
            count, positions = _count_and_positions(served_first)
            return (
                f"misplaced: {secret} has another {name} besides the {count} matched by "
                f"{positions}, but not here."
            )
        if not matched:
            return f"absent: {secret} has no {name}."
        count, positions = _count_and_positions(matched)
        return (
            f"absent: {secret} has only {count} {name}, already matched by {positions}. "
            "Exact tiles are matched first, then the rest from the left."
        )

    def _row(self, move: Move) -> _Row:
        return list(zip(self.alphabet.split(move.guess), str(move.clue), strict=True))


def _count_and_positions(places: list[int]) -> tuple[str, str]:
    """Return indices in words: ("one", "position 3") or ("2", "positions 1 and 3")."""
    numbers = join_words(place + 1 for place in places)
    if len(places) == 1:
        return "one", f"position {numbers}"
    return str(len(places)), f"positions {numbers}"


def _exact_symbols(rows: list[_Row]) -> dict[int, str]:
    """Return the symbol at each position where some row has an exact tile."""
    return {
        place: symbol for row in rows for place, (symbol, tile) in enumerate(row) if tile == EXACT
    }


def _example_secret(rows: list[_Row], length: int) -> list[str] | None:
    """Return the symbols of some string that gives all these tiles, or None if there is none.

    The exact symbols go in first. Each further copy that the tiles call for needs a free position
    in which that symbol was never guessed. That is a bipartite matching, found by augmenting paths.
    """
    exact = _exact_symbols(rows)
    secret = [exact.get(place, _UNTRIED) for place in range(length)]
    free_places = [place for place in range(length) if place not in exact]
    needed = Counter[str]()
    for row in rows:
        needed |= matched_copies(row)  # The most copies that any one row shows.

    def assign(symbol: str, visited: set[int]) -> bool:
        """Give the symbol a position, moving others on if need be. Return whether that worked."""
        for place in free_places:
            if place not in visited and all(row[place][0] != symbol for row in rows):
                visited.add(place)
                if secret[place] == _UNTRIED or assign(secret[place], visited):
                    secret[place] = symbol
                    return True
        return False

    for symbol in (needed - Counter(secret)).elements():
        assign(symbol, set())
    # Contradictory rows, or a symbol left without a position, show up as wrong tiles here.
    for row in rows:
        guess, tiles = zip(*row, strict=True)
        if tiles_for(guess, secret) != "".join(tiles):
            return None
    return secret


def _read_tiles(plain: str, text: str) -> str:
    """Return the tiles in a cleaned-up clue, however many. `text` is as typed, for messages."""
    typed = _TYPED_TILE.findall(plain.translate(DASHES_TO_HYPHENS))
    for tile in typed:
        if tile.lower() not in _TILE_MEANINGS:
            raise Malformed(
                f"{quoted(tile)} in the clue {quoted(text)} is not a tile; "
                "use G for green, Y for yellow and - for grey"
            )
    if "G" in typed and "g" in typed:
        raise Malformed(
            f"the clue {quoted(text)} is ambiguous: beside G, g may mean green or grey; "
            "use G for green and - for grey"
        )
    return "".join(_TILE_MEANINGS[tile.lower()] for tile in typed)
