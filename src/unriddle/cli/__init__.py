"""The `unriddle` command line, built on Click.

It only reads arguments, calls the rest of Unriddle, and prints what comes back. `main` starts a
command from `commands`; `dialogues` holds the interactive prompts, and `drawing` turns results into
lines of text. The other modules here hold the options and the output that several commands share.
"""
