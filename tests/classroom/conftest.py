import sys

import pytest


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    """Keep a teacher's folder, which loading an exercise adds to the path, from later tests."""
    monkeypatch.setattr(sys, "path", list(sys.path))
