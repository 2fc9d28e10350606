"""Runs code that is not trusted, confined by the operating system, in a scratch folder.

Three kinds of process take part:

    the command    holds the answers and the secrets. It uses `opening`, the way into this package.
    a supervisor   is started by the command, and is told nothing secret. It forks one confined
                   process at a time, watches what that uses, and kills it if the command goes.
    a confined     process shuts itself in, and then runs a student's code.

Forking costs a few milliseconds, where starting Python anew would cost more than most marking does.
This package knows nothing of students, exercises or games.
"""
