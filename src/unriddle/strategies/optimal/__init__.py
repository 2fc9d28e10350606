"""Strategies with the least total, and proofs that none does better."""
