"""The exercises that can be marked. An exercise is a module whose `TASKS` is a list of `Task`.

`task` defines that class, and `registry` loads an exercise by its name. `focdle`, `mastermind` and
`wordmath` are the built-in exercises. A teacher's own file has the same form as those.
"""
