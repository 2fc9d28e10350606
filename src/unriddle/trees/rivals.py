"""Whether a file already holds a better tree than a new one."""

from pathlib import Path

from unriddle.model import Tree
from unriddle.trees.verify import replay
from unriddle.util.errors import UnriddleError
from unriddle.util.files import FilePath


def holds_better(path: FilePath, tree: Tree, objective: str) -> bool:
    """The replay decides, so a tree in any format counts, and no figure in it is trusted."""
    try:
        stored = replay(path, tree.board, None) if Path(path).is_file() else None
    except UnriddleError:
        return False
    if not (stored and stored.valid and stored.board.moves == tree.board.moves):
        return False
    if stored.turns.keys() != set(tree.secrets):
        return False
    turns = [stored.turns[secret] for secret in tree.secrets]
    return tree.cost(objective, turns) < tree.cost(objective)
