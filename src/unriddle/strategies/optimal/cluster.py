"""Runs the jobs of an exact search on a Dask cluster, so that several machines share one proof.

The user's process is the client. It makes the jobs and merges their outcomes. Each worker builds a
native search `Engine` for the problem, and keeps it from one job to the next. Dask reruns the jobs
of a worker that dies, and workers may join at any time.

Dask is an optional extra, so this module is imported only when a scheduler is asked for.

The search is branch and bound for the decision tree with the fewest guesses. A *job* searches some
first guesses, or the position after one of their clues, and its *outcome* has the bounds that it
proved. A *node* is one guess that the search played out.
"""

import importlib.metadata
import logging
import signal
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NamedTuple

from unriddle.kernels.exact import Engine, ProblemArrays
from unriddle.strategies.optimal.jobs import Job, Outcome
from unriddle.util.errors import BadOption, ClusterFailed, MissingExtra, quoted
from unriddle.util.version import VERSION
from unriddle.util.work import warn

try:
    import distributed
except ImportError:
    raise MissingExtra("cluster") from None

_CONNECT_SECONDS = 10
# How often the client checks its time limit while it waits, and how often it lists the workers.
_POLL_SECONDS = 0.1
_REFRESH_SECONDS = 1
# Dask's own functions have no types.
_dask: Any = distributed

# In a worker process: the engine of each search, by its ID. It remembers bounds between jobs.
_engines: dict[str, Engine] = {}
# An engine runs one job at a time, on all of the worker's threads.
_engine_lock = threading.Lock()


class _Cancelled(Exception):
    """Ends a worker's search, because Dask has cancelled its task."""


def _run_on_worker(
    search_id: str, problem: ProblemArrays, memory: int, job: Job
) -> tuple[Outcome, int] | None:
    """Run a job, and return its outcome and the nodes that it searched, or None if cancelled."""
    worker = _dask.get_worker()
    task_key = worker.get_current_task()

    def stop_if_cancelled() -> None:
        task = worker.state.tasks.get(task_key)
        if task is None or task.state == "cancelled":
            raise _Cancelled

    with _engine_lock, suppress(_Cancelled):
        if search_id not in _engines:
            _engines.clear()  # A client that was killed may have left one behind.
            _engines[search_id] = Engine(*problem, memory, worker.state.nthreads)
        engine = _engines[search_id]
        engine.poll = stop_if_cancelled
        earlier_nodes = engine.nodes
        return job.run(engine), engine.nodes - earlier_nodes
    return None


def _free_engines(search_ids: list[str]) -> None:
    """On a worker, free the engines of searches that have ended."""
    for search_id in search_ids:
        _engines.pop(search_id, None)


@contextmanager
def _as_cluster_failure() -> Iterator[None]:
    """Turn an error into ClusterFailed. Dask passes on whatever went wrong, on any machine."""
    try:
        yield
    except (ClusterFailed, MemoryError):
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0][:200] or type(error).__name__
        raise ClusterFailed(f"the cluster failed: {cause}") from None


def _check_version(machine: str, found: object) -> None:
    """Raise ClusterFailed unless `found`, a version or the error in getting it, is our version."""
    if found != VERSION:
        has = f"has Unriddle {found}" if isinstance(found, str) else "lacks Unriddle"
        raise ClusterFailed(
            f"{machine} {has}; install {VERSION} on the scheduler and on every worker"
        )


class WorkerList:
    """The cluster's workers. Each is asked for its version before it is sent any of our code."""

    def __init__(self, client: Any) -> None:
        self.client = client
        # Those that have the right version, as of the last refresh.
        self.addresses: list[str] = []
        self._refreshed_at = float("-inf")
        self._was_empty = False
        with _as_cluster_failure():
            try:
                found = client.run_on_scheduler(importlib.metadata.version, "unriddle")
            except ImportError as error:
                found = error
        _check_version("the scheduler", found)
        self.refresh()

    def refresh(self) -> list[str]:
        """Return the workers' addresses. They come and go, so the list is renewed now and then.

        Raise ClusterFailed if a new worker lacks Unriddle, or has another version.
        """
        if time.monotonic() - self._refreshed_at < _REFRESH_SECONDS:
            return self.addresses
        versions = {}
        with _as_cluster_failure():
            present = list(self.client.nthreads())
            new = [address for address in present if address not in self.addresses]
            if new:
                versions = self.client.run(
                    importlib.metadata.version, "unriddle", workers=new, on_error="return"
                )
        # One that cannot answer may be leaving, and is asked again if it stays.
        silent = {
            address for address in new if not isinstance(versions.get(address), str | ImportError)
        }
        for address in sorted(set(new) - silent):
            _check_version(f"the worker at {address}", versions[address])
        self.addresses = [address for address in present if address not in silent]
        self._refreshed_at = time.monotonic()
        if not self.addresses and not self._was_empty:
            warn("the scheduler has no workers; waiting for one to join")
        self._was_empty = not self.addresses
        return self.addresses


