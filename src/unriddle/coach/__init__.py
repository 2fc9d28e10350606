"""Games in progress, repair, review and benchmarks."""
