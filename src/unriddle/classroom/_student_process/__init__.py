"""Runs one student's code in a process of its own, so that a crash costs nobody else.

`client` is the end that the teacher's command holds, and `runner` is the program at the other end.
The remaining modules work inside that program. It is never told the right answers. It is no
sandbox, though: the code runs with the teacher's rights.

A process is started for every student, so whatever `runner` imports at its top must load fast, and
must not load NumPy. That is also why this file imports nothing.

Two terms recur. A *top-level statement* is one outside any function or class, which messages call
"at the left margin". `places` is a `Submission.places`: its keys are the file names of the
student's code, and each value is how a message names that file.
"""