class _Assignment(NamedTuple):
    """A job that was submitted, and the address of the worker that it was meant for, if any."""

    job: Job
    address: str | None


class Cluster:
    """Runs the jobs of one search on the workers. `LocalRunner` does the same in this process.

    Each worker's engine may remember `memory` bytes. `poll` is called regularly while the client
    waits, and may raise to end the search.
    """

    def __init__(
        self, workers: WorkerList, problem: ProblemArrays, memory: int, poll: Callable[[], None]
    ) -> None:
        self._workers, self._poll = workers, poll
        self._problem, self._memory = problem, memory
        self.search_id = uuid.uuid4().hex
        # How many guesses the workers have played out.
        self.nodes = 0
        self._job_finished = threading.Event()

    @property
    def slots(self) -> int:
        """How many jobs can run at once."""
        return max(1, len(self._workers.refresh()))

    def run(self, jobs: Iterable[Job]) -> Iterator[Outcome]:
        """Yield the jobs' outcomes as they finish.

        A job is taken only when it can start, so that it is made with the latest bounds.
        """
        waiting = iter(jobs)
        running: dict[Any, _Assignment] = {}  # By Dask's future.
        try:
            while True:
                while len(running) < self.slots and (job := next(waiting, None)):
                    self._wait_for_a_worker()
                    self._submit(job, running)
                if not running:
                    return
                self._job_finished.wait(_POLL_SECONDS)
                self._job_finished.clear()
                for future in [future for future in running if future.done()]:
                    with _as_cluster_failure():
                        result = future.result()
                    finished_job = running.pop(future).job
                    if result is None:
                        self._submit(finished_job, running)  # It was cancelled part way.
                        continue
                    outcome, nodes = result
                    self.nodes += nodes
                    yield outcome
                self._workers.refresh()
                self._poll()
        finally:
            for future in running:
                future.release()  # This cancels its task.

    def _wait_for_a_worker(self) -> None:
        while not self._workers.refresh():
            time.sleep(_POLL_SECONDS)
            self._poll()

    def _submit(self, job: Job, running: dict[Any, _Assignment]) -> None:
        """Start a job, and add it to `running`."""
        # A job uses every thread of its worker, so it should go to one that has no other.
        busy = {assignment.address for assignment in running.values()}
        idle = next((address for address in self._workers.addresses if address not in busy), None)
        placement = {"workers": [idle], "allow_other_workers": True} if idle else {}
        arguments = self.search_id, self._problem, self._memory, job
        with _as_cluster_failure():
            future = self._workers.client.submit(
                _run_on_worker, *arguments, pure=False, **placement
            )
        future.add_done_callback(lambda _: self._job_finished.set())
        running[future] = _Assignment(job, idle)


# Returns the runner for one search, given its problem and its `poll` function.
ClusterFactory = Callable[[ProblemArrays, Callable[[], None]], Cluster]


@contextmanager
def connect(scheduler: str, memory: int, threads: int) -> Iterator[ClusterFactory]:
    """Connect to a cluster, and yield a function that makes a `Cluster` for each search.

    `scheduler` is an address, or "local" for `threads` new processes that share `memory` bytes.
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
        workers = WorkerList(client)
        search_ids: list[str] = []

        def make_cluster(problem: ProblemArrays, poll: Callable[[], None]) -> Cluster:
            cluster = Cluster(workers, problem, memory, poll)
            search_ids.append(cluster.search_id)
            return cluster

        yield make_cluster
        with suppress(ClusterFailed), _as_cluster_failure():
            if client.status == "running" and workers.addresses:
                client.run(_free_engines, search_ids, workers=workers.addresses, on_error="ignore")


def _close(client: Any) -> None:
    """Close the connection. A failure no longer matters, since the search is over."""
    with suppress(ClusterFailed), _as_cluster_failure():
        client.close(timeout=_CONNECT_SECONDS)


def dask_setup(worker: object) -> None:
    """Make a local worker ignore Ctrl-C, which reaches it but is the client's to handle.

    Dask calls a function of this name in each module that a worker preloads.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _local_cluster(workers: int) -> Any:
    """Start this many worker processes of one thread each, reachable only from this machine."""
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
