"""Makes the files with which Gradescope and GitHub Classroom mark an exercise.

Students can read all that is in their GitHub repository, so its workflow runs only the self-check.
They cannot read a Gradescope autograder, so that runs the real marker.
"""

import io
import json
import shlex
import sys
import zipfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import yaml

from unriddle.classroom._exercises.exercise import Exercise
from unriddle.classroom._starter.handout import SELF_CHECK_FILE
from unriddle.util.errors import BadFile, quoted

WORKFLOW_FILE = ".github/workflows/classroom.yml"
_STEP_MINUTES = 2

# What pip needs in order to build Unriddle from the folder that it was installed from.
_SOURCE_PARTS = ("pyproject.toml", "CMakeLists.txt", "README.md", "LICENSE", "native", "src")
_BUILT_SUFFIXES = (".pyc", ".so", ".pyd")
# Unix permissions go in the high half of a zip entry's attributes.
_EXECUTABLE, _PLAIN = 0o100755 << 16, 0o100644 << 16

_SETUP = """\
#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder. It installs Unriddle.
set -euo pipefail
cd "${{AUTOGRADER:-/autograder}}"
apt-get update
apt-get install -y g++ git libseccomp2 python3-dev python3-venv
# The system's Python may be too old. uv then fetches a newer one.
python3 -m venv tools
tools/bin/pip install uv
tools/bin/uv venv --python '>=3.11' venv
tools/bin/uv pip install --python venv/bin/python {requirement}
"""
_RUN = """\
#!/usr/bin/env bash
# Gradescope runs this for each submission.
set -uo pipefail
cd "${{AUTOGRADER:-/autograder}}" || exit
# Under this name, all that was handed in is taken as one student's work.
mkdir -p class && cp -R submission class/submission_1
venv/bin/unriddle check {arguments} --format gradescope >marks.json
# Status 1 only means that something is wrong in the work. Any higher one means that nothing could
# be marked, and then no score is given.
status=$?
[ "$status" -le 1 ] || exit "$status"
cp marks.json results/results.json
"""


def github_workflow(exercise: Exercise, points: Mapping[str, float]) -> bytes:
    """Return a GitHub Classroom workflow, which runs the self-check on each part for its points."""
    steps: list[dict[str, object]] = [{"uses": "actions/checkout@v4"}]
    results = {}
    for number, name in enumerate(exercise.part_names, 1):
        test = {
            "test-name": name,
            "command": f"python3 {SELF_CHECK_FILE} {name}",
            "timeout": _STEP_MINUTES,
            "max-score": points.get(name, 1),
        }
        grader = "classroom-resources/autograding-command-grader@v1"
        steps.append({"name": name, "id": f"part{number}", "uses": grader, "with": test})
        results[f"PART{number}_RESULTS"] = "${{ " + f"steps.part{number}.outputs.result" + " }}"
    runners = ",".join(str(step["id"]) for step in steps[1:])
    reporter = "classroom-resources/autograding-grading-reporter@v1"
    steps.append({"uses": reporter, "env": results, "with": {"runners": runners}})
    job = {
        "runs-on": "ubuntu-latest",
        "if": "github.actor != 'github-classroom[bot]'",
        "steps": steps,
    }
    workflow = {
        "name": "Autograding Tests",
        "on": ["push", "repository_dispatch"],
        "permissions": {"checks": "write", "actions": "read", "contents": "read"},
        "jobs": {"run-autograding-tests": job},
    }
    return yaml.safe_dump(workflow, sort_keys=False).encode()


def gradescope_zip(exercise: Exercise, points: Mapping[str, float], no_sandbox: bool) -> bytes:
    """Return a Gradescope autograder. Raise BadFile if Unriddle's own source cannot be found."""
    requirement, contents = _unriddle_source()
    arguments = [exercise.name, "class"]
    if exercise.file:
        contents |= _exercise_files(exercise.file)
        arguments[0] = f"source/exercise/{exercise.file.name}"
    arguments += [f"--points={name}={worth}" for name, worth in points.items()]
    if no_sandbox:
        arguments.append("--no-sandbox")
    scripts = {
        "setup.sh": _SETUP.format(requirement=shlex.quote(requirement)).encode(),
        "run_autograder": _RUN.format(arguments=shlex.join(arguments)).encode(),
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in (scripts | contents).items():
            entry = zipfile.ZipInfo(name)  # It has a fixed date, so the zip is the same each time.
            entry.external_attr = _EXECUTABLE if name in scripts else _PLAIN
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _exercise_files(file: Path) -> dict[str, bytes]:
    """Return a teacher's exercise file, with the modules beside it that it has imported."""
    imported = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    beside = {Path(name) for name in imported if name and Path(name).parent == file.parent}
    return {f"exercise/{path.name}": path.read_bytes() for path in sorted({file, *beside})}


def _unriddle_source() -> tuple[str, dict[str, bytes]]:
    """Return how to install this Unriddle elsewhere: what to tell pip, and the files that it needs.

    An installer records where a package came from, unless that was a package index (PEP 610).
    """
    distribution = metadata.distribution("unriddle")
    origin = json.loads(distribution.read_text("direct_url.json") or "null")
    if origin is None:
        return f"unriddle=={distribution.version}", {}
    url = urlsplit(origin["url"])
    if url.scheme != "file":
        if repository := origin.get("vcs_info"):
            return f"{repository['vcs']}+{origin['url']}@{repository['commit_id']}", {}
        return origin["url"], {}

    path = Path(url2pathname(url.path))
    if path.is_file() and (path.suffix != ".whl" or "linux" in path.name):
        return f"source/{path.name}", {path.name: path.read_bytes()}
    if not (path / "pyproject.toml").is_file():
        raise BadFile(
            f"it needs Unriddle's source, which is not at {quoted(path, 200)}; install Unriddle "
            "again from its source, and keep that folder"
        )
    parts = [path / part for part in _SOURCE_PARTS]
    found = sorted(file for part in parts for file in (part, *part.rglob("*")) if file.is_file())
    return "source/unriddle/", {
        f"unriddle/{file.relative_to(path).as_posix()}": file.read_bytes()
        for file in found
        if file.suffix not in _BUILT_SUFFIXES
    }
