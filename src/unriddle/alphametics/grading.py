"""Grades many sums on all cores. Grading is Python, so that takes processes.

They are plain subprocesses, because multiprocessing would run a user's script again in each.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress

from unriddle.alphametics.addition import addition_of
from unriddle.alphametics.puzzle import read
from unriddle.alphametics.reasoning import HARDEST, Reasoner

# About a second of grading, before which starting processes would not pay.
ALONE = 300
_BATCH = 32
_SERVE = "from unriddle.alphametics.grading import serve; serve()"


def grade(text: str, base: int = 10, lone_zero: bool = False) -> str:
    """The grade of a sum, which is known long before a hard argument ends."""
    addition = addition_of(read(text, base=base, lone_zero=lone_zero))
    assert addition
    reasoner = Reasoner(addition)
    for _, move, _ in reasoner.moves():
        if move.rule == "split" and reasoner.grade() == HARDEST:
            break
    return reasoner.grade()


class Graders(ExitStack):
    def __init__(self, count: int, base: int, lone_zero: bool) -> None:
        super().__init__()
        self._count, self._rules = count, (base, lone_zero)
        self._asked = 0
        self._workers: list[subprocess.Popen[bytes]] = []

    def grades(self, texts: list[str]) -> Iterator[str]:
        """A grade for each text, in order. This process takes a share too."""
        for start in range(0, len(texts), self._count * _BATCH):
            batch = texts[start : start + self._count * _BATCH]
            self._asked += len(batch)
            while self._asked > ALONE and len(self._workers) < min(self._count, len(batch)) - 1:
                self._workers.append(self._started())
            step = len(self._workers) + 1
            for first, worker in enumerate(self._workers, 1):
                self._send(worker, batch[first::step])
            found = [""] * len(batch)
            found[::step] = [grade(text, *self._rules) for text in batch[::step]]
            for first, worker in enumerate(self._workers, 1):
                assert worker.stdout
                # A worker that has died gives no answer, and its share is done here.
                answer = worker.stdout.readline().decode().split()
                found[first::step] = answer or [grade(t, *self._rules) for t in batch[first::step]]
            yield from found

    def _started(self) -> subprocess.Popen[bytes]:
        worker = subprocess.Popen(
            [sys.executable, "-P", "-c", _SERVE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl-C is for this process, which then ends the workers.
        )
        self.callback(worker.communicate)  # Closes the pipes and waits.
        self.callback(worker.kill)
        return worker

    def _send(self, worker: subprocess.Popen[bytes], texts: list[str]) -> None:
        assert worker.stdin
        with suppress(OSError):
            worker.stdin.write(json.dumps([texts, self._rules]).encode() + b"\n")
            worker.stdin.flush()


def serve() -> None:
    for line in sys.stdin:
        texts, rules = json.loads(line)
        print(*(grade(text, *rules) for text in texts), flush=True)
