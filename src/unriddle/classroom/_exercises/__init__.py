"""The exercises that can be marked.

`exercise` says what one is, and `registry` loads one by its name. The other modules are the
built-in exercises, each with an `EXERCISE`. A teacher's own file has a list of `Task` in its place.
"""
