"""The command `unriddle serve` starts, reports its faults and stops cleanly."""

import os
import re
import signal
import socket
import subprocess
import sys
from importlib.metadata import requires
from types import ModuleType

import httpx
import pytest
from packaging.requirements import Requirement
from support import COMMAND, cli


@pytest.mark.skipif(sys.platform != "linux", reason="needs signals and XDG_CONFIG_HOME")
def test_it_serves_on_loopback_and_a_game_outlives_a_restart(tmp_path):
    body = {"setup": {"game": "bagels", "options": {"length": 9}}, "gave_up": True}
    secrets = []
    for _ in range(2):
        with subprocess.Popen(
            [*COMMAND, "serve", "--port", "0"],
            env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                url = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
                reply = httpx.post(f"{url}api/v1/play", json=body, timeout=60, trust_env=False)
            finally:
                process.send_signal(signal.SIGINT)
            assert (process.stderr.read(), process.wait()) == ("", 0)
        body["host"] = reply.json()["host"]
        secrets.append(reply.json()["view"]["secret"])
    assert secrets[0] == secrets[1]


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = cli("serve", "--port", port)
    assert outcome.status == 2 and f"port {port}" in outcome.err


def test_an_empty_host_is_not_taken_for_every_address():
    assert "--host needs an address" in cli("serve", "--host", "").err


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    outcome = cli("serve")
    assert outcome.status == 2 and "'web' extra" in outcome.err


def test_an_old_pydantic_is_named_as_a_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pydantic", ModuleType("pydantic"))
    for name in ("unriddle.web.app", "unriddle.web.routing"):
        monkeypatch.delitem(sys.modules, name)
    outcome = cli("serve")
    assert outcome.status == 2 and "'web' extra" in outcome.err


def test_the_web_extra_rules_out_pydantic_1():
    (wanted,) = (Requirement(text) for text in requires("unriddle") if text.startswith("pydantic"))
    assert wanted.marker.evaluate({"extra": "web"}) and "1.10.22" not in wanted.specifier
