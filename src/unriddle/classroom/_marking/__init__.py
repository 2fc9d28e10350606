"""Gives each of a student's functions a verdict: pass, fail, error or missing.

`judging` decides the verdict. `whole_class` applies it to every student for `unriddle check`, and
`self_check` to one function that a student passes in.
"""
