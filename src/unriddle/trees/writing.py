"""Writes a decision tree, which holds a strategy's guess after every run of clues, as text.

The formats are "json" (nested nodes, with the game's details), "lines" (a row of guesses for each
secret), "selby" (the indented text of Alex Selby's Wordle solver) and "dot" (for Graphviz to draw).
`unriddle.trees.syntax` has examples. A tree that a format could not give back unchanged is refused.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from unriddle.model import Clue, Game, Rule, Tree
from unriddle.trees.syntax import (
    JSON_FORMAT,
    JSON_VERSION,
    deep_recursion,
    split_row,
    starts_selby_tree,
    too_deep,
)
from unriddle.util.errors import BadOption, accepts, check_choice, quoted
from unriddle.util.limits import MAX_TREE_DEPTH
from unriddle.util.text import normalize_text

FORMATS = ("json", "lines", "selby", "dot")


@dataclass
class _Node:
    """A guess, and the node that follows each of its clues. None follows the winning clue."""

    guess: str
    children: dict[Clue, "_Node | None"] = field(default_factory=dict)

    def branches(self) -> list[tuple[Clue, "_Node | None"]]:
        """Return the clues and their nodes, in the order of the clues' text."""
        return sorted(self.children.items(), key=lambda branch: str(branch[0]))


@deep_recursion()
def tree_text(tree: Tree, format: str, summary: Mapping[str, object]) -> str:
    """Return a tree as the text of a file.

    `summary` holds facts about the tree, which only JSON includes, as keys at its top level.
    """
    check_choice("format", format, FORMATS)
    if tree.turns.max() > MAX_TREE_DEPTH:
        raise too_deep()
    if format == "json":
        return _as_json(tree, summary)
    if format == "dot":
        body = "".join(_dot_statements(_nested(tree), "n"))
        return f"digraph strategy {{\n  rankdir=LR\n  node [shape=box]\n{body}}}\n"
    _check_symbols(tree.board.game, format)
    rows = _rows_of_guesses(tree) if format == "lines" else _selby_tree(tree)
    return "".join(row + "\n" for row in rows)


def _check_symbols(game: Game, format: str) -> None:
    """Refuse a game with a symbol that a plain-text format would split, alter or hide."""
    for symbol in game.symbols:
        survives_reading = split_row(game, normalize_text(symbol)) == (symbol,)
        splits_a_word = format == "selby" and " " in symbol
        if not survives_reading or splits_a_word or not symbol.isprintable():
            raise _cannot_hold(format, symbol)


def _nested(tree: Tree) -> _Node:
    """Return the root of a tree as linked nodes. A `Tree` keeps no clues, so they are scored."""
    game, root = tree.board.game, _Node(tree.first)
    for secret, guesses in zip(tree.secrets, tree.paths(), strict=True):
        node = root
        for next_guess in guesses[1:]:
            clue = game.clue_for(node.guess, secret)
            child = node.children.get(clue) or _Node(next_guess)
            node.children[clue] = child
            node = child
        node.children[game.rule.win] = None
    return root


def _rows_of_guesses(tree: Tree) -> Iterator[str]:
    """Yield the row of each secret in the format "lines"."""
    for secret, guesses in zip(tree.secrets, tree.paths(), strict=True):
        # A guess may win for an equal secret, as 1+2=3 does for 2+1=3 in commutative Nerdle. With
        # no clues to tell those apart, a row must end with its own secret.
        if guesses[-1] != secret:
            guesses = (*guesses, secret)
        yield ",".join(guesses)


def _as_json(tree: Tree, summary: Mapping[str, object]) -> str:
    """Return the tree as one line of JSON, with what identifies its game and starting position."""
    board = tree.board
    content = {
        **summary,
        "format": JSON_FORMAT,
        "version": JSON_VERSION,
        "game": board.game.name,
        "options": dict(board.game.options),
        # A digest of the rules and lists, by which a reader can tell that they have changed.
        "fingerprint": board.fingerprint,
        "moves": [move.as_dict() for move in board.moves],
        "tree": _json_node(_nested(tree)),
    }
    return json.dumps(content, ensure_ascii=False) + "\n"


def _json_node(node: _Node) -> dict[str, object]:
    after = {str(clue): _json_node(child) if child else None for clue, child in node.branches()}
    return {"guess": node.guess, "after": after}


def _selby_tree(tree: Tree) -> list[str]:
    """Return the rows of a tree in Selby's format."""
    game = tree.board.game
    rows = list(_selby_rows(game.rule, _nested(tree), 1))
    # A clue with its turn may be spelled like a guess, and the file would then be read as "lines".
    if not starts_selby_tree(game, rows[0]):
        raise _cannot_hold("selby", rows[0])
    return rows


def _selby_rows(rule: Rule, node: _Node, turn: int) -> Iterator[str]:
    """Yield the rows for a node and all below it. What a row shares with the last is left blank."""
    prefix = node.guess.replace(" ", ",") + " "
    for clue, child in node.branches():
        text = rule.format_compact(clue)
        readable = text.isprintable() and accepts(rule.read, text, node.guess)
        if clue != rule.win and not (readable and rule.read(text, node.guess) == clue):
            raise _cannot_hold("selby", clue)
        prefix += f"{text}{turn} "
        endings = _selby_rows(rule, child, turn + 1) if child else [""]
        for ending in endings:
            yield (prefix + ending).rstrip()
            prefix = " " * len(prefix)
        prefix = " " * (len(node.guess) + 1)


def _dot_statements(node: _Node, name: str) -> Iterator[str]:
    """Yield Graphviz statements for a node and all below it. One that can win has two borders."""
    border = ", peripheries=2" if None in node.children.values() else ""
    yield f"  {name} [label={_dot_string(node.guess)}{border}]\n"
    for number, (clue, child) in enumerate(node.branches()):
        if child:
            yield f"  {name} -> {name}_{number} [label={_dot_string(clue)}]\n"
            yield from _dot_statements(child, f"{name}_{number}")


def _dot_string(text: object) -> str:
    return json.dumps(str(text), ensure_ascii=False)


def _cannot_hold(format: str, text: object) -> BadOption:
    return BadOption(f"the format {format} cannot hold {quoted(text)}; use json")
