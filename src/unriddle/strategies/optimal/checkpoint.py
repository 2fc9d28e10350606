"""Records what an exact search has established, and saves it so that the search can be resumed.

The search looks for the decision tree with the least *total*, which is its guesses summed over all
the secrets. It tries each *opener* (first guess) in turn, and knows a guess by its index in the
`Problem`. An opener splits the secrets into *parts*, one for each clue. `IMPOSSIBLE` is the total
where no tree meets the guess limit, and `NO_LIMIT` is the limit of a game that has none. Each is
the largest value of its kind.

A checkpoint is a JSON file with these keys:

    format, version  what kind of file it is
    search           the game, position and options, so that no other search resumes from it
    ledger           the fields of a `Record` or, for a proof in pieces, one such record for each
    sha256           a digest of the last two, to detect damage
"""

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
_READABLE_VERSIONS = 1, 2
# Version 2 is written only if `search` has one of these keys, which a reader of version 1 would
# misread. They mark finely weighted secrets, and made-up guesses beside the listed ones.
_VERSION_2_KEYS = "weights", "probes"
# The time between two saves is at least `_SAVE_SECONDS`, and at least `SAVE_INTERVAL_RATIO` times
# as long as the last save took.
_SAVE_SECONDS = 1.0
SAVE_INTERVAL_RATIO = 30

# Returns the problem that is being searched, with these extra guesses added to it.
ProblemBuilder = Callable[[list[str]], Problem]


@dataclass
class Record:
    """All that a search has established. The names of the fields are keys of the saved file."""

    # The best tree so far, as lists of indices.
    best: Plan | None = None
    # Whether `best` came from a complete search of its opener.
    final: bool = False
    # It is proved that no strategy finds every secret within this many guesses. It starts at 0.
    too_few: int = 0
    # The guess limit that `lowers` and `parts` hold for; 0 before the exact search begins.
    limit: int = 0
    # A lower bound on the total of each opener that has been looked into.
    lowers: dict[int, int] = field(default_factory=dict)
    # For each opener that is being searched, and each of its parts: the index of the part's first
    # secret, and a lower and an upper bound on its total.
    parts: dict[int, list[PartBounds]] = field(default_factory=dict)
    # How many guesses the search has played out, over all its runs.
    nodes: int = 0
    # The guesses that are searched beside the listed ones, where any string may be guessed.
    probes: list[str] = field(default_factory=list)


class Checkpoint:
    """The file of one search. `search` describes it, and a file that says otherwise is refused."""

    def __init__(self, path: FilePath, search: dict[str, object]) -> None:
        # Only a new file must be writable, so that a search can resume from a read-only one.
        if not os.path.isfile(path):  # noqa: PTH113
            check_writable(path)
        self.path = path
        self.search = search
        self._last_save_failed = False

    def save(self, record: Record) -> None:
        self._write(vars(record))

    def load(self, build_problem: ProblemBuilder) -> Record | None:
        """Return the saved record, or None if there is no file. Raise BadFile for a wrong one."""
        with self._reporting_damage():
            if not Path(self.path).exists():
                return None
            return _read_record(self._read_ledger(), build_problem)

    def _write(self, ledger: object) -> None:
        """Replace the file. A failure gives one warning, and does not stop the search."""
        content = {"search": self.search, "ledger": ledger}
        version = 2 if any(key in self.search for key in _VERSION_2_KEYS) else 1
        header = {"format": _FORMAT, "version": version, "sha256": _digest(content)}
        data = json.dumps(header | content, separators=(",", ":")).encode()
        try:
            write_atomically(self.path, data)
        except BadFile as error:
            if not self._last_save_failed:
                warn(f"{error}; the search goes on, and will try again to save its checkpoint")
            self._last_save_failed = True
        else:
            if self._last_save_failed:
                warn("the checkpoint is being saved again")
            self._last_save_failed = False

    def _read_ledger(self) -> Any:
        """Return the file's ledger, once it is known to be intact and to be for this search."""
        saved = json.loads(read_bytes(self.path, MAX_TREE_BYTES, "checkpoint"))
        if saved["format"] != _FORMAT:
            raise self._bad_file("is not a checkpoint")
        if saved["version"] not in _READABLE_VERSIONS:
            raise self._bad_file("is from another version of Unriddle")
        if saved["sha256"] != _digest({key: saved[key] for key in ("search", "ledger")}):
            raise ValueError("the digest does not match")
        for key in (*self.search, *_VERSION_2_KEYS):
            if saved["search"].get(key) != self.search.get(key):
                other = f"other {key}" if key in _VERSION_2_KEYS else f"another {key}"
                raise self._bad_file(f"is from a search with {other}")
        return saved["ledger"]

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        """Turn the errors that come from reading malformed data into one BadFile."""
        try:
            yield
        except BadFile:
            raise  # It is a ValueError too, but already says what is wrong.
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._bad_file("is damaged, or is not a checkpoint") from None

    def _bad_file(self, cause: str) -> BadFile:
        return BadFile(f"{quoted(self.path, 200)} {cause}; it has been left as it is")


