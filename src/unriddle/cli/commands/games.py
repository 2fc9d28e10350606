import click

from unriddle.cli.output import json_option, print_json, say
from unriddle.games.game_type import GameType
from unriddle.games.registry import GAME_TYPES
from unriddle.model import Option


@click.command()
@json_option
def command(as_json: bool) -> None:
    """List the games and their options.

    \b
    Example:
      unriddle games
    """
    kinds = GAME_TYPES.values()
    if as_json:
        print_json({"games": [_described(kind) for kind in kinds]})
        return
    for kind in kinds:
        say(f"{kind.name}: {kind.summary}")
        for option in kind.options:
            say(f"    {_usage(option)}")


def _described(kind: GameType) -> dict[str, object]:
    options = {option.name: option.default for option in kind.options}
    return {"name": kind.name, "summary": kind.summary, "clue": kind.clue, "options": options}


def _usage(option: Option) -> str:
    if option.kind == "flag":
        return f"{option.flag}  (off unless given)"
    values = {"number": f"{option.low}..{option.high}", "words": "FILE", "text": "TEXT"}
    default = "" if option.default is None else f"  (default {option.default})"
    return f"{option.flag} {values.get(option.kind) or '|'.join(option.choices)}{default}"
