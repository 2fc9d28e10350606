"""Reads a decision tree from a file, as a series of games to be replayed.

A decision tree holds a strategy's guess after every run of clues. The file may be ours or another
program's, in any format of `unriddle.trees.syntax`, which is recognised from the content. Each
becomes a stream of `Line`s: paths from the root to a win. Only the syntax is checked here, and
`unriddle.trees.verify` checks the play. A file may be very large, so the lines come one at a time.

The formats are "json" (nested nodes), "lines" (a row of guesses for each secret) and "selby" (rows
such as "bills BGGGG1 fills GGGGG2", from Alex Selby's Wordle solver).
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from unriddle.model import Game
from unriddle.trees.syntax import (
    JSON_FORMAT,
    JSON_VERSION,
    MAX_WORDS_IN_A_ROW,
    SELBY_CLUE,
    deep_recursion,
    split_row,
    starts_selby_tree,
    too_deep,
)
from unriddle.util.decoding import decode
from unriddle.util.errors import BadFile, TooLarge, accepts, quoted
from unriddle.util.files import FilePath, read_bytes
from unriddle.util.limits import MAX_TREE_BYTES, MAX_TREE_DEPTH
from unriddle.util.text import normalize_text

# So many rows of titles or headings may stand above a tree.
_MAX_TITLE_ROWS = 4
# The format is recognised from so many rows, and so many cells of each.
_SAMPLE_ROWS, _SAMPLE_CELLS = 100, 10


class Line(NamedTuple):
    """One game of a tree: its guesses as written, with their clues if the file states them."""

    # Where it is, for messages, such as "line 12".
    place: str
    guesses: tuple[str, ...]
    clues: tuple[str, ...] = ()


class StoredTree(NamedTuple):
    """What a tree's file holds. Iterating over `lines` may still raise BadFile."""

    lines: Iterator[Line]
    # Only from JSON: the (guess, clue) pairs that come before the tree, and the digest of its game.
    moves: Any = ()
    fingerprint: object = None
    # Remarks for the user, such as which encoding was assumed.
    notices: Sequence[str] = ()


class _Row(NamedTuple):
    """A row of a plain-text file, and where it is."""

    place: str
    text: str


def read_tree(path: FilePath, game: Game, encoding: str | None = None) -> StoredTree:
    """Return the tree in a file, or raise BadFile if it has none in a known format."""
    text, _, notices = decode(read_bytes(path, MAX_TREE_BYTES, "tree"), "tree", encoding)
    if text.lstrip("\ufeff \t\r\n").startswith("{"):
        return _read_json(text.lstrip("\ufeff"))._replace(notices=notices)
    later_rows = _rows_with_content(game, normalize_text(text))
    first_rows = list(islice(later_rows, _SAMPLE_ROWS))
    if first_rows and first_rows[0].text.startswith("digraph"):
        raise BadFile("a Graphviz file is only for drawing; use a json, lines or selby tree")
    first_rows = _without_titles(game, first_rows)
    rows = chain(first_rows, later_rows)
    if first_rows and starts_selby_tree(game, first_rows[0].text):
        return StoredTree(_read_selby(rows), notices=notices)
    if not first_rows or not _are_lists_of_guesses(game, first_rows):
        raise BadFile(f"{quoted(path, 200)} is not a json, lines or selby tree for this game")
    lines = (_check_depth(Line(row.place, split_row(game, row.text))) for row in rows)
    return StoredTree(lines, notices=notices)


def _rows_with_content(game: Game, text: str) -> Iterator[_Row]:
    """Yield the rows that are neither blank nor comments.

    A list of them all, as from `splitlines`, would take many times the file's size.
    """
    allows_comments = not any(symbol.startswith("#") for symbol in game.symbols)
    for number, match in enumerate(re.finditer("(?m)^.*", text), 1):
        row = match[0].strip()
        is_comment = allows_comments and row.startswith("#")
        if row.strip(' \t,;"') and not is_comment:
            yield _Row(f"line {number}", row)


def _without_titles(game: Game, rows: list[_Row]) -> list[_Row]:
    """Return the rows from the first that starts like a tree, or none if the top few do not."""
    for index, row in enumerate(rows[: _MAX_TITLE_ROWS + 1]):
        if starts_selby_tree(game, row.text):
            return rows[index:]
        if all(accepts(game.read_code, cell) for cell in split_row(game, row.text)[:2]):
            return rows[index:]
    return []


