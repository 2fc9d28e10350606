"""Time proofs of known optima beside the specialist solvers, and on two threads beside one.

An optimum is the least total of guesses that finds every secret once. The peers are Alex Selby's
solver for Wordle, and mmstrat for peg games. Each figure is for a whole process. A row whose peer
is not given shows Unriddle alone. With both peers a run takes about five minutes, most of it
mmstrat's. --long adds the games over all openers.
"""

import argparse
import json
import re
import sys
from typing import NamedTuple

from harness import UNRIDDLE, published_lists, run, table

# The least total after each opener, on Wordle's published lists.
OPENERS = {"salet": 7920, "crane": 7930, "raise": 8014, "adieu": 8370}
# The best published total when every legal guess may be the answer.
BEST_ALL_WORDS_TOTAL = 52_896
# A total that any tree beats.
ANY_TOTAL = 10**6
# Searches with every word as an answer, and stops at the first tree within six that is good enough.
ALL_WORDS = """
import sys, unriddle
from unriddle.model import Board
from unriddle.strategies.optimal import proof
# Only the search is timed, and not the comparison with auto that follows a stop.
proof.auto_tree = lambda *_: None
words, first, enough = sys.argv[1:]
found = []
def report(best, bound):
    if best and best <= int(enough) and not found:
        found.append(best)
        raise KeyboardInterrupt
game = unriddle.game("wordle", answers=words, guesses=words)
tree = proof.prove(Board(game), first=first, threads=1, time_limit=120, report=report)
assert found and tree.turns.max() <= 6
print(tree.total)
"""


class Job(NamedTuple):
    """One optimum to prove."""

    name: str
    flags: list  # The game and its options, for `unriddle tree`.
    total: int  # The known optimum.
    peer: list | None = None  # The command with which another solver proves it.


def prove(flags, threads=1, repeats=1):
    """Run a proof, and return its `Run` and its JSON. Exit if it proves nothing."""
    command = (*UNRIDDLE, "tree", *flags, "--strategy", "optimal", "--threads", threads, "--json")
    ours = run(*command, repeats=repeats)
    result = json.loads(ours.output)
    if result["proof"] == "none":
        raise SystemExit(f"not proved: {flags}")
    return ours, result


def peer_total(output):
    """Return the total in the output of Selby's solver, or else of mmstrat."""
    selby = re.search(r"Best first guess score = (\d+)", output)
    if selby:
        return int(selby[1])
    return int(output.split(":")[0])


def peg_jobs(mmstrat):
    """Yield the jobs for peg games. `mmstrat` is the path of that program, or None."""
    for name, flags, rules, total in [
        ("Mastermind 4x6", "mastermind", "mm", 5625),
        ("Mastermind 4x7", "mastermind --colors 7", "p4c7r", 11228),
        ("Mastermind 5x5", "mastermind --length 5 --colors 5", "p5c5r", 13496),
        ("Bulls and Cows, no repeats", "bulls-and-cows --repeats none", "bc", 26274),
    ]:
        peer = [mmstrat, "-S", "-q", "-r", rules, "-s", "optimal"] if mmstrat else None
        yield Job(name, flags.split(), total, peer)


def wordle_flags(lists):
    """Return the arguments that choose Wordle on the published lists."""
    return ["wordle", "--answers", lists[0], "--guesses", lists[1]]


def wordle_jobs(selby, lists):
    """Yield the jobs for Wordle from fixed openers. `selby` is his solver's path, or None."""
    cases = [(first, "normal", [], total) for first, total in OPENERS.items()]
    cases += [("salet", "hard", ["-H"], 8122), ("salet", "strict", ["-U"], 8125)]
    for first, mode, flags, total in cases:
        peer = [selby, "-a", lists[1], "-h", lists[0], *flags, "-w", first] if selby else None
        ours = [*wordle_flags(lists), "--first", first, "--mode", mode]
        yield Job(f"Wordle from {first}, {mode}", ours, total, peer)


