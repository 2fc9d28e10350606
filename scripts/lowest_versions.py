"""Print pip constraints that hold each dependency to the lowest version that we allow.

A lower bound in pyproject.toml is a claim that the tests pass on that version. To check it:

    python scripts/lowest_versions.py > lowest.txt
    pip install --constraint lowest.txt ".[test]" && pytest
"""

import tomllib
from pathlib import Path

PYPROJECT = Path(__file__).parents[1] / "pyproject.toml"


def declared_requirements() -> list[str]:
    """Return what the build, the package and all its extras require."""
    settings = tomllib.loads(PYPROJECT.read_text("utf-8"))
    requirements = settings["build-system"]["requires"] + settings["project"]["dependencies"]
    for extra in settings["project"]["optional-dependencies"].values():
        requirements += extra
    return requirements


def main() -> None:
    for requirement in declared_requirements():
        if ">=" in requirement:
            print(requirement.replace(">=", "==", 1))


if __name__ == "__main__":
    main()
