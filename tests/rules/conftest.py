"""A fixture for tests that write game files and word lists."""

import sys

import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into an empty working folder, and returns its name."""
    monkeypatch.chdir(tmp_path)
    # Running a game's file puts its folder on the path.
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(name, content):
        text = content if isinstance(content, str) else "\n".join(content) + "\n"
        (tmp_path / name).write_text(text, "utf-8")
        return name

    return write
