"""Strategies with the least total, and proofs that none does better."""

from unriddle.search.optimal.proof import OBJECTIVES, Proof, prove
from unriddle.search.optimal.prover import Report

__all__ = ["OBJECTIVES", "Proof", "Report", "prove"]
