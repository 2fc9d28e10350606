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
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from statistics import quantiles

from harness import UNRIDDLE, table

import unriddle
from unriddle.coach.hosts import Host

GAME = unriddle.game("wordle")
KINDS = {
    "The count alone, with no search": {"step": 1, "own_opener": False},
    "A guess, each hint followed": {"step": 2, "own_opener": False},
    "A guess, after a random opener": {"step": 2, "own_opener": True},
}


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
    return Host.read(GAME, f"seed-{seed}").secret


def client(
    port: int, requests: int, seeds: Iterator[int], step: int, own_opener: bool
) -> list[float | None]:
    """The seconds that each hint took, or None for an error. Every game has a new secret."""
    times: list[float | None] = []
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        while len(times) < requests:
            seed = next(seeds)
            secret, guesses = word(seed), [word(-seed)] * own_opener
            while len(times) < requests and secret not in guesses and len(guesses) < 6:
                body = {"setup": {"game": "wordle"}, "host": f"seed-{seed}", "guesses": guesses}
                start = time.perf_counter()
                hint = ask(connection, body | {"step": step})
                times.append(hint and time.perf_counter() - start)
                guesses.append((hint and hint["guess"]) or secret)
    return times


def ask(connection: http.client.HTTPConnection, body: dict) -> dict | None:
    try:
        headers = {"Content-Type": "application/json"}
        connection.request("POST", "/api/v1/play/hint", json.dumps(body).encode(), headers)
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
    for name, kind in KINDS.items():
        seeds = count(1)
        with server() as (port, pid), ThreadPoolExecutor(clients) as pool:
            # The first request waits for the server to start and to load its words.
            client(port, 1, count(0), 1, False)
            times: list[float | None] = []
            for share in (1, 9):
                each = share * requests // clients
                jobs = [pool.submit(client, port, each, seeds, **kind) for _ in range(clients)]
                times += [seconds for job in jobs for seconds in job.result()]
                cuts = quantiles([1000 * seconds for seconds in times if seconds], n=20)
                floor = floor or cuts[18]
                spread = f"{cuts[9]:.0f} ms", f"{cuts[18]:.0f} ms", f"{cuts[18] / floor:.1f}"
                yield [name, len(times), times.count(None), *spread, f"{megabytes(pid):.0f} MB"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--requests", type=int, default=500)
    parser.add_argument("--clients", type=int, default=20)
    given = parser.parse_args()
    header = "Hint", "Requests", "Errors", "Median", "95%", "95% over the first row's", "Memory"
    table(header, rows(given.requests, given.clients))
