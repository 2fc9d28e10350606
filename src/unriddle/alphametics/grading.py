"""Grades many sums on all cores. Grading is Python, so that takes processes."""

import signal
from collections.abc import Iterable
from functools import partial

from unriddle.alphametics.addition import addition_of
from unriddle.alphametics.puzzle import read
from unriddle.alphametics.reasoning import HARDEST, Reasoner


def grade(text: str, base: int = 10, lone_zero: bool = False) -> str:
    """The grade of a sum, which is known long before a hard argument ends."""
    addition = addition_of(read(text, base=base, lone_zero=lone_zero))
    assert addition
    reasoner = Reasoner(addition)
    for _, move, _ in reasoner.moves():
        if move.rule == "split" and reasoner.grade() == HARDEST:
            break
    return reasoner.grade()


def grades(texts: list[str], base: int, lone_zero: bool, workers: int) -> Iterable[str]:
    job = partial(grade, base=base, lone_zero=lone_zero)
    if workers == 1:
        return map(job, texts)
    import loky  # Unlike multiprocessing, it does not run a user's script again in each process.

    deaf = signal.SIGINT, signal.SIG_IGN  # Ctrl-C is for this process.
    pool = loky.get_reusable_executor(workers, initializer=signal.signal, initargs=deaf)
    return list(pool.map(job, texts, chunksize=4))
