"""Runs the jobs of a proof on a Dask cluster. Dask reruns those of a worker that dies."""

import importlib.metadata
import logging
import signal
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from unriddle.kernels.exact import Arrays, Engine
from unriddle.strategies.optimal.jobs import Job, Outcome
from unriddle.util.errors import BadOption, ClusterFailed, MissingExtra, quoted
from unriddle.util.version import VERSION
from unriddle.util.work import warn

try:
    import distributed
except ImportError:
    raise MissingExtra("cluster") from None

_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.1
_COUNT_SECONDS = 1
# Dask's own functions have no types.
_dask: Any = distributed

# In a worker process: the engine of each search, which keeps its memo from one job to the next.
_engines: dict[str, Engine] = {}
_busy = threading.Lock()


class _Cancelled(Exception):
    pass


def _work(search: str, problem: Arrays, memory: int, job: Job) -> tuple[Outcome, int] | None:
    """Runs on a worker, with all of its threads. Gives the outcome and the nodes that it took."""
    worker = _dask.get_worker()
    key = worker.get_current_task()

    def poll() -> None:
        task = worker.state.tasks.get(key)
        if task is None or task.state == "cancelled":
            raise _Cancelled

    with _busy, suppress(_Cancelled):
        if search not in _engines:
            _engines.clear()  # Left by a client that was killed.
            _engines[search] = Engine(*problem, memory, worker.state.nthreads)
        engine = _engines[search]
        engine.poll, before = poll, engine.nodes
        return job.run(engine), engine.nodes - before
    return None


def _forget(searches: list[str]) -> None:
    for search in searches:
        _engines.pop(search, None)


@contextmanager
def _asking() -> Iterator[None]:
    """Dask passes on whatever went wrong, on any node."""
    try:
        yield
    except (ClusterFailed, MemoryError):
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0][:200] or type(error).__name__
        raise ClusterFailed(f"the cluster failed: {cause}") from None


def _check_version(node: str, found: object) -> None:
    if found != VERSION:
        has = f"has Unriddle {found}" if isinstance(found, str) else "lacks Unriddle"
        raise ClusterFailed(f"{node} {has}; install {VERSION} on the scheduler and on every worker")


class Roster:
    """The workers, each of which is asked for its version before it is given any of our code."""

    def __init__(self, client: Any) -> None:
        self.client = client
        self.addresses: list[str] = []
        self.counted = float("-inf")
        self.waiting = False
        with _asking():
            try:
                found = client.run_on_scheduler(importlib.metadata.version, "unriddle")
            except ImportError as error:
                found = error
        _check_version("the scheduler", found)
        self.current()

    def current(self) -> list[str]:
        if time.monotonic() - self.counted < _COUNT_SECONDS:  # Workers come and go.
            return self.addresses
        with _asking():
            present = list(self.client.nthreads())
            new = [address for address in present if address not in self.addresses]
            asked = {"workers": new, "on_error": "return"}
            versions = (
                self.client.run(importlib.metadata.version, "unriddle", **asked) if new else {}
            )
        # One that cannot answer may be leaving, and is asked again if it stays.
        silent = {
            address for address in new if not isinstance(versions.get(address), str | ImportError)
        }
        for address in sorted(set(new) - silent):
            _check_version(f"the worker at {address}", versions[address])
        self.addresses = [address for address in present if address not in silent]
        self.counted = time.monotonic()
        if not self.addresses and not self.waiting:
            warn("the scheduler has no workers; waiting for one to join")
        self.waiting = not self.addresses
        return self.addresses


class Cluster:
    def __init__(
        self, roster: Roster, problem: Arrays, memory: int, poll: Callable[[], None]
    ) -> None:
        self.roster, self.poll = roster, poll
        self.search = uuid.uuid4().hex
        self.arguments = self.search, problem, memory
        self.nodes = 0
        self.news = threading.Event()

    @property
    def slots(self) -> int:
        return max(1, len(self.roster.current()))

    def run(self, jobs: Iterable[Job]) -> Iterator[Outcome]:
        waiting = iter(jobs)
        running: dict[Any, tuple[Job, str | None]] = {}
        try:
            while True:
                while len(running) < self.slots and (job := next(waiting, None)):
                    while not self.roster.current():
                        time.sleep(_POLL_SECONDS)
                        self.poll()
                    self._start(job, running)
                if not running:
                    return
                self.news.wait(_POLL_SECONDS)
                self.news.clear()
                for future in [future for future in running if future.done()]:
                    with _asking():
                        result = future.result()
                    if result:
                        del running[future]
                        self.nodes += result[1]
                        yield result[0]
                    else:
                        self._start(running.pop(future)[0], running)
                self.roster.current()
                self.poll()
        finally:
            for future in running:
                future.release()

    def _start(self, job: Job, running: dict[Any, tuple[Job, str | None]]) -> None:
        # A job uses every thread of its worker, so it should go to one that has no other.
        taken = {address for _, address in running.values()}
        free = next((address for address in self.roster.addresses if address not in taken), None)
        place = {"workers": [free], "allow_other_workers": True} if free else {}
        with _asking():
            future = self.roster.client.submit(_work, *self.arguments, job, pure=False, **place)
        future.add_done_callback(lambda _: self.news.set())
        running[future] = job, free


@contextmanager
def connect(
    scheduler: str, memory: int, threads: int
) -> Iterator[Callable[[Arrays, Callable[[], None]], Cluster]]:
    """Gives a function that sets the cluster to a problem.

    `scheduler` is an address, or "local" for `threads` new processes that share `memory`.
    """
    with ExitStack() as stack:
        # Dask would log a traceback for each failure that we put into words.
        for log in map(logging.getLogger, ("distributed", "distributed.client")):
            stack.callback(log.setLevel, log.level)
            log.setLevel(logging.CRITICAL + 1)
        target: Any = scheduler
        if scheduler == "local":
            memory //= threads
            target = stack.enter_context(_local_cluster(threads))
        elif not isinstance(scheduler, str) or not scheduler.strip():
            raise BadOption("the scheduler must be an address, or 'local'")
        try:
            client = _dask.Client(target, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, AssertionError, OverflowError) as error:
            raise BadOption(f"cannot reach a scheduler at {quoted(scheduler)}: {error}") from None
        stack.callback(_close, client)
        roster = Roster(client)
        searches: list[str] = []

        def set_to(problem: Arrays, poll: Callable[[], None]) -> Cluster:
            cluster = Cluster(roster, problem, memory, poll)
            searches.append(cluster.search)
            return cluster

        yield set_to
        with suppress(ClusterFailed), _asking():
            if client.status == "running" and roster.addresses:
                client.run(_forget, searches, workers=roster.addresses, on_error="ignore")


def _close(client: Any) -> None:
    with suppress(ClusterFailed), _asking():
        client.close(timeout=_CONNECT_SECONDS)


def dask_setup(worker: object) -> None:
    """Dask calls this in each local worker. Ctrl-C reaches it, but is the client's to handle."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _local_cluster(workers: int) -> Any:
    return _dask.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        memory_limit=0,
        preload=[__name__],
        silence_logs=logging.CRITICAL,
    )
