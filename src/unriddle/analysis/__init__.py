"""Judging play: how good a finished game, an opening or a whole strategy is.

- `review` judges one game turn by turn, with `luck`. `grading` judges a file of many games, with
  `regret`.
- `bench` counts the guesses that a strategy needs, and `strategy` also keeps its whole tree.
- `openers` ranks fixed openings.
- `diagnosis` explains clues that no secret fits, with `repair` and `repair_search`.

The estimates of how good a single guess is all come from `unriddle.evaluate`. The results here are
data, which `unriddle.views` puts into words.
"""
