"""Finding guesses that are worth a look, and how a guess splits the candidates."""
