"""The Python side of the search for an alphametic's solutions.

`planning` sets up the native search, which works in machine numbers. `exact` confirms whatever
those cannot settle, and falls back on `intervals` for numbers that are too long to work out.
"""
