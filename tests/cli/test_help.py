"""`--help` groups the commands and their options, and explains each of them."""

import re

import click
import pytest
from support import cli

from unriddle.cli import main
from unriddle.cli.option_groups import GroupedCommand, GroupedOption

# A list of more options than this, with --help among them, needs headings.
MOST_IN_A_FLAT_LIST = 8


def commands_below(group, path=()):
    """Yield the words that name each command under a group, and the command."""
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield (*path, name), command
        if isinstance(command, click.Group):
            yield from commands_below(command, (*path, name))


def options_of(command):
    """Return the command's own options, which do not include --help."""
    return [param for param in command.params if isinstance(param, click.Option)]


def sections(*words):
    """Return the first word of each entry under each heading of a command's help."""
    _, *parts = re.split(r"^(\S.*):$", cli(*words, "--help").out, flags=re.M)
    entries = [re.findall(r"^  ([\w-]+)", body, re.M) for body in parts[1::2]]
    return dict(zip(parts[::2], entries, strict=True))


COMMANDS = dict(commands_below(main.cli))
CROWDED = [words for words in COMMANDS if len(options_of(COMMANDS[words])) >= MOST_IN_A_FLAT_LIST]


@pytest.mark.parametrize("words", CROWDED, ids=" ".join)
def test_many_options_are_grouped_with_the_everyday_ones_first(words):
    command, listed = COMMANDS[words], sections(*words)
    assert isinstance(command, GroupedCommand)
    assert next(iter(listed)) == "Everyday options"
    for option in options_of(command):
        assert isinstance(option, GroupedOption), option.opts
        assert set(option.opts) & set(listed[option.group.heading])
    assert sum(map(len, listed.values())) == len(options_of(command)) + 1


def test_solve_starts_with_what_a_player_needs():
    everyday = sections("solve")["Everyday options"]
    assert everyday == [
        "--top",
        "--try",
        "--secret",
        "--language",
        "--length",
        "--mode",
        "--adversary",
        "--target",
    ]


@pytest.mark.parametrize("words", COMMANDS, ids=" ".join)
def test_every_command_has_an_example_and_explains_every_option(words):
    command = COMMANDS[words]
    assert re.search(rf"Examples?:\n +unriddle {' '.join(words)}\b", command.help)
    assert all(option.help for option in options_of(command))


def test_the_commands_are_grouped_with_the_players_first():
    listed = sections()
    del listed["Options"]
    assert next(iter(listed)) == "For players"
    assert [name for names in listed.values() for name in names] == list(main.COMMANDS)


def test_no_summary_of_a_command_is_cut_off(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert "..." not in cli("--help").out.partition("For players:")[2]
