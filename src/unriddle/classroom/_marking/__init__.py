"""Gives each part of a student's work a verdict: pass, fail, error or missing.

`whole_class` does that for `unriddle check`, through `python_work` or `other_work` for each
student. `self_check` does it for one function that a student passes in. `feedback_files` saves the
results.
"""
