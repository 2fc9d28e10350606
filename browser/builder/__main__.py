"""Takes the folder of the tools, and that of the site."""

import subprocess
import sys
from pathlib import Path

from builder import ROOT
from builder.tools import Tools, fetch


def build(tools: Tools, target: Path) -> None:
    # Late: these need what has only now been fetched.
    from builder import folder, kernels, languages, notices, packs, site

    folder.prepare(target)
    print("Compiling the kernels", flush=True)
    engine = packs.engine_files(tools, kernels.compiled(tools))
    print("Grading the languages", flush=True)
    spoken = languages.language_packs(tools)
    print("Trying the engine", flush=True)
    opened, boards = packs.rehearse(tools, engine, spoken["es"])
    first, rest = packs.engine_packs(tools, engine, opened)
    every = {**first, "rest": rest, **spoken}
    files = site.site_files(every, list(first), boards, notices.notices(tools))
    folder.write(target, files)
    further = sum(len(pack.content) for pack in spoken.values())
    own = sum(map(len, files.values())) - further
    print(f"Wrote {target}: {own / 1e6:.1f} MB, and {further / 1e6:.1f} MB of further languages")


def main() -> None:
    sys.path.append(str(ROOT / "src"))
    from unriddle.util.errors import UnriddleError

    try:
        tools = fetch(Path(sys.argv[1]))
        sys.path.append(str(tools.host))
        build(tools, Path(sys.argv[2]))
    except UnriddleError as error:
        sys.exit(f"Error: {error}")
    except subprocess.CalledProcessError as error:
        sys.exit(f"Error: {Path(error.cmd[0]).name} failed, as it says above")


main()
