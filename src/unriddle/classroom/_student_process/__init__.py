"""Runs one student's Python in a confined process of its own.

`client` is the end that the teacher's command holds, and `runner` is the program at the other end.
The remaining modules work inside that program. It is never told the right answers, and nothing that
it says is trusted.

Whatever `runner` imports is within the student's reach. So it imports neither the marking schemes
nor the engine's solvers, and that is also why this file imports nothing.

Two terms recur. A *top-level statement* is one outside any function or class, which messages call
"at the left margin". `places` is a `Submission.places`: its keys are the file names of the
student's code, and each value is how a message names that file.
"""
