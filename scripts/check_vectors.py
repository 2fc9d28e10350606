"""Fail if the compiler vectorized a loop for AVX2, but made scalar code of it for AVX-512.

native/shared/vectors.hpp compiles each hot loop twice, inside the functions `with_avx2` and
`with_avx512`. GCC sometimes handles the AVX-512 copy one lane at a time. The results are then
still right, so no test notices, but the loop is much slower. This script compares the machine code
of the two copies of each loop:

    python scripts/check_vectors.py BUILD_FOLDER

It only disassembles object files, with `objdump`, so the processor needs neither instruction set.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# One function in objdump's output: its symbol, and then its instructions, one to a line.
FUNCTION = re.compile(r"^[0-9a-f]+ <(\S+)>:\n((?:.+\n)+)", re.MULTILINE)
# An instruction that extracts one lane from a vector register, or inserts one.
LANE_MOVE = re.compile(r"\tvp(?:extr|insr)[bwdq] ")
# The two function names as they appear in a mangled C++ symbol, each after its length.
AVX2, AVX512 = "9with_avx2", "11with_avx512"
# How many lane moves an AVX-512 loop may have beyond twice those of its AVX2 copy.
EXTRA_LANE_MOVES = 16
# The first bytes of an ELF file, and the value of its field `e_machine` for x86-64.
ELF_MAGIC = b"\x7fELF"
ELF_X86_64 = b"\x3e\x00"


@dataclass
class LoopSize:
    """How many instructions one compiled copy of a loop has, and how many move a single lane."""

    instructions: int = 0
    lane_moves: int = 0


def is_scalar(avx512: LoopSize, avx2: LoopSize) -> bool:
    """Return whether a loop's AVX-512 copy is too large, beside its AVX2 copy, to be vectorized.

    A good copy may be half as long again. It may also move twice as many lanes, since its
    registers have twice as many.
    """
    too_long = avx512.instructions > 2 * avx2.instructions
    too_many_lane_moves = avx512.lane_moves > 2 * avx2.lane_moves + EXTRA_LANE_MOVES
    return too_long or too_many_lane_moves


def can_be_checked(path: Path) -> bool:
    """Return whether a file is an object for x86-64 that has AVX-512 loops and no sanitizers.

    The sanitizers prevent vectorizing.
    """
    data = path.read_bytes()
    is_x86_64 = data[:4] == ELF_MAGIC and data[18:20] == ELF_X86_64
    return is_x86_64 and AVX512.encode() in data and b"__asan_" not in data


def measure_loops(path: Path) -> Iterator[tuple[str, LoopSize, LoopSize]]:
    """Yield each AVX-512 loop in an object file: its symbol, its size, and its AVX2 copy's size."""
    command = ["objdump", "--disassemble", "--no-show-raw-insn", str(path)]
    disassembly = subprocess.check_output(command, text=True)
    sizes: dict[str, LoopSize] = {}
    for symbol, body in FUNCTION.findall(disassembly):
        # A function's clones and cold parts, such as `name.cold`, count with it.
        size = sizes.setdefault(symbol.partition(".")[0], LoopSize())
        size.instructions += body.count("\n")
        size.lane_moves += len(LANE_MOVE.findall(body))
    for symbol, size in sizes.items():
        if AVX512 in symbol:
            yield symbol, size, sizes[symbol.replace(AVX512, AVX2)]


def print_loop(symbol: str, avx512: LoopSize, avx2: LoopSize) -> None:
    """Print a loop's name as it is written in C++, and the sizes of its two copies."""
    print(subprocess.check_output(["c++filt", "--no-params", symbol], text=True).strip())
    for label, size in ("AVX-512", avx512), ("AVX2", avx2):
        print(f"  {label}: {size.instructions:,} instructions, {size.lane_moves} on one lane")


def main() -> None:
    """Check every object file in a build folder, and exit with an error if any loop is scalar."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="a build folder, which is searched for *.o")
    folder = parser.parse_args().folder
    objects = filter(can_be_checked, sorted(folder.rglob("*.o")))
    loops = [loop for path in objects for loop in measure_loops(path)]
    if not loops:
        sys.exit(f"no object file in {folder} has an AVX-512 loop")
    scalar_count = 0
    for symbol, avx512, avx2 in loops:
        if is_scalar(avx512, avx2):
            print_loop(symbol, avx512, avx2)
            scalar_count += 1
    if scalar_count:
        sys.exit(f"{scalar_count} of {len(loops)} AVX-512 loops are scalar code")
    print(f"All {len(loops)} AVX-512 loops match their AVX2 twins")


if __name__ == "__main__":
    main()
