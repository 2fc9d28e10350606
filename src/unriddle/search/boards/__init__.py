"""Ways to find promising guesses in games such as Quordle, where a guess plays on every board."""
