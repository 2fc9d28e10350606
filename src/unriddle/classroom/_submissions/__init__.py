"""Turns the paths that a teacher gives into each student's code, as text. Nothing is run here.

`finding` is the way in, and `model` defines what it returns. A student's process imports `model`
and must start fast, so this file imports nothing.
"""
