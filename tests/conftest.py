import os
import signal
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings
from support import TOY, unexpected

from unriddle.games.game_type import type_of
from unriddle.games.registry import GAME_TYPES

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would the commands that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption(
        "--both-forms",
        action="store_true",
        help="run every test of the page on the static site as well as on the server",
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """A command that runs in a process of its own fails its test by stray standard error too."""
    report = yield
    starts_commands = hasattr(item.module, "COMMAND") and report.when == "call"
    if starts_commands and report.passed and (lines := unexpected(report.capstderr)):
        report.outcome, report.longrepr = "failed", "\n".join(["Stray standard error:", *lines])
    return report


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """The tests neither trust nor touch the lists that a user has kept."""
    with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(tmp_path_factory.mktemp("cache"))):
        yield


@pytest.fixture(scope="session")
def published():
    """The options that select Wordle's published lists, which the project does not ship."""
    if not (folder := os.environ.get("UNRIDDLE_LISTS")):
        pytest.skip("set UNRIDDLE_LISTS to the folder with Wordle's published lists")
    return {
        "answers": str(Path(folder, "answers-2315.txt")),
        "guesses": str(Path(folder, "guesses-12972.txt")),
    }


@pytest.fixture
def toy(monkeypatch):
    """The toy game, registered for the command line and the page."""
    monkeypatch.setitem(GAME_TYPES, "toy", type_of(TOY, ""))
    return TOY
