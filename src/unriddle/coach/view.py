"""The one plain picture of a game that the terminal, the page and the notebook all draw.

`dataclasses.asdict` makes it ready for JSON. Building it does no search.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Literal

from unriddle.coach.palette import ink_for, peg_colors
from unriddle.coach.phrases import shown
from unriddle.core.clue import ABSENT, EXACT, MISPLACED, Move
from unriddle.core.game import Game
from unriddle.core.position import Position

Mark = Literal["absent", "misplaced", "exact"]
Status = Literal["playing", "won", "lost", "gave-up"]

# From least to most telling.
MARK_NAMES: dict[str, Mark] = {ABSENT: "absent", MISPLACED: "misplaced", EXACT: "exact"}

_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS_IN_A_ROW = 10


@dataclass(frozen=True)
class Row:
    guess: str
    symbols: list[str]
    # As `solve` takes it: "GY--G" or "2,1".
    clue: str
    # None where clues are counts.
    marks: list[Mark] | None
    exact: int
    misplaced: int
    # The clue in the game's own words.
    said: str
    # The whole row, for a screen reader.
    spoken: str


@dataclass(frozen=True)
class Key:
    symbol: str
    # What to print on it, and what to call it.
    label: str
    name: str
    # The most telling tile that the symbol has had.
    mark: Mark | None
    # For pegs only.
    color: str | None
    ink: str | None


@dataclass(frozen=True)
class View:
    game: str
    title: str
    style: Literal["tiles", "pegs", "bulls", "bagels"]
    length: int
    mode: str
    # What the players call a code and a symbol, such as "word" and "letter".
    code_noun: str
    symbol_noun: str
    # What joins the symbols of a code: "" or " ".
    separator: str
    max_guesses: int | None
    guesses_left: int | None
    rows: list[Row]
    keyboard: list[list[Key]]
    status: Status
    # None until the game is over.
    secret: str | None
    share: str | None
    messages: list[str]


def view_of(
    position: Position,
    status: Status = "playing",
    messages: Sequence[str] = (),
    *,
    secret: str | None = None,
    share: str | None = None,
) -> View:
    game = position.game
    return View(
        game=game.name,
        title=game.wording.title,
        style=game.wording.style,
        length=game.length,
        mode=game.mode,
        code_noun=game.wording.code,
        symbol_noun=game.wording.symbol,
        separator=game.alphabet.join(("", "")),
        max_guesses=game.max_guesses,
        guesses_left=position.guesses_left,
        rows=[row_of(game, move) for move in position.moves],
        keyboard=_keyboard(position),
        status=status,
        secret=secret,
        share=share,
        messages=list(messages),
    )


def row_of(game: Game, move: Move) -> Row:
    guess, clue = move
    symbols = list(game.alphabet.split(guess))
    said = game.wording.say_clue(clue)
    names = [_name(game, symbol) for symbol in symbols]
    marks = None if clue.tiles is None else [MARK_NAMES[tile] for tile in clue.tiles]
    if marks is None:
        spoken = f"{' '.join(names)}: {said}"
    else:
        spoken = ", ".join(f"{name} {mark}" for name, mark in zip(names, marks, strict=True))
    return Row(guess, symbols, str(clue), marks, clue.exact, clue.misplaced, said, spoken)


def _name(game: Game, symbol: str) -> str:
    names = game.alphabet.names
    return names[game.symbols.index(symbol)] if names else shown(game, symbol)


def _keyboard(position: Position) -> list[list[Key]]:
    game = position.game
    marks: dict[str, Mark] = {}
    for tile, mark in MARK_NAMES.items():
        for guess, clue in position.moves:
            row = zip(game.alphabet.split(guess), clue.tiles or "", strict=False)
            marks |= {symbol: mark for symbol, given in row if given == tile}
    pegs = peg_colors(game.alphabet) if game.wording.style == "pegs" else []
    colors = dict(zip(game.symbols, pegs, strict=False))

    def key(symbol: str) -> Key:
        color = colors.get(symbol)
        label, name = shown(game, symbol), _name(game, symbol)
        return Key(symbol, label, name, marks.get(symbol), color, color and ink_for(color))

    return [[key(symbol) for symbol in row] for row in _layout(game)]


def _layout(game: Game) -> list[Sequence[str]]:
    latin = set(ascii_lowercase)
    rows: list[Sequence[str]] = []
    rest = list(game.symbols)
    if game.alphabet.words and latin.intersection(rest):
        rows += _QWERTY
        rest = [symbol for symbol in rest if symbol not in latin]
    elif game.tiles:
        # Digits come before signs.
        rest.sort(key=lambda symbol: not symbol.isdigit())
    starts = range(0, len(rest), _KEYS_IN_A_ROW)
    return rows + [rest[start : start + _KEYS_IN_A_ROW] for start in starts]
