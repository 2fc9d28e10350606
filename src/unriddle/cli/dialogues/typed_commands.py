"""Recognises and lists the commands that a player can type at a prompt, such as `undo`.

Guesses are typed at the same prompt, and a command may also be a legal guess, as HINT is in a game
of four-letter words. It is then taken as a guess, and the command needs a slash: `/hint`.

A dialogue keeps its commands in a dictionary from each name to the rest of its line of help, such
as `{"delete": " ROW: remove a row"}`.
"""

from collections.abc import Iterable, Mapping

from unriddle.cli.drawing.layout import with_commas, wrap_pieces, wrap_text
from unriddle.model import Game
from unriddle.util.errors import Malformed, quoted

_ALIASES = {"?": "help", "q": "quit", "exit": "quit", "giveup": "give up", "resign": "give up"}


def parse_command(typed: str, game: Game, names: Iterable[str]) -> tuple[str | None, str]:
    """Return the name of the command on a line and the text after it, or else `(None, typed)`.

    Raise `Malformed` if the line starts with a slash and a letter, but names no command.
    """
    words = typed.removeprefix("/").split()
    has_slash = typed.startswith("/") and typed[1:2].isalpha()
    # A name may have two words, as "give up" does.
    for word_count in (2, 1):
        start = " ".join(words[:word_count])
        name = start.lower()
        # An alias must stand alone, because "q u i l t" is a guess.
        if len(words) == 1:
            name = _ALIASES.get(name, name)
        if name in names and (has_slash or not game.is_legal(start)):
            return name, " ".join(words[word_count:])
    if has_slash:
        raise Malformed(f"there is no command {quoted(typed)}; /help lists them")
    return None, typed


def draw_command_names(game: Game, names: Iterable[str]) -> list[str]:
    """Return wrapped lines that only name the commands: "Commands: hint, why, undo"."""
    return wrap_pieces(["Commands:", *with_commas(_names_to_type(game, names))], hang="  ")


def draw_command_help(game: Game, commands: Mapping[str, str]) -> list[str]:
    """Return the commands one below another, each with its help."""
    lines = []
    for name, help_text in zip(_names_to_type(game, commands), commands.values(), strict=True):
        lines += wrap_text(name + help_text, indent="  ", hang="  ")
    return lines


def _names_to_type(game: Game, names: Iterable[str]) -> list[str]:
    """Return the names, all with a slash in front if any of them is a legal guess."""
    prefix = "/" if any(game.is_legal(name) for name in names) else ""
    return [prefix + name for name in names]