def _are_lists_of_guesses(game: Game, rows: list[_Row]) -> bool:
    """Return whether at least half of the rows are in the format "lines".

    The first cell is not enough to tell, since other programs' formats also start with a guess.
    """
    cells_by_row = [split_row(game, row.text) for row in rows]
    opener_alone = cells_by_row[0][:1]

    def is_guess(cell: str) -> bool:
        if not accepts(game.read_code, cell):
            return False
        # A clue such as BBYBG is spelled like a word, so a cell that could be one must be listed.
        return game.read_code(cell) in game.guesses or not accepts(game.read_clue, cell)

    def is_game(cells: tuple[str, ...]) -> bool:
        # Only the tree's first guess can win alone.
        plausible_length = len(cells) > 1 or cells == opener_alone
        return all(map(is_guess, cells[:_SAMPLE_CELLS])) and plausible_length

    return 2 * sum(map(is_game, cells_by_row)) >= len(rows)


def _read_selby(rows: Iterable[_Row]) -> Iterator[Line]:
    """Yield the game of each row in Selby's format, with its omitted start filled in.

    A whole row has pairs of a guess and a clue. One with an odd number of words starts with a clue,
    whose turn says where it branches from the row above. Indentation is ignored.
    """
    guesses: list[str] = []
    clues: list[str] = []
    for place, text in rows:
        words = text.split(maxsplit=MAX_WORDS_IN_A_ROW)
        if len(words) > MAX_WORDS_IN_A_ROW:
            raise too_deep()
        if len(words) % 2 == 0:
            guesses, clues = [], []
        else:
            _, branch_turn = _clue_and_turn(words[0], place)
            if not 1 <= branch_turn <= len(guesses):
                raise BadFile(f"{place} of the tree has a clue for a guess that is not above it")
            words.insert(0, guesses[branch_turn - 1])
            del guesses[branch_turn - 1 :], clues[branch_turn - 1 :]
        for guess, word in zip(words[::2], words[1::2], strict=True):
            clue, turn = _clue_and_turn(word, place)
            guesses.append(guess)
            clues.append(clue)
            if turn != len(guesses):
                raise BadFile(f"{place} of the tree has {quoted(word)} at turn {len(guesses)}")
        yield _check_depth(Line(place, tuple(guesses), tuple(clues)))


def _clue_and_turn(word: str, place: str) -> tuple[str, int]:
    """Split a word of Selby's format, so that "BBYBG2" gives "BBYBG" and 2."""
    match = SELBY_CLUE.fullmatch(word)
    if not match:
        raise BadFile(f"{place} of the tree has {quoted(word)} where a clue and its turn belong")
    return match[1], int(match[2])


def _read_json(text: str) -> StoredTree:
    """Return the tree in a JSON text, once its format and version are checked."""
    try:
        with deep_recursion():
            data = json.loads(text, object_pairs_hook=_pack_node)
    except TooLarge:
        raise  # It is a ValueError too, but already says what is wrong.
    except ValueError as error:
        raise BadFile(f"the tree is damaged: {error}") from None
    if not isinstance(data, dict) or data.get("format") != JSON_FORMAT:
        raise BadFile(f'this JSON is not a tree: it lacks "format": "{JSON_FORMAT}"')
    if data.get("version") != JSON_VERSION:
        version = json.dumps(data.get("version"))[:20]
        raise BadFile(
            f"the tree has format version {version}, and this release reads {JSON_VERSION}"
        )
    try:
        moves = [(move["guess"], move["clue"]) for move in data.get("moves", ())]
    except (TypeError, KeyError):
        raise BadFile("the tree is damaged: each of its moves needs a guess and a clue") from None
    return StoredTree(_json_lines(data.get("tree")), moves, data.get("fingerprint"))


def _pack_node(pairs: list[tuple[str, Any]]) -> object:
    """Return a JSON object as a dict or, if it is a node, as (guess, clue, child, clue, child...).

    That tuple takes a fraction of the memory of a node's two dicts.
    """
    members = dict(pairs)
    match members:
        case {"guess": str(guess), "after": dict(after)} if after and "format" not in members:
            return guess, *chain.from_iterable(after.items())
    return members


def _json_lines(root: object) -> Iterator[Line]:
    """Yield each game under a packed node, depth first and in the order of the file."""
    stack: list[tuple[Any, Line]] = [(root, Line("", ()))]
    while stack:
        node, line = stack.pop()
        if node is None and line.guesses:
            yield line._replace(place=f"the branch {quoted(','.join(line.guesses), 200)}")
            continue
        if not isinstance(node, tuple):
            raise BadFile('the tree is damaged: each node needs a "guess" and clues under "after"')
        guess, clues, children = node[0], node[1::2], node[2::2]
        guesses = *line.guesses, guess
        for clue, child in zip(reversed(clues), reversed(children), strict=True):
            stack.append((child, _check_depth(Line("", guesses, (*line.clues, clue)))))


def _check_depth(line: Line) -> Line:
    """Return the line, or raise TooLarge if it has too many guesses."""
    if len(line.guesses) > MAX_TREE_DEPTH:
        raise too_deep()
    return line
