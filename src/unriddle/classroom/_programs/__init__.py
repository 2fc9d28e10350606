"""Runs a student's program in any language, by a shell command that the teacher gives.

`program` builds and starts it, confined as Python work is. `lines` then asks it questions in the
line protocol of the manual, and `terminal` types to it as a person would.
"""
