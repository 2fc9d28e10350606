"""The table of `solve`: what remains, and the best guesses with their figures."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Literal

from unriddle.model import Position, Shortlist
from unriddle.search.parts import Evidence, Suggestion

Outlook = Literal["guessing", "solved", "contradiction"]


@dataclass(frozen=True)
class Ranking:
    """A sequence of suggestions, best first."""

    position: Position
    suggestions: tuple[Suggestion, ...]
    # The likeliest candidates, and the chance of each where it is known.
    candidates: tuple[str, ...]
    chances: tuple[float, ...]
    # Whether the suggestions' figures come from a sample.
    sampled: bool
    # "optimal" if a completed search showed that no guess is better than the first.
    proof: str = "none"

    def __len__(self) -> int:
        return len(self.suggestions)

    def __iter__(self) -> Iterator[Suggestion]:
        return iter(self.suggestions)

    def __getitem__(self, index: int) -> Suggestion:
        return self.suggestions[index]

    @property
    def status(self) -> Outlook:
        return status_at(self.position)

    @property
    def guess(self) -> str | None:
        return self.suggestions[0].guess if self.suggestions else None

    @property
    def remaining(self) -> int | None:
        size, exact = self.position.candidates.count()
        return size if exact else None

    @property
    def estimate(self) -> int | None:
        """Roughly how many remain, where they could not be counted."""
        size, exact = self.position.candidates.count()
        return None if exact else size

    def as_dict(self) -> dict[str, object]:
        return {
            "status": self.status,
            "guess": self.guess,
            "remaining": self.remaining,
            "estimate": self.estimate,
            "candidates": list(self.candidates),
            "suggestions": [asdict(suggestion) for suggestion in self.suggestions],
            "sampled": self.sampled,
            "proof": self.proof,
            "moves": [move.as_dict() for move in self.position.moves],
        }


def status_at(position: Position) -> Outlook:
    size, exact = position.candidates.count()
    return "guessing" if size > 1 or not exact else "solved" if size else "contradiction"


def ranking(position: Position, advice: Shortlist, top: int, *, weighted: bool) -> Ranking:
    evidence = Evidence.at(position, advice.sample)
    if not weighted:
        evidence = evidence._replace(weights=None)
    suggestions = tuple(map(evidence.suggestion, advice.guesses[:top]))
    candidates = _likeliest(evidence, top)
    return Ranking(position, suggestions, *candidates, evidence.sampled, advice.proof)


def _likeliest(evidence: Evidence, top: int) -> tuple[tuple[str, ...], tuple[float, ...]]:
    space = evidence.position.candidates
    listing = space.listed()
    if listing is None:
        drawn = dict.fromkeys(map(space.alphabet.decode, evidence.codes[: 4 * top]))
        codes = tuple(islice(drawn, top))
        return codes, (1 / max(1, space.count().size),) * len(codes)
    best = listing.likeliest(top)
    codes = tuple(listing[index] for index in best)
    if listing.weights is None:
        return codes, tuple(1 / len(listing) for _ in best)
    return codes, tuple((listing.weights[best] / listing.weights.sum(dtype=float)).tolist())
