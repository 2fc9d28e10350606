"""What a search has established so far, and the checkpoint file that keeps it."""

import hashlib
import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from unriddle.kernels.exact import IMPOSSIBLE, NO_LIMIT, PartBounds, Plan, Problem
from unriddle.util.errors import BadFile, quoted
from unriddle.util.files import FilePath, check_writable, read_bytes, write_atomically
from unriddle.util.limits import MAX_TREE_BYTES
from unriddle.util.work import warn

_FORMAT = "unriddle-checkpoint"
# Version 2 is written only for a search with one of these keys, which version 1 would misread.
_VERSIONS = 1, 2
_LATER_KEYS = "weights", "probes"
_SAVE_SECONDS = 1.0

# Gives the problem, with these probes among its guesses.
Posing = Callable[[list[str]], Problem]


@dataclass
class Record:
    best: Plan | None = None
    # Whether `best` came from a complete search of its opener.
    final: bool = False
    # No strategy finds every secret within this many guesses.
    too_few: int = 0
    # The guess limit that `lowers` and `parts` hold for; 0 before the exact search begins.
    limit: int = 0
    # A lower bound for each opener that has been looked into.
    lowers: dict[int, int] = field(default_factory=dict)
    # Bounds on the parts of the openers that are being searched.
    parts: dict[int, list[PartBounds]] = field(default_factory=dict)
    nodes: int = 0
    # The guesses that are searched beside the listed ones, where any string may be guessed.
    probes: list[str] = field(default_factory=list)


class Checkpoint:
    """`search` says what is being searched: a file that says otherwise is refused."""

    def __init__(self, path: FilePath, search: dict[str, object]) -> None:
        if not os.path.isfile(path):  # noqa: PTH113
            check_writable(path)  # One that cannot be saved again can still be resumed.
        self.path = path
        self.search = search
        self.failing = False

    def save(self, record: Record) -> None:
        self._write(vars(record))

    def load(self, problem_with: Posing) -> Record | None:
        with self._reading():
            return _read_record(self._ledger(), problem_with) if Path(self.path).exists() else None

    def _write(self, ledger: object) -> None:
        content = {"search": self.search, "ledger": ledger}
        version = _VERSIONS[any(key in self.search for key in _LATER_KEYS)]
        header = {"format": _FORMAT, "version": version, "sha256": _digest(content)}
        data = json.dumps(header | content, separators=(",", ":")).encode()
        try:
            write_atomically(self.path, data)
        except BadFile as error:
            if not self.failing:
                warn(f"{error}; the search goes on, and will try again to save its checkpoint")
            self.failing = True
        else:
            if self.failing:
                warn("the checkpoint is being saved again")
            self.failing = False

    def _ledger(self) -> Any:
        saved = json.loads(read_bytes(self.path, MAX_TREE_BYTES, "checkpoint"))
        if saved["format"] != _FORMAT:
            raise self._refusal("is not a checkpoint")
        if saved["version"] not in _VERSIONS:
            raise self._refusal("is from another version of Unriddle")
        if saved["sha256"] != _digest({key: saved[key] for key in ("search", "ledger")}):
            raise ValueError
        for key in (*self.search, *_LATER_KEYS):
            if saved["search"].get(key) != self.search.get(key):
                other = f"other {key}" if key in _LATER_KEYS else f"another {key}"
                raise self._refusal(f"is from a search with {other}")
        return saved["ledger"]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except BadFile:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._refusal("is damaged, or is not a checkpoint") from None

    def _refusal(self, cause: str) -> BadFile:
        return BadFile(f"{quoted(self.path, 200)} {cause}; it has been left as it is")


class Folder(Checkpoint):
    """The checkpoint of a proof in pieces, with a record for each."""

    def __init__(self, path: FilePath, search: dict[str, object]) -> None:
        super().__init__(path, search)
        with self._reading():
            self.pieces = dict(self._ledger()["pieces"]) if Path(path).exists() else {}
        self.due = 0.0

    def record(self, name: str, problem_with: Posing) -> Record | None:
        with self._reading():
            return _read_record(self.pieces[name], problem_with) if name in self.pieces else None

    def keep(self, name: str, record: Record) -> None:
        """Most pieces take less time than writing the file would."""
        self.pieces[name] = vars(record)
        if (now := time.monotonic()) >= self.due:
            self.flush()
            self.due = now + max(_SAVE_SECONDS, 30 * (time.monotonic() - now))

    def flush(self) -> None:
        self._write({"pieces": self.pieces})


def origin_of(path: FilePath) -> tuple[object, object]:
    """A checkpoint's fingerprint and version. `Checkpoint.load` explains a file without them."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        saved = json.loads(read_bytes(path, MAX_TREE_BYTES, "checkpoint"))
        return saved["search"]["game"], saved["version"]
    return None, None


def _digest(content: object) -> str:
    as_read = json.loads(json.dumps(content))  # Numbers that are keys become text.
    return hashlib.sha256(json.dumps(as_read, sort_keys=True).encode()).hexdigest()


def _whole(value: object, low: int = 0, high: int = IMPOSSIBLE) -> int:
    if not isinstance(value, int) or not low <= value <= high:
        raise ValueError
    return value


def _read_record(saved: dict[str, Any], problem_with: Posing) -> Record:
    probes = list(saved.get("probes", ()))
    problem = problem_with(probes)

    def guess(value: object) -> int:
        return _whole(value, 0, len(problem.guesses) - 1)

    def part(secret: object, lower: int, upper: object) -> PartBounds:
        return _whole(secret, 0, last), _whole(lower), _whole(upper, lower)

    last = len(problem.secrets) - 1
    best = None
    if saved["best"]:
        guesses, parents, wins = saved["best"]
        if len(parents) != len(guesses) or len(wins) != len(problem.secrets):
            raise ValueError
        best = Plan(
            [guess(each) for each in guesses],
            [_whole(parent, -1, node - 1) for node, parent in enumerate(parents)],
            [_whole(node, 0, len(guesses) - 1) for node in wins],
        )
    return Record(
        best,
        bool(saved["final"]),
        _whole(saved["too_few"], 0, NO_LIMIT),
        _whole(saved["limit"], 0, NO_LIMIT),
        {guess(int(key)): _whole(low) for key, low in saved["lowers"].items()},
        {guess(int(key)): [part(*row) for row in rows] for key, rows in saved["parts"].items()},
        _whole(saved["nodes"]),
        probes,
    )
