"""The interactive prompts of `unriddle play` and `unriddle assist`.

They read one line at a time, so they work in a pipe as well as on a terminal.
"""
