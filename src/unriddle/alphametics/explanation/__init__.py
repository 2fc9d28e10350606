"""Explains a sum such as SEND + MORE = MONEY step by step, as a person would work through it.

The method is constraint propagation, with a split into cases whenever it gets stuck. The modules
follow a puzzle from its equation to its sentences:

- `addition` rewrites the sum as one equation for each column.
- `column_rules` says which values one column allows, and `deduce` picks the easiest next deduction.
- `cases` chains deductions into a proof, and `pruning` drops those that the proof does not need.
- `sentences` words each step, with the help of `column_reasons` and `column_text`.
- `steps` has `explain`, which returns it all as plain data. `grading` says how hard the sum is.
"""
