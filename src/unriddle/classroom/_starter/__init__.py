"""Writes what a teacher hands out for an exercise, and the files that autograders need.

`writing` is the way in. `stubs` makes the file that students fill in, `handout` the files that go
with it, and `autograders` those for Gradescope and GitHub Classroom. `templates` has the Python
files that are handed out nearly as they stand. They use nothing of Unriddle, and hold no solution.
"""
