"""Games whose codes are the words of a list."""
