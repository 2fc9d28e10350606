"""One module for each subcommand of `unriddle`. Each defines a Click command named `command`.

Click prints that function's docstring for `--help`, so it is written for users. The backspace
character on a line of its own stops Click from re-wrapping the paragraph below it. A command that
returns a number exits with that status.
"""
