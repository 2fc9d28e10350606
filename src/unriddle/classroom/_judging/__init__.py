"""Decides whether a student's function is right, and names its mistakes.

`task` defines what a teacher writes to describe one function. `functions` judges by that, with the
help of `diagnosis` for wrong answers and `spread` for random ones. The student's code is reached
only through a `student.Student`, so it may be in this process, in another, or in another language.
"""
