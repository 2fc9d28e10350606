from unriddle.games.words.family import word_type

SUMMARY = "Find a word with no repeated letter from how many letters a guess shares with it."
JOTTO = word_type("jotto", "Jotto", SUMMARY, repeats=False, clue="common", limit=0)
