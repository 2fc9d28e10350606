"""Plays students' solvers on the same secrets, for `unriddle bench --player`.

`contest` is the way in. `entrants` finds the solvers, `contestants` runs them, and `referee` plays
their games. `standings` holds and compares the results, and `optima` knows the best mean that any
solver could reach in some games.
"""
