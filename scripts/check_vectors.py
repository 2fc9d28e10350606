"""Fails if the compiler made scalar code for AVX-512 of a loop that it vectorized for AVX2.

Compares each instantiation of `with_avx512` with its `with_avx2` twin. It only disassembles object
files, so the processor needs neither instruction set.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FUNCTION = re.compile(r"^[0-9a-f]+ <(\S+)>:\n((?:.+\n)+)", re.MULTILINE)
LANE_MOVE = re.compile(r"\tvp(?:extr|insr)[bwdq] ")
# As they are in a mangled name.
AVX2, AVX512 = "9with_avx2", "11with_avx512"


@dataclass
class Loop:
    instructions: int = 0
    lane_moves: int = 0  # Instructions that extract or insert one lane.


def is_scalar(wide: Loop, narrow: Loop) -> bool:
    """A sound loop may be half as long again, and move twice the lanes, as it has twice as many."""
    too_long = wide.instructions > 2 * narrow.instructions
    return too_long or wide.lane_moves > 2 * narrow.lane_moves + 16


def can_be_judged(path: Path) -> bool:
    """Whether it is an object for x86-64, and without the sanitizers, which prevent vectorizing."""
    data = path.read_bytes()
    is_x86_64 = data[:4] == b"\x7fELF" and data[18:20] == b"\x3e\x00"
    return is_x86_64 and AVX512.encode() in data and b"__asan_" not in data


def twins_in(path: Path) -> Iterator[tuple[str, Loop, Loop]]:
    """The mangled name of each AVX-512 loop, the loop, and its twin."""
    command = ["objdump", "--disassemble", "--no-show-raw-insn", str(path)]
    loops: dict[str, Loop] = {}
    for symbol, body in FUNCTION.findall(subprocess.check_output(command, text=True)):
        # A function's clones and cold parts, such as `name.cold`, count with it.
        loop = loops.setdefault(symbol.partition(".")[0], Loop())
        loop.instructions += body.count("\n")
        loop.lane_moves += len(LANE_MOVE.findall(body))
    for name, loop in loops.items():
        if AVX512 in name:
            yield name, loop, loops[name.replace(AVX512, AVX2)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a build folder, which is searched for *.o")
    folder = parser.parse_args().folder
    objects = filter(can_be_judged, sorted(folder.rglob("*.o")))
    twins = [twin for path in objects for twin in twins_in(path)]
    if not twins:
        sys.exit(f"no object file in {folder} has an AVX-512 loop")
    scalar = [(name, wide, narrow) for name, wide, narrow in twins if is_scalar(wide, narrow)]
    for name, wide, narrow in scalar:
        print(subprocess.check_output(["c++filt", "--no-params", name], text=True).strip())
        for label, loop in ("AVX-512", wide), ("AVX2", narrow):
            print(f"  {label}: {loop.instructions:,} instructions, {loop.lane_moves} on one lane")
    if scalar:
        sys.exit(f"{len(scalar)} of {len(twins)} AVX-512 loops are scalar code")
    print(f"All {len(twins)} AVX-512 loops match their AVX2 twins")


if __name__ == "__main__":
    main()
