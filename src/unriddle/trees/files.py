"""Trees as files: versioned JSON, one line a secret, Alex Selby's text, and Graphviz."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, NamedTuple

from unriddle.model import Clue, Game, Rule, Tree
from unriddle.util.decoding import decode
from unriddle.util.errors import BadFile, BadOption, TooLarge, check_choice, quoted, reads
from unriddle.util.files import FilePath, read_bytes
from unriddle.util.limits import MAX_TREE_BYTES, MAX_TREE_DEPTH
from unriddle.util.text import tidy

FORMATS = ("json", "lines", "selby", "dot")
KIND, VERSION = "unriddle-tree", 1

# A clue and its turn, such as BBYBG2.
_SELBY_CLUE = re.compile(r"(.*\D)([0-9]{1,9})")
# The rows that may stand above a tree, and those by which its format is told.
_TITLE_ROWS, _TELLING_ROWS = 4, 100
# No row of a tree within the limit of depth has so many words.
_MOST_WORDS = 4 * MAX_TREE_DEPTH


class Line(NamedTuple):
    """The guesses for one secret, as written, with their clues if the file states them."""

    place: str
    guesses: tuple[str, ...]
    clues: tuple[str, ...] = ()


class StoredTree(NamedTuple):
    lines: Iterator[Line]
    moves: Any = ()
    fingerprint: object = None
    notices: Sequence[str] = ()


@dataclass
class _Subtree:
    guess: str
    # None ends the game.
    after: dict[Clue, "_Subtree | None"] = field(default_factory=dict)


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    """JSON nests twice for each guess, and a deep tree would pass Python's usual limit."""
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(usual + 2 * MAX_TREE_DEPTH + 10)
    try:
        yield
    except RecursionError:
        raise _too_deep() from None
    finally:
        sys.setrecursionlimit(usual)


@_room_to_recurse()
def tree_text(tree: Tree, format: str, summary: Mapping[str, object]) -> str:
    check_choice("format", format, FORMATS)
    game = tree.board.game
    if tree.turns.max() > MAX_TREE_DEPTH:
        raise _too_deep()
    for code in game.symbols if format in ("lines", "selby") else ():
        spaced = format == "selby" and " " in code
        if _cells(game, tidy(code)) != (code,) or spaced or not code.isprintable():
            raise _cannot_hold(format, code)
    games = zip(tree.secrets, tree.lines(), strict=True)
    if format == "lines":
        # With no clues to tell equal secrets apart, a line must end with its own.
        return "".join(",".join(line + (s,) * (s != line[-1])) + "\n" for s, line in games)
    root = _Subtree(tree.first)
    for secret, line in games:
        node = root
        for guess in line[1:]:
            clue = game.clue_for(node.guess, secret)
            child = node.after[clue] = node.after.get(clue) or _Subtree(guess)
            node = child
        node.after[game.rule.win] = None
    if format == "selby":
        lines = list(_selby_lines(game.rule, root, 1))
        if not _is_selby(game, lines[0]):  # A clue with its turn may be spelled like a code.
            raise _cannot_hold(format, lines[0])
        return "".join(line + "\n" for line in lines)
    if format == "dot":
        body = "".join(_dot(root, "n"))
        return f"digraph strategy {{\n  rankdir=LR\n  node [shape=box]\n{body}}}\n"
    header = {
        "format": KIND,
        "version": VERSION,
        "game": game.name,
        "options": dict(game.options),
        "fingerprint": tree.board.fingerprint,
        "moves": [move.as_dict() for move in tree.board.moves],
    }
    return json.dumps({**summary, **header, "tree": _json_node(root)}, ensure_ascii=False) + "\n"


def _branches(node: _Subtree) -> list[tuple[Clue, _Subtree | None]]:
    return sorted(node.after.items(), key=lambda branch: str(branch[0]))


def _json_node(node: _Subtree) -> dict[str, object]:
    after = {str(clue): child and _json_node(child) for clue, child in _branches(node)}
    return {"guess": node.guess, "after": after}


