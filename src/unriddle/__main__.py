"""Runs the command line, so that `python -m unriddle` does the same as the `unriddle` command."""

from unriddle.cli.main import main

# Worker processes import this module again, and must not run the command a second time.
if __name__ == "__main__":
    main()
