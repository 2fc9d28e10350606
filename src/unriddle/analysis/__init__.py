"""Judging play: repair, review and benchmarks."""
