"""Draw docs/results.svg: how many times as fast Unriddle is as each specialist tool.

Every bar is read from a table of docs/results.md, so run this after changing those tables. It
needs matplotlib, which the extra `bench` installs.
"""

import re
from pathlib import Path
from typing import NamedTuple

DOCS = Path(__file__).parents[1] / "docs"
FASTER_COLOR, SLOWER_COLOR = "#2f7d4f", "#b5532a"


class Bar(NamedTuple):
    """One comparison, and where results.md has its ratio."""

    label: str
    # The heading of the section, the first cell of the row, and the heading of the column.
    section: str
    row: str
    column: str


def proof(label: str, row: str) -> Bar:
    """Return the bar for a row of the table of proofs."""
    return Bar(label, "Exact search", row, "Times as fast")


BARS = [
    proof("Prove four Wordle openers (Selby's solver)", "The four openers, summed"),
    proof("Prove Wordle in hard mode (Selby's solver)", "Wordle from salet, hard"),
    proof("Prove Bulls and Cows (mmstrat)", "Bulls and Cows, no repeats"),
    proof("Prove Mastermind 4x7 (mmstrat)", "Mastermind 4x7"),
    proof("Prove Mastermind 4x6 (mmstrat)", "Mastermind 4x6"),
    Bar("Play Quordle (doddle)", "Several boards", "4", "Times as fast"),
    Bar("Solve alphametic sums (CP-SAT)", "Alphametics", "sums", "Ratio"),
    Bar("Solve alphametic products (CP-SAT)", "Alphametics", "products", "Ratio"),
    Bar(
        "Fit Mastermind 20x9's clues (CP-SAT)",
        "Large peg games",
        "Mastermind 20x9",
        "Ratio of totals",
    ),
    Bar("Step one game (TextArena)", "Environments", "`TextEnv`, mastermind", "Ratio"),
    Bar("Step 4,096 games at once (TextArena)", "Environments", "Vector, mastermind", "Ratio"),
]


def read_ratio(results: str, bar: Bar) -> float:
    """Return the figure that a bar stands for, from the text of results.md."""
    _, _, from_heading = results.partition(f"\n## {bar.section}\n")
    section, _, _ = from_heading.partition("\n## ")
    for table in re.findall(r"(?:^\|.*\n)+", section, re.MULTILINE):
        header, *rows = (line.strip("| ").split(" | ") for line in table.splitlines())
        for row in rows:
            if bar.column in header and row[0] == bar.row:
                return float(row[header.index(bar.column)].rstrip("×").replace(",", ""))
    raise SystemExit(f"results.md has no figure for {bar}")


def format_ratio(ratio: float) -> str:
    """Return a bar's label, such as "0.8×" or "109×"."""
    if ratio < 10:
        return f"{ratio:.1f}×"
    return f"{ratio:,.0f}×"


def draw(ratios: list[float], path: Path) -> None:
    """Write the chart. Its scale is logarithmic, and each bar starts from 1, the peer's speed."""
    import matplotlib.pyplot as plt  # Imported late, so that a test can read the ratios without it.

    # Text stays text, and the same figures give the same file.
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "unriddle"})
    plt.rcParams["font.sans-serif"] = ["DejaVu Sans", "Verdana"]
    figure, axes = plt.subplots(figsize=(8.5, 4.4), layout="constrained")
    labels = [bar.label for bar in BARS]
    colors = [FASTER_COLOR if ratio >= 1 else SLOWER_COLOR for ratio in ratios]
    axes.barh(labels, [ratio - 1 for ratio in ratios], left=1, color=colors, height=0.65)
    for index, ratio in enumerate(ratios):
        end = (max(ratio, 1), index)
        axes.annotate(format_ratio(ratio), end, (4, 0), textcoords="offset points", va="center")

    axes.set_xscale("log")
    axes.set_xlim(0.5, 2 * max(ratios))
    axes.set_xticks([1, 10, 100], ["1× (the peer)", "10×", "100×"])
    axes.minorticks_off()
    axes.axvline(1, color="black", linewidth=0.8)
    axes.invert_yaxis()
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    figure.suptitle("How many times as fast Unriddle is as the specialist tool, in CPU time")
    figure.savefig(path, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    text = (DOCS / "results.md").read_text("utf-8")
    draw([read_ratio(text, bar) for bar in BARS], DOCS / "results.svg")
