"""The site's build fetches only exact versions, and those suit the project's own requirements."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[3]
WHEEL = r"[\w-]+==[\w.]+"


def pins(name):
    lines = (ROOT / "browser" / "pins" / name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("conda.txt", r"[\w.-]+=[\w.]+=\w+"),
        ("npm.txt", r"[\w@/-]+@\d+\.\d+\.\d+"),
        ("pypi-site.txt", WHEEL),
        ("pypi-build.txt", WHEEL),
    ],
)
def test_each_line_is_an_exact_version_and_names_no_host(name, pattern):
    assert pins(name)
    assert [pin for pin in pins(name) if not re.fullmatch(pattern, pin)] == []


def test_the_wheels_are_versions_that_the_project_allows():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    project = settings["project"]
    required = settings["build-system"]["requires"] + project["dependencies"]
    required += project["optional-dependencies"]["languages"]
    pinned = dict(pin.split("==") for pin in pins("pypi-site.txt") + pins("pypi-build.txt"))
    for requirement in map(Requirement, required):
        if requirement.name in pinned:
            assert pinned[requirement.name] in requirement.specifier, requirement
