"""Runs the jobs of a proof on a Dask cluster. Dask reruns those of a worker that dies."""

import logging
import signal
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from unriddle.kernels.exact import Arrays, Engine
from unriddle.search.optimal.jobs import Job, Outcome
from unriddle.util.errors import BadOption, MissingExtra, UnriddleError, quoted

try:
    import distributed
except ImportError:
    raise MissingExtra("cluster") from None

_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.1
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


class Cluster:
    def __init__(self, client: Any, problem: Arrays, memory: int, poll: Callable[[], None]) -> None:
        self.client, self.poll = client, poll
        self.search = uuid.uuid4().hex
        self.arguments = self.search, problem, memory
        self.nodes = 0
        self.news = threading.Event()
        self.addresses: list[str] = []
        self.counted = float("-inf")

    @property
    def slots(self) -> int:
        if time.monotonic() - self.counted > 1:  # Workers come and go.
            self.addresses, self.counted = list(self.client.nthreads()), time.monotonic()
        return max(1, len(self.addresses))

    def run(self, jobs: Iterable[Job]) -> Iterator[Outcome]:
        waiting = iter(jobs)
        running: dict[Any, tuple[Job, str | None]] = {}
        try:
            while True:
                while len(running) < self.slots and (job := next(waiting, None)):
                    self._start(job, running)
                if not running:
                    return
                self.news.wait(_POLL_SECONDS)
                self.news.clear()
                for future in [future for future in running if future.done()]:
                    if result := future.result():
                        del running[future]
                        self.nodes += result[1]
                        yield result[0]
                    else:
                        self._start(running.pop(future)[0], running)
                self.poll()
        finally:
            for future in running:
                future.release()

    def _start(self, job: Job, running: dict[Any, tuple[Job, str | None]]) -> None:
        # A job uses every thread of its worker, so it should go to one that has no other.
        taken = {address for _, address in running.values()}
        free = next((address for address in self.addresses if address not in taken), None)
        place = {"workers": [free], "allow_other_workers": True} if free else {}
        future = self.client.submit(_work, *self.arguments, job, pure=False, **place)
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
        stack.callback(client.close, timeout=_CONNECT_SECONDS)
        searches: list[str] = []

        def set_to(problem: Arrays, poll: Callable[[], None]) -> Cluster:
            cluster = Cluster(client, problem, memory, poll)
            searches.append(cluster.search)
            return cluster

        try:
            yield set_to
        except (OSError, ImportError, _dask.CancelledError, _dask.KilledWorker) as error:
            raise UnriddleError(f"the cluster failed: {error}") from None
        else:
            with suppress(OSError):
                client.run(_forget, searches, on_error="ignore")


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
