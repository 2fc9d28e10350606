"""The text that the page and the terminal both show."""

from unriddle.classroom._similarity.model import Excerpt, Match

_MAX_LINE_CHARACTERS = 400


def printable(text: str) -> str:
    """Return one line of a student's text, with nothing that could steer a terminal or hide."""
    text = text.expandtabs(4)
    if len(text) > _MAX_LINE_CHARACTERS:
        text = text[:_MAX_LINE_CHARACTERS] + "..."
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else "?" for character in text)


def numbered_lines(excerpt: Excerpt) -> list[tuple[int, str]]:
    """Return the excerpt's lines other than blank ones, each with its number."""
    lines = enumerate(excerpt.text.split("\n"), excerpt.first_line)
    return [(number, printable(line.rstrip())) for number, line in lines if line.strip()]


def summary(match: Match) -> str:
    """Return a sentence that says how much the two students have in common."""
    return (
        f"{match.first_share:.0%} of {printable(match.first)}'s code matches"
        f" {match.second_share:.0%} of {printable(match.second)}'s."
    )