class PiecewiseCheckpoint(Checkpoint):
    """The one file of a proof that is made of many searches, with a named record for each.

    That happens after a fixed opening of several guesses: each position that it can lead to is a
    *piece*, with a search of its own.
    """

    def __init__(self, path: FilePath, search: dict[str, object]) -> None:
        super().__init__(path, search)
        with self._reporting_damage():
            self._pieces = dict(self._read_ledger()["pieces"]) if Path(path).exists() else {}
        self._next_write = 0.0

    def load_piece(self, name: str, build_problem: ProblemBuilder) -> Record | None:
        """Return the record of one piece, or None if it has not been started."""
        if name not in self._pieces:
            return None
        with self._reporting_damage():
            return _read_record(self._pieces[name], build_problem)

    def save_piece(self, name: str, record: Record) -> None:
        """Keep a piece's record, and write the file if that is due.

        Most pieces take less time than writing the file would.
        """
        self._pieces[name] = vars(record)
        now = time.monotonic()
        if now >= self._next_write:
            self.flush()
            seconds_taken = time.monotonic() - now
            self._next_write = now + max(_SAVE_SECONDS, SAVE_INTERVAL_RATIO * seconds_taken)

    def flush(self) -> None:
        """Write every piece's record to the file."""
        self._write({"pieces": self._pieces})


def origin_of(path: FilePath) -> tuple[object, object]:
    """Return the fingerprint of a checkpoint's game, and the version of its format.

    Return None for both if the file lacks them. `Checkpoint.load` then says what is wrong.
    """
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        saved = json.loads(read_bytes(path, MAX_TREE_BYTES, "checkpoint"))
        return saved["search"]["game"], saved["version"]
    return None, None


def _digest(content: object) -> str:
    """Return a digest that is the same before the content is saved and after it is read back."""
    as_read = json.loads(json.dumps(content))  # Numbers that are keys become text.
    return hashlib.sha256(json.dumps(as_read, sort_keys=True).encode()).hexdigest()


def _int_between(value: object, low: int = 0, high: int = IMPOSSIBLE) -> int:
    """Return the value, or raise ValueError unless it is a whole number from `low` to `high`."""
    if not isinstance(value, int) or not low <= value <= high:
        raise ValueError("a number is out of range")
    return value


def _read_record(saved: dict[str, Any], build_problem: ProblemBuilder) -> Record:
    """Return the record in some saved data, checking every index and bound against the problem."""
    probes = list(saved.get("probes", ()))
    problem = build_problem(probes)

    def read_guess(value: object) -> int:
        return _int_between(value, 0, len(problem.guesses) - 1)

    def read_part(first_secret: object, lower: int, upper: object) -> PartBounds:
        secret = _int_between(first_secret, 0, len(problem.secrets) - 1)
        return secret, _int_between(lower), _int_between(upper, lower)

    best = None
    if saved["best"]:
        # Each node has a guess and an earlier parent, and each secret has the node that wins it.
        guesses, parents, wins = saved["best"]
        if len(parents) != len(guesses) or len(wins) != len(problem.secrets):
            raise ValueError("the tree has the wrong size")
        best = Plan(
            [read_guess(guess) for guess in guesses],
            [_int_between(parent, -1, node - 1) for node, parent in enumerate(parents)],
            [_int_between(node, 0, len(guesses) - 1) for node in wins],
        )
    return Record(
        best=best,
        final=bool(saved["final"]),
        too_few=_int_between(saved["too_few"], 0, NO_LIMIT),
        limit=_int_between(saved["limit"], 0, NO_LIMIT),
        lowers={read_guess(int(key)): _int_between(low) for key, low in saved["lowers"].items()},
        parts={
            read_guess(int(key)): [read_part(*row) for row in rows]
            for key, rows in saved["parts"].items()
        },
        nodes=_int_between(saved["nodes"]),
        probes=probes,
    )
