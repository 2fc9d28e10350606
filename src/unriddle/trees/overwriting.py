"""Checks whether a file holds a better decision tree than one that is about to replace it.

A search that is stopped early must not overwrite the result of a longer one.
"""

from pathlib import Path

from unriddle.model import Tree
from unriddle.trees.verify import replay
from unriddle.util.errors import UnriddleError
from unriddle.util.files import FilePath


def file_holds_better_tree(path: FilePath, tree: Tree, objective: str) -> bool:
    """Return whether the file has a valid tree for the same position that beats this one.

    The better tree loses less to the guess limit. After that, the objective "total" prefers fewer
    guesses over all the secrets, and "worst" first prefers a shorter longest game. The stored tree
    is replayed, so any format counts, and no figure in the file is trusted. A file that is missing
    or cannot be read gives False.
    """
    if not Path(path).is_file():
        return False
    try:
        stored = replay(path, tree.board, None)
    except UnriddleError:
        return False
    if not stored.valid or stored.board.moves != tree.board.moves:
        return False
    if stored.turns.keys() != set(tree.secrets):
        return False
    stored_turns = [stored.turns[secret] for secret in tree.secrets]
    return tree.comparison_key(objective, stored_turns) < tree.comparison_key(objective)
