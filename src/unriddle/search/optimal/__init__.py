"""Strategies with the least total, and proofs that none does better."""

from unriddle.search.optimal.prover import OBJECTIVES, LimitUnmet, Proof, Report, prove

__all__ = ["OBJECTIVES", "LimitUnmet", "Proof", "Report", "prove"]
