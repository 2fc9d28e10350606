"""Twenty clients on loopback ask the server for Wordle hints, each as soon as it has its last.

python benchmarks/server.py [--requests 500] [--clients 20]

Each kind of client gets a new server, so its caches start empty. The server's resident memory is
read after the requests, and again after ten times as many.
"""

import argparse
import http.client
import json
import os
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from random import Random
from statistics import mean, median, quantiles

from harness import UNRIDDLE, table

import unriddle
from unriddle.model import Position
from unriddle.playing.hosts import Host
from unriddle.strategies.quick import QuickSolver
from unriddle.strategies.solver import Solver

GAME = unriddle.game("wordle")
# The route, whether each game opens with a random word, and the share of the requests to make.
KINDS = {
    "An empty board, for comparison": ("setup", False, 1),
    "Play's hints, each followed": ("play/hint", False, 1),
    "Play's hints, after a random opener": ("play/hint", True, 1),
    "Solve's first suggestions, after a random opener": ("solve/quick", True, 1),
    "Solve's look-ahead, each followed": ("solve", False, 1),
    "Solve's look-ahead, after a random opener": ("solve", True, 0.2),
}
HUGE = {"game": "mastermind", "options": {"length": 20, "colors": 9}}
DEAR = ["play"] * 4 + ["review"] * 2


@contextmanager
def server() -> Iterator[tuple[int, int]]:
    """The port and the process number of a new server."""
    command = [*UNRIDDLE, "serve", "--port", "0", "--no-open"]
    with tempfile.TemporaryDirectory() as home:
        settings = os.environ | {"XDG_CONFIG_HOME": home}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=settings) as process:
            try:
                yield int(re.search(r":(\d+)/", process.stdout.readline())[1]), process.pid
            finally:
                process.terminate()


def word(seed: int) -> str:
    return Host.read(GAME, f"seed-{seed}").secrets[0]


def client(
    port: int, requests: int, seeds: Iterator[int], route: str, own_opener: bool
) -> list[float | None]:
    """The seconds that each request took, or None for an error. Every game has a new secret."""
    times: list[float | None] = []
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        while len(times) < requests:
            seed = next(seeds)
            secret, guesses = word(seed), [word(-seed)] * own_opener
            while len(times) < requests and secret not in guesses and len(guesses) < 6:
                moves = [{"guess": g, "clue": str(GAME.clue_for(g, secret))} for g in guesses]
                bodies = {
                    "play/hint": {"host": f"seed-{seed}", "guesses": guesses, "step": 2},
                    "solve": {"moves": moves},
                    "solve/quick": {"moves": moves},
                }
                start = time.perf_counter()
                reply = ask(connection, route, bodies.get(route, {}))
                times.append(reply and time.perf_counter() - start)
                best = reply["suggestions"][0] if reply and "solve" in route else reply or {}
                guesses.append(best.get("guess", secret))
    return times


def ask(connection: http.client.HTTPConnection, route: str, body: dict) -> dict | None:
    try:
        headers = {"Content-Type": "application/json"}
        sent = json.dumps(
            body if "puzzle" in body else {"setup": {"game": "wordle"}} | body
        ).encode()
        connection.request("POST", f"/api/v1/{route}", sent, headers)
        reply = connection.getresponse()
        text = reply.read()
    except (OSError, http.client.HTTPException):
        connection.close()
        return None
    return json.loads(text) if reply.status == 200 else None


def megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def rows(requests: int, clients: int) -> Iterator[list[object]]:
    floor = None
    for name, (route, own_opener, share) in KINDS.items():
        seeds = count(1)
        with server() as (port, pid), ThreadPoolExecutor(clients) as pool:
            # The first request waits for the server to start and to load its words.
            client(port, 1, count(0), "setup", False)
            times: list[float | None] = []
            for more in (1, 9):
                each = more * max(1, int(share * requests / clients))
                work = client, port, each, seeds, route, own_opener
                jobs = [pool.submit(*work) for _ in range(clients)]
                times += [seconds for job in jobs for seconds in job.result()]
                cuts = quantiles([1000 * seconds for seconds in times if seconds], n=20)
                floor = floor or cuts[18]
                spread = f"{cuts[9]:.0f} ms", f"{cuts[18]:.0f} ms", f"{cuts[18] / floor:.1f}"
                yield [name, len(times), times.count(None), *spread, f"{megabytes(pid):.0f} MB"]


def under_load(guesses: int = 200) -> Iterator[list[object]]:
    """One player's requests, alone and then while others keep the dearest queues full."""
    light = {
        "A Wordle guess": ("play", {"host": "seed-1", "guesses": ["crane", "moist"]}),
        "An alphametic check": (
            "alphametic/check",
            {"puzzle": "SEND+MORE=MONEY", "digits": {"M": 1}},
        ),
    }

    def timed(route: str, body: dict) -> list[float]:
        times = []
        with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            for _ in range(guesses + 1):
                time.sleep(0.05)
                start = time.perf_counter()
                assert ask(connection, route, body)
                times.append(1000 * (time.perf_counter() - start))
        return times[1:]

    def press(seed: int, route: str) -> None:
        random = Random(seed)
        with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            while not done.is_set():
                codes = ["".join(random.choices("ROYGBPCMW", k=20)) for _ in range(9)]
                host = {"host": "adversary"} if route == "play" else {}
                assert ask(connection, route, {"setup": HUGE, "guesses": codes, **host})

    done = threading.Event()
    with server() as (port, _), ThreadPoolExecutor(len(DEAR)) as pool:
        try:
            idle = [timed(*request) for request in light.values()]
            jobs = [pool.submit(press, *each) for each in enumerate(DEAR)]
            loaded = [timed(*request) for request in light.values()]
            assert not any(job.done() for job in jobs)
        finally:
            done.set()
    for name, alone, busy in zip(light, idle, loaded, strict=True):
        figures = median(alone), median(busy), quantiles(busy, n=20)[18], max(busy)
        yield [name, *(f"{each:.0f} ms" for each in figures), f"{figures[1] / figures[0]:.1f}"]


def strength() -> Iterator[list[object]]:
    """What the speed of Play's hints costs, over every secret that Play can pick."""
    for name, solver in (("Play's hints", QuickSolver()), ("Solve's look-ahead", Solver())):
        turns = [
            len(solver.play(Position.start(GAME), (secret,)).moves) for secret in GAME.host_secrets
        ]
        yield [name, len(turns), f"{mean(turns):.3f}", max(turns)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--requests", type=int, default=500)
    parser.add_argument("--clients", type=int, default=20)
    given = parser.parse_args()
    header = "Request", "Requests", "Errors", "Median", "95%", "95% over the first row's", "Memory"
    table(header, rows(given.requests, given.clients))
    table(
        ("Request", "Idle median", "Loaded median", "95%", "Slowest", "Ratio of medians"),
        under_load(),
    )
    table(("Always following", "Games", "Mean guesses", "Worst"), strength())
