"""Finding guesses that are worth a look on several boards at once."""
