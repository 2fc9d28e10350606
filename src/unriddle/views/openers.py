"""The best fixed openings, beside the user's own."""

from dataclasses import dataclass

from unriddle.analysis.openers import Opener, OpenerRanking
from unriddle.util.text import counted
from unriddle.views.phrases import Figures, narrowed_by_probes, percent

_KINDS = {1: "opener", 2: "pair", 3: "triple"}


@dataclass(frozen=True)
class OpenersWords:
    table: Figures
    # The user's own openings, under the same header, and a sentence on each.
    tried: list[list[str]]
    verdicts: list[str]
    note: str
    proof: str


def openers_words(found: OpenerRanking, *, brief: bool = False) -> OpenersWords:
    """A `brief` table leaves out the totals."""
    game, best, kind = found.game, found.openers[0], _KINDS[found.size]
    rows = [*found.openers, *found.tried]
    risky, summed = any(row.win_chance < 1 for row in rows), best.total is not None and not brief

    def named(row: Opener) -> str:
        return ", ".join(map(game.alphabet.shown, row.guesses))

    def cells(row: Opener) -> list[str]:
        about = "~" * (not row.exact)
        return [
            named(row),
            *[about + percent(row.win_chance)] * risky,
            f"{about}{row.expected_guesses:.4f}",
            *[f"{about}{row.total or 0:,}"] * summed,
        ]

    def verdict(row: Opener) -> str:
        rival = f"the best {kind}" + " found" * (not found.proved)
        if row.guesses == best.guesses:
            return f"{named(row)} is {rival}."
        gap, rival = row.expected_guesses - best.expected_guesses, f"{named(best)}, {rival}"
        about = "about " * (not (row.exact and best.exact))
        digits, more = 3 if abs(gap) >= 0.001 else 4, "more" if gap > 0 else "fewer"
        cost = f"{abs(gap):.{digits}f} {more} guesses a game than"
        cost = about + (cost if round(gap, 4) else "as many guesses as")
        return f"{named(row)} takes {cost} {rival}."

    header = ["Opening", *["Win"] * risky, "Guesses", *["Total"] * summed]
    note = "Guesses: expected in a game, with the best play after the opening"
    note += "; all exact." if all(row.exact for row in rows) else "; ~ marks an estimate."
    if narrowed := narrowed_by_probes(game):
        note += f" {narrowed}"
    proof = (
        f"The ranking is proved: every {kind} that may be suggested was valued exactly."
        if found.proved
        else f"The ranking is not proved: it compares {counted(found.valued, f'promising {kind}')}."
    )
    table = Figures(header, list(map(cells, found.openers)), "<".ljust(len(header), ">"))
    tried = found.tried
    return OpenersWords(table, list(map(cells, tried)), list(map(verdict, tried)), note, proof)
