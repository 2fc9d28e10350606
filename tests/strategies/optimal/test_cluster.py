"""Proofs on real Dask worker processes, all on loopback."""

import importlib.metadata
import socket
import sys

import pytest
from support import cli

import unriddle
from unriddle.model.board import Board
from unriddle.strategies.optimal import prover
from unriddle.strategies.optimal.proof import prove
from unriddle.util.errors import BadOption, ClusterFailed

distributed = pytest.importorskip("distributed")

from unriddle.strategies.optimal import cluster as ours  # noqa: E402


@pytest.fixture(scope="module")
def cluster():
    with ours._local_cluster(2) as started:
        yield started


@pytest.mark.parametrize(
    ("game", "objective"),
    [
        (unriddle.game("mastermind"), "total"),  # Few openers, so they are shared out by parts.
        (unriddle.game("mastermind"), "worst"),
        (unriddle.game("nerdle", length=5), "total"),
    ],
)
def test_a_cluster_gives_the_same_tree(cluster, game, objective):
    alone = prove(Board(game), objective=objective)
    spread = prove(Board(game), objective=objective, scheduler=cluster.scheduler_address)
    assert list(spread.paths()) == list(alone.paths()) and spread.proof == "optimal"


@pytest.mark.slow
def test_a_worker_killed_part_way_loses_nothing(cluster, monkeypatch):
    monkeypatch.setattr(prover, "_REPORT_SECONDS", 0)
    killed = []

    def kill_a_busy_worker(best, bound):
        for nanny in cluster.workers.values():
            state = cluster.scheduler.workers.get(nanny.worker_address)
            if not killed and state and any("_work" in str(t.key) for t in list(state.processing)):
                killed.append(nanny.pid)
                nanny.process.process._process.kill()

    position = Board(unriddle.game("mastermind", colors=7))
    proof = prove(position, scheduler=cluster.scheduler_address, report=kill_a_busy_worker)
    assert killed and (proof.total, proof.proof) == (11228, "optimal")


def test_a_scheduler_of_another_version_is_named(cluster, monkeypatch):
    monkeypatch.setattr(ours, "VERSION", "0.1")
    with pytest.raises(ClusterFailed, match=r"the scheduler has Unriddle .*; install 0\.1"):
        prove(Board(unriddle.game("mastermind")), scheduler=cluster.scheduler_address)


def test_a_worker_without_unriddle_is_named(cluster, monkeypatch):
    run = distributed.Client.run

    def ask_for_another(client, function, _, **options):
        assert function is importlib.metadata.version  # Nothing of ours, which it could not load.
        return run(client, function, "not-installed", **options)

    monkeypatch.setattr(distributed.Client, "run", ask_for_another)
    with pytest.raises(ClusterFailed, match=r"the worker at \S+ lacks Unriddle"):
        prove(Board(unriddle.game("mastermind")), scheduler=cluster.scheduler_address)


def test_a_wait_for_workers_is_announced(caplog):
    with ours._local_cluster(0) as empty, ours.connect(empty.scheduler_address, 1, 1):
        assert "the scheduler has no workers" in caplog.text


def test_a_cluster_that_fails_leaves_the_best_tree_so_far(cluster, monkeypatch, caplog):
    def refuse(*_, **__):
        raise OSError("the line is dead")

    monkeypatch.setattr(distributed.Client, "submit", refuse)
    stopped = prove(Board(unriddle.game("mastermind")), scheduler=cluster.scheduler_address)
    assert stopped.proof == "none" and stopped.lower_bound <= 5625 <= stopped.total
    assert "the cluster failed: the line is dead" in caplog.text


def test_the_command_starts_its_own_cluster():
    flags = "tree mastermind --length 3 --strategy optimal --scheduler local --threads 2 --json"
    result = cli(*flags.split()).json
    assert (result["total"], result["proof"]) == (854, "optimal")


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(ours, "_CONNECT_SECONDS", 0.2)
    position = Board(unriddle.game("mastermind", length=2))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "carrier://pigeon", " ":
            with pytest.raises(BadOption, match="scheduler"):
                prove(position, scheduler=address)


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, ours.__name__)
    outcome = cli("tree", "mastermind", "--strategy", "optimal", "--scheduler", "local")
    assert outcome.status == 2 and "'cluster' extra" in outcome.err
