"""What the command line calls the options of the Python library."""

# The flags that are not simply their keyword with dashes.
_IRREGULAR_FLAGS = {"tries": "--try"}


def flag_name(keyword: str) -> str:
    """Return the flag for a Python keyword, such as "--max-guesses" for "max_guesses"."""
    return _IRREGULAR_FLAGS.get(keyword, "--" + keyword.replace("_", "-"))
