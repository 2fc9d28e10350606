"""On Windows, and only there, the program turns on ANSI escape codes before it draws."""

import sys
from unittest import mock

import pytest

from unriddle.cli import main


@pytest.mark.parametrize(
    ("platform", "steps"),
    [
        ("win32", ["configure_streams", "colorama.just_fix_windows_console", "run"]),
        ("linux", ["configure_streams", "run"]),
    ],
)
def test_escape_codes_are_turned_on_before_the_command_runs(platform, steps):
    calls = mock.Mock()
    with (
        mock.patch.multiple(
            main, run=calls.run, configure_streams=calls.configure_streams, gc=mock.Mock()
        ),
        mock.patch.dict(sys.modules, colorama=calls.colorama),
        mock.patch.dict("os.environ"),
        mock.patch.object(sys, "platform", platform),
        pytest.raises(SystemExit),
    ):
        main.main()
    assert [name for name, _, _ in calls.mock_calls] == steps
