"""The strategies, which choose a guess: `auto`, the one-step rules and the exact search."""
