"""Lets a command take arguments that start with a dash.

A Wordle clue such as `--Y-G` and a guess at an equation such as `-1+2*3=5` both look like options
to Click. So the command line is sorted first, and the arguments are put after `--`:

    wordle crane --Y-G --top 3    becomes    --top 3 -- wordle crane --Y-G
"""

import click

from unriddle.cli.option_groups import GroupedCommand

# The letters that people type for the colours of tiles, such as g for green.
_TILE_LETTERS = "gypbxwGYPBXW"


class DashedArgumentsCommand(GroupedCommand):
    """A command whose arguments, which are guesses and clues, may start with a dash."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Move the options in front of the arguments, and then let Click parse them all."""
        flags_with_values = {
            flag
            for param in self.get_params(ctx)
            if isinstance(param, click.Option) and not param.is_flag
            for flag in param.opts
        }
        options: list[str] = []
        arguments: list[str] = []
        words = iter(args)
        for word in words:
            if word == "--":
                arguments.extend(words)
            elif word in flags_with_values:
                value = next(words, None)
                if value is None:
                    # Leave the flag last, so that Click reports its missing value.
                    return super().parse_args(ctx, [*options, word])
                options += [word, value]
            elif _looks_like_option(word):
                options.append(word)
            else:
                arguments.append(word)
        return super().parse_args(ctx, [*options, "--", *arguments])


def _looks_like_option(word: str) -> bool:
    """Return whether a word is meant as an option, even a misspelt one that Click will refuse."""
    name = word.partition("=")[0]
    if not name.startswith("-") or name.startswith("- "):
        return False
    # A row of tiles, such as --Y-G, has dashes and letters too, but only the letters of tiles.
    return any(character.isalpha() and character not in _TILE_LETTERS for character in name)
