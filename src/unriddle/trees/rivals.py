"""Whether a file already holds a better tree than a new one."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from unriddle.model import Tree
from unriddle.trees.verify import replay
from unriddle.util.errors import UnriddleError
from unriddle.util.files import FilePath


def holds_better(path: FilePath, tree: Tree, objective: str) -> bool:
    """The replay decides, so a tree in any format counts, and no figure in it is trusted."""
    try:
        stored = replay(path, tree.position, None) if Path(path).is_file() else None
    except UnriddleError:
        return False
    if not (stored and stored.valid and stored.position.moves == tree.position.moves):
        return False
    if stored.turns.keys() != set(tree.secrets):
        return False
    turns = [stored.turns[secret] for secret in tree.secrets]
    return _toll(tree, turns, objective) < _toll(tree, tree.turns, objective)


def _toll(tree: Tree, turns: ArrayLike, objective: str) -> tuple[int, ...]:
    taken, left = np.asarray(turns, np.int64), tree.position.guesses_left
    weights = np.ones_like(taken) if tree.secrets.weights is None else tree.secrets.weights
    lost = 0 if left is None else int(weights[taken > left].sum(dtype=np.int64))
    return lost, int(taken.max()) * (objective == "worst"), int(taken @ weights)