def _selby_lines(rule: Rule, node: _Subtree, turn: int) -> Iterator[str]:
    start = node.guess.replace(" ", ",") + " "
    for clue, child in _branches(node):
        text = rule.compact(clue)
        legible = text.isprintable() and reads(rule.read, text, node.guess)
        if clue != rule.win and not (legible and rule.read(text, node.guess) == clue):
            raise _cannot_hold("selby", clue)
        start += f"{text}{turn} "
        for rest in _selby_lines(rule, child, turn + 1) if child else [""]:
            yield (start + rest).rstrip()
            start = " " * len(start)
        start = " " * (len(node.guess) + 1)


def _label(text: object) -> str:
    return json.dumps(str(text), ensure_ascii=False)


def _dot(node: _Subtree, name: str) -> Iterator[str]:
    border = ", peripheries=2" * (None in node.after.values())
    yield f"  {name} [label={_label(node.guess)}{border}]\n"
    for number, (clue, child) in enumerate(_branches(node)):
        if child:
            yield f"  {name} -> {name}_{number} [label={_label(clue)}]\n"
            yield from _dot(child, f"{name}_{number}")


def read_tree(path: FilePath, game: Game, encoding: str | None = None) -> StoredTree:
    """A tree in any format but Graphviz, told apart by content. Nothing is replayed yet."""
    text, _, notices = decode(read_bytes(path, MAX_TREE_BYTES, "tree"), "tree", encoding)
    if text.lstrip("\ufeff \t\r\n").startswith("{"):
        return _read_json(text.lstrip("\ufeff"))._replace(notices=notices)
    commented = not any(symbol.startswith("#") for symbol in game.symbols)
    rows = (
        (f"line {number}", row)
        for number, row in _numbered_rows(tidy(text))
        if row.strip(' \t,;"') and not (commented and row.startswith("#"))
    )
    top = list(islice(rows, _TELLING_ROWS))
    if top and top[0][1].startswith("digraph"):
        raise BadFile("a Graphviz file is only for drawing; use a json, lines or selby tree")
    # A title or header above the tree starts with no code.
    starts = (i for i, (_, row) in enumerate(top[: _TITLE_ROWS + 1]) if _starts_line(game, row))
    top = top[next(starts, len(top)) :]
    if top and _is_selby(game, top[0][1]):
        return StoredTree(_read_selby(chain(top, rows)), notices=notices)
    if not top or not _are_lines(game, [_cells(game, row) for _, row in top]):
        raise BadFile(f"{quoted(path, 200)} is not a json, lines or selby tree for this game")
    lines = (_bounded(Line(place, _cells(game, row))) for place, row in chain(top, rows))
    return StoredTree(lines, notices=notices)


def _numbered_rows(text: str) -> Iterator[tuple[int, str]]:
    """One at a time: a list of them would take many times the file's size."""
    return enumerate((row[0].strip() for row in re.finditer("(?m)^.*", text)), 1)


def _are_lines(game: Game, rows: list[tuple[str, ...]]) -> bool:
    """Whether half are lists of guesses. Other programs' trees also start with a code."""

    def is_guess(cell: str) -> bool:
        # A row of tiles, such as BBYBG, is spelled like a word.
        return reads(game.read_code, cell) and (
            game.read_code(cell) in game.guesses or not reads(game.read_clue, cell)
        )

    # Only the first guess can win alone.
    fitting = (
        all(map(is_guess, row[:10])) and (len(row) > 1 or row == rows[0][:1]) for row in rows
    )
    return 2 * sum(fitting) >= len(rows)


def _is_selby(game: Game, row: str) -> bool:
    words = row.split(maxsplit=2)
    clue = _SELBY_CLUE.fullmatch(words[1]) if len(words) > 1 else None
    return bool(clue) and reads(game.read_code, words[0]) and not reads(game.read_code, words[1])


def _starts_line(game: Game, row: str) -> bool:
    return _is_selby(game, row) or all(
        reads(game.read_code, cell) for cell in _cells(game, row)[:2]
    )