def comparison_rows(jobs):
    """Yield a row for each job, and a sum for Wordle's openers. Exit if any totals disagree."""

    def row(name, total, nodes, megabytes, ours, theirs):
        peer_cells = (f"{theirs:.2f}", f"{theirs / ours:.1f}") if theirs else ("", "")
        return name, total, nodes, megabytes, f"{ours:.2f}", *peer_cells

    openers = []
    for job in jobs:
        ours, result = prove(job.flags, repeats=3)
        theirs = run(*job.peer) if job.peer else None
        totals = {job.total, result["total"]}
        if theirs:
            totals.add(peer_total(theirs.output))
        if len(totals) > 1:
            raise SystemExit(f"{job.name}: the totals disagree: {totals}")
        seconds = ours.cpu, theirs.cpu if theirs else 0
        yield row(job.name, job.total, f"{result['nodes']:,}", round(ours.megabytes), *seconds)
        if job.name.endswith("normal"):
            openers.append(seconds)
    if openers:
        yield row("The four openers, summed", "", "", "", *map(sum, zip(*openers, strict=True)))


def all_words_rows(selby, words):
    """Yield the times to find a tree that wins within six, when any word may be the answer."""
    for first in "lants", "paren", "rants":
        ours = run(sys.executable, "-c", ALL_WORDS, words, first, ANY_TOTAL)
        peer_cells = "", ""
        if selby:
            theirs = run(selby, "-a", words, "-h", words, "-w", first, "-d", "-n100")
            peer_cells = f"{theirs.cpu:.1f}", f"{theirs.cpu / ours.cpu:.1f}"
        yield f"Within six, from {first}", ours.output.strip(), f"{ours.cpu:.1f}", *peer_cells
    ours = run(sys.executable, "-c", ALL_WORDS, words, "lants", BEST_ALL_WORDS_TOTAL)
    yield "The best published total, from lants", ours.output.strip(), f"{ours.cpu:.1f}", "", ""


def speedup(pair):
    """Return the ratio of the wall times of two results of `prove`."""
    (one_thread, _), (two_threads, _) = pair
    return one_thread.wall / two_threads.wall


def speedup_rows(jobs, repeats):
    """Yield a row for each job, from the repeat in which two threads give the median speed-up."""
    for job in jobs:
        pairs = [(prove(job.flags, 1), prove(job.flags, 2)) for _ in range(repeats)]
        (one, result), (two, again) = sorted(pairs, key=speedup)[repeats // 2]
        if {result["total"], again["total"]} != {job.total}:
            raise SystemExit(f"{job.name}: the total should be {job.total}")
        times = f"{one.wall:.1f}", f"{two.wall:.1f}", f"{one.wall / two.wall:.2f}"
        yield job.name, result["total"], result["first"], round(two.megabytes), *times


def main():
    """Take the measurements, and print the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordle", metavar="PATH", help="the binary of Alex Selby's solver")
    parser.add_argument("--mmstrat", metavar="PATH", help="the binary of mmstrat")
    parser.add_argument("--long", action="store_true", help="about 20 minutes more")
    arguments = parser.parse_args()
    lists = published_lists()
    jobs = []
    if lists:
        jobs += wordle_jobs(arguments.wordle, lists)
    jobs += peg_jobs(arguments.mmstrat)
    header = "Proof", "Total", "Nodes", "MB", "CPU seconds", "Peer's", "Times as fast"
    table(header, comparison_rows(jobs))
    if lists:
        header = "All words", "Total", "CPU seconds", "Selby's", "Times as fast"
        table(header, all_words_rows(arguments.wordle, lists[1]))
    jobs = [
        Job("Mastermind 4x8", ["mastermind", "--colors", 8], 20471),
        Job("Bulls and Cows", ["bulls-and-cows"], 26254),
    ]
    if arguments.long:
        jobs += [Job("Bagels", ["bagels"], 34666), Job("Nerdle", ["nerdle"], 53512)]
        if lists:
            jobs.append(Job("Wordle", wordle_flags(lists), OPENERS["salet"]))
    header = "Proof", "Total", "Opener", "MB", "Seconds, one thread", "Two threads", "Speed-up"
    table(header, speedup_rows(jobs, 1 if arguments.long else 3))


if __name__ == "__main__":
    main()
