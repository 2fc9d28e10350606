"""Stands in for the package wordfreq on the static site, since that needs compiled libraries.

It has the two functions that Unriddle calls to list a language's words, and to rate how fair each
is as a secret. They read files such as `counts/es.best`, which builder/languages.py extracts from
the real package.
"""

from pathlib import Path

_FOLDER = Path(__file__).with_name("counts")


def available_languages() -> set[str]:
    """Return the codes of the languages that have a full list of words."""
    return {path.stem for path in _FOLDER.glob("*.best")}


def get_frequency_list(language: str, wordlist: str = "best") -> list[list[str]]:
    """Return a language's words in bands of equal frequency, the commonest first.

    `wordlist` is "best" for the full list, or "small" for the commoner words. Each line of the file
    is one band. An empty band is kept, since a band's index gives its frequency.
    """
    lines = (_FOLDER / f"{language}.{wordlist}").read_text("utf-8").split("\n")
    return [line.split() for line in lines]
