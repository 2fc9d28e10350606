"""Games whose codes are equations."""
