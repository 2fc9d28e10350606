"""Games whose secrets and guesses are the words of a list: Wordle, Distinct Wordle and Jotto.

`family` builds a game from the `options` that they share. `lists` chooses its words, from the
built-in `english` list, another language's (`frequent`, `grading`) or a user's files. `tiling`
turns written words into arrays of letters, and `filters` narrows the secrets by a pattern.
`languages` has each language's letters and keys. `coarse` and `unfair` know the words to avoid.
"""
