"""The strategies, which choose the next guess. A `Solver` plays any of them.

`auto` follows the evaluator, the one-step strategies such as `entropy` look one guess ahead, and
`optimal` proves which whole strategy takes the fewest guesses.
"""
