"""The one plain picture of a game that the terminal, the page and the notebook all draw.

`dataclasses.asdict` makes it ready for JSON. Building it does no search.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from unriddle.model import Board, Game, Mark, Move, Status, Style, Words
from unriddle.util.limits import MAX_LETTERS
from unriddle.util.text import graphemes, is_mark
from unriddle.views.palette import ink_for, peg_colors

# From least to most telling.
_MARKS: tuple[Mark, ...] = "absent", "misplaced", "exact"
_KEYS_IN_A_ROW = 10


@dataclass(frozen=True)
class Row:
    guess: str
    # As they are spelled, and as they are printed on tiles.
    symbols: list[str]
    labels: list[str]
    # As `solve` takes it: "GY--G" or "2,1".
    clue: str
    # None where the clue has none for each symbol.
    marks: list[Mark] | None
    exact: int
    misplaced: int
    # The clue in the game's own words.
    said: str
    # The whole row, for a screen reader.
    spoken: str
    # Where a board is edited and its clues are not tapped in: the clues to pick from.
    choices: list[str]
    # On several boards, its row on each that was open. This one then has only the guess.
    boards: "list[Row | None]" = field(default_factory=list)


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
class Writing:
    """What a front end needs to show typed letters on tiles before the game has read them."""

    # Whether marks share their letter's tile.
    clusters: bool
    # As in `Letters`.
    parts: dict[str, str]
    digraphs: list[str]
    turkish: bool
    right_to_left: bool


@dataclass(frozen=True)
class BoardState:
    """One of several boards."""

    status: Status
    secret: str | None
    # The best that any clue has said of each symbol.
    marks: dict[str, Mark]
    # What is left on it, where the player is being helped.
    note: str


@dataclass(frozen=True)
class View:
    game: str
    title: str
    # How clues are drawn, what their parts mean, and whether symbols are coloured pegs.
    style: Style
    legend: list[tuple[Mark | None, str]]
    pegs: bool
    length: int
    mode: str
    # What the players call a code and a symbol, such as "word" and "letter".
    code_noun: str
    symbol_noun: str
    # What joins the symbols of a code, if they have names.
    separator: str
    # In word games only.
    writing: Writing | None
    max_guesses: int | None
    guesses_left: int | None
    rows: list[Row]
    keyboard: list[list[Key]]
    status: Status
    # None until the game is over.
    secret: str | None
    share: str | None
    messages: list[str]
    # Empty where there is only one.
    boards: list[BoardState]


def view_of(
    board: Board,
    status: Status = "playing",
    messages: Sequence[str] = (),
    *,
    secret: str | None = None,
    share: str | None = None,
    edited: bool = False,
) -> View:
    game = board.game
    return View(
        game=game.name,
        title=game.wording.title,
        style=game.rule.style,
        legend=list(game.rule.legend),
        pegs=has_pegs(game),
        length=game.length,
        mode=game.mode,
        code_noun=game.wording.code,
        symbol_noun=game.wording.symbol,
        separator=game.alphabet.separator,
        writing=_writing(game),
        max_guesses=game.max_guesses,
        guesses_left=board.guesses_left,
        rows=[row_of(game, move, edited=edited) for move in board.moves],
        keyboard=_keyboard(board),
        status=status,
        secret=secret,
        share=share,
        messages=list(messages),
        boards=[],
    )


def row_of(game: Game, move: Move, *, edited: bool = False) -> Row:
    guess, clue = move
    symbols = list(game.alphabet.tiles(guess))
    labels = list(map(game.alphabet.shown, symbols))
    said, marks = game.rule.say(clue), game.rule.marks(clue)
    names = [_name(game, symbol) for symbol in symbols]
    if marks is None:
        spoken = f"{' '.join(names)}: {said}"
    else:
        spoken = ", ".join(f"{name} {mark}" for name, mark in zip(names, marks, strict=True))
    choices = [str(each) for each in game.rule.choices(guess)] if edited else []
    counts = clue.exact, clue.misplaced
    return Row(guess, symbols, labels, str(clue), marks, *counts, said, spoken, choices)


def has_pegs(game: Game) -> bool:
    """Marks on the symbols leave no room for colours of their own."""
    return game.wording.style == "pegs" and game.rule.marks(game.rule.win) is None


def _writing(game: Game) -> Writing | None:
    if not isinstance(game.alphabet, Words):
        return None
    letters, leftwards = game.alphabet.letters, game.alphabet.right_to_left
    clusters = letters.tiles != "characters"
    return Writing(clusters, letters.parts, letters.digraphs, letters.turkish, leftwards)


def _name(game: Game, symbol: str) -> str:
    names = game.alphabet.names
    return names[game.symbols.index(symbol)] if names else game.alphabet.shown(symbol)


def known_marks(board: Board) -> dict[str, Mark]:
    game = board.game
    marks: dict[str, Mark] = {}
    for guess, clue in board.moves:
        row = zip(game.alphabet.split(guess), game.rule.marks(clue) or (), strict=False)
        for symbol, mark in row:
            marks[symbol] = max(mark, marks.get(symbol, mark), key=_MARKS.index)
    # One absent letter says nothing of those that add a mark to it.
    for symbol in game.symbols if game.alphabet.words else ():
        if len(graphemes(symbol)) < len(symbol) and marks.get(symbol[0]) == "absent":
            del marks[symbol[0]]
    return marks


def _keyboard(board: Board) -> list[list[Key]]:
    game, marks = board.game, known_marks(board)
    pegs = peg_colors(game.alphabet) if has_pegs(game) else []
    colors = dict(zip(game.symbols, pegs, strict=False))

    def key(symbol: str) -> Key:
        color = colors.get(symbol)
        label, name = game.alphabet.shown(symbol), _name(game, symbol)
        # A dotted circle stands for the letter that a mark goes on.
        label = "◌" * (game.alphabet.words and is_mark(symbol[0])) + label
        return Key(symbol, label, name, marks.get(symbol), color, color and ink_for(color))

    return [[key(symbol) for symbol in row] for row in _layout(game)]


def _layout(game: Game) -> Sequence[Sequence[str]]:
    if isinstance(game.alphabet, Words):
        return game.alphabet.keys
    # Where each code is a symbol of its own, there may be far too many for keys.
    keys = list(game.symbols) if len(game.symbols) <= MAX_LETTERS else []
    if game.wording.style == "counts" or game.rule.marks(game.rule.win):
        # Digits come before signs.
        keys.sort(key=lambda symbol: not symbol.isdigit())
    return [keys[start : start + _KEYS_IN_A_ROW] for start in range(0, len(keys), _KEYS_IN_A_ROW)]