def _cells(game: Game, row: str) -> tuple[str, ...]:
    """Spreadsheets add quotes and empty cells, and may use semicolons or tabs."""
    separators = ",\t" + "".join(c for c in ';"' if c not in game.symbols)
    separators += " " * (not game.alphabet.named)
    cells = filter(None, (cell[0].strip() for cell in re.finditer(f"[^{separators}]+", row)))
    return tuple(islice(cells, _MOST_WORDS))


def _read_selby(rows: Iterable[tuple[str, str]]) -> Iterator[Line]:
    """The turn after a line's first clue says where it joins the line above."""
    guesses: list[str] = []
    clues: list[str] = []
    for place, row in rows:
        if len(words := row.split(maxsplit=_MOST_WORDS)) > _MOST_WORDS:
            raise _too_deep()
        if len(words) % 2 == 0:
            guesses, clues = [], []
        else:
            joins = int(_selby_clue(words[0], place)[1])
            if not 1 <= joins <= len(guesses):
                raise BadFile(f"{place} of the tree has a clue for a guess that is not above it")
            words.insert(0, guesses[joins - 1])
            del guesses[joins - 1 :], clues[joins - 1 :]
        for guess, word in zip(words[::2], words[1::2], strict=True):
            clue, turn = _selby_clue(word, place)
            guesses.append(guess)
            clues.append(clue)
            if int(turn) != len(guesses):
                raise BadFile(f"{place} of the tree has {quoted(word)} at turn {len(guesses)}")
        yield _bounded(Line(place, tuple(guesses), tuple(clues)))


def _selby_clue(word: str, place: str) -> tuple[str, str]:
    if not (match := _SELBY_CLUE.fullmatch(word)):
        raise BadFile(f"{place} of the tree has {quoted(word)} where a clue and its turn belong")
    return match[1], match[2]


def _read_json(text: str) -> StoredTree:
    try:
        with _room_to_recurse():
            data = json.loads(text, object_pairs_hook=_compact)
    except TooLarge:
        raise
    except ValueError as error:
        raise BadFile(f"the tree is damaged: {error}") from None
    if not isinstance(data, dict) or data.get("format") != KIND:
        raise BadFile(f'this JSON is not a tree: it lacks "format": "{KIND}"')
    if data.get("version") != VERSION:
        version = json.dumps(data.get("version"))[:20]
        raise BadFile(f"the tree has format version {version}, and this release reads {VERSION}")
    try:
        moves = [(move["guess"], move["clue"]) for move in data.get("moves", ())]
    except (TypeError, KeyError):
        raise BadFile("the tree is damaged: each of its moves needs a guess and a clue") from None
    return StoredTree(_json_lines(data.get("tree")), moves, data.get("fingerprint"))


def _compact(pairs: list[tuple[str, Any]]) -> object:
    """A node as (guess, clue, child, clue, child...), in a fraction of the room of two dicts."""
    match found := dict(pairs):
        case {"guess": str(guess), "after": dict(after)} if after and "format" not in found:
            return guess, *chain.from_iterable(after.items())
    return found


def _json_lines(root: object) -> Iterator[Line]:
    waiting: list[tuple[Any, Line]] = [(root, Line("", ()))]
    while waiting:
        node, line = waiting.pop()
        if node is None and line.guesses:
            yield line._replace(place=f"the branch {quoted(','.join(line.guesses), 200)}")
            continue
        if not isinstance(node, tuple):
            raise BadFile('the tree is damaged: each node needs a "guess" and clues under "after"')
        guesses = *line.guesses, node[0]
        for clue, child in zip(node[-2:0:-2], node[:0:-2], strict=True):
            waiting.append((child, _bounded(Line("", guesses, (*line.clues, clue)))))


def _bounded(line: Line) -> Line:
    if len(line.guesses) > MAX_TREE_DEPTH:
        raise _too_deep()
    return line


def _cannot_hold(format: str, text: object) -> BadOption:
    return BadOption(f"the format {format} cannot hold {quoted(text)}; use json")


def _too_deep() -> TooLarge:
    return TooLarge(f"the tree is over the limit of {MAX_TREE_DEPTH:,} guesses deep")
