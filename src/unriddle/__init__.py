"""Code-breaking games: play, solve, review and prove."""
