from unriddle.games.words.family import word_type

WORDLE = word_type("wordle", "Wordle", "Find a word from tiles.")
SUMMARY = "Find a word with no repeated letter from tiles."
DISTINCT_WORDLE = word_type("distinct-wordle", "Distinct Wordle", SUMMARY, repeats=False)
