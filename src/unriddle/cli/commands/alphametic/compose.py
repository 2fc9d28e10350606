"""`unriddle alphametic compose`: makes puzzles from a file of words, or from English numbers.

An alphametic is a sum such as SEND + MORE = MONEY, in which each letter stands for a different
digit. It is *doubly true* if its words are numbers that also add up as they are read. The exit
status is 1 if no puzzle is found, and 130 after Ctrl-C.
"""

from collections.abc import Iterator
from typing import Any

import click

from unriddle.alphametics.composition.compose import compose, compose_doubly_true, read_word_list
from unriddle.alphametics.composition.word_search import ComposedPuzzle
from unriddle.alphametics.counts import counted_or_no
from unriddle.cli.commands.alphametic.options import base_option, encoding_option, lone_zero_option
from unriddle.cli.commands.alphametic.progress import SearchProgress
from unriddle.cli.option_groups import EVERYDAY, OTHER, GroupedCommand, OptionGroup
from unriddle.cli.output import JsonStream, json_option, print_line, print_notice
from unriddle.util.errors import BadOption

_NUMBER_WORDS = OptionGroup(10, "Sums of numbers, such as THREE + SEVEN")


@click.command("compose", cls=GroupedCommand)
@click.argument("wordfile", type=click.Path(), required=False)
@EVERYDAY.option(
    "--addends", type=int, metavar="N", help="How many words to add or multiply. [default: 2]"
)
@EVERYDAY.option(
    "--result", metavar="WORD", help="Make only this total. It need not be in the file."
)
@EVERYDAY.option(
    "--operator", default="+", metavar="+|*", help="Add the words, or multiply them. [default: +]"
)
@_NUMBER_WORDS.option(
    "--doubly-true",
    is_flag=True,
    help="Use English numbers and no file, and keep the sums that are also true as words. They may "
    "have any number of words, unless you give --addends.",
)
@_NUMBER_WORDS.option(
    "--up-to", type=int, metavar="N", help="Use the numbers from ONE to N. [default: 100]"
)
@base_option
@lone_zero_option
@encoding_option
@OTHER.option(
    "--word-column",
    metavar="NAME",
    help="Which column of the file has the words: its heading, its number, or all.",
)
@OTHER.option(
    "--threads", type=int, metavar="N", help="How many threads to use. [default: one a core]"
)
@json_option
def command(doubly_true: bool, as_json: bool, **options: Any) -> int:
    """Make new puzzles from a file of words.

    It finds every sum or product of words from WORDFILE that makes another of them in exactly one
    way, and says how hard each sum is.

    \b
    Examples:
      unriddle alphametic compose planets.txt --addends 4
      unriddle alphametic compose words.txt --result money
      unriddle alphametic compose rainbow.txt --operator "*"
      unriddle alphametic compose --doubly-true --up-to 100
    """
    # Options that were not given are left out, so that the library's defaults apply.
    given = {name: value for name, value in options.items() if value is not None}
    search = _from_numbers if doubly_true else _from_file
    count = 0
    stream = JsonStream()  # It prints nothing unless it is added to and closed.
    stream.begin_list("puzzles")
    with SearchProgress("Composing") as progress:
        for found in search(progress=progress.update, **given):
            count += 1
            if as_json:
                stream.add(vars(found))
            else:
                progress.hide()
                # A grade says how hard a sum is. Products have none.
                print_line(f"{found.grade:<10}{found.puzzle}" if found.grade else found.puzzle)

    if as_json:
        stream.put(count=count, complete=not progress.interrupted)
        stream.close()
    else:
        addends = given.get("addends", None if doubly_true else 2)
        print_line(_summary(count, addends, given["operator"], progress.interrupted))
    return progress.exit_status(count)


def _from_file(
    wordfile: str | None = None,
    encoding: str | None = None,
    word_column: str | None = None,
    **options: Any,
) -> Iterator[ComposedPuzzle]:
    """Return the puzzles from a file's words, after printing any notices about reading it."""
    if wordfile is None:
        raise BadOption("give a file of words, or --doubly-true")
    if "up_to" in options:
        raise BadOption("--up-to goes with --doubly-true")
    word_list = read_word_list(wordfile, encoding, word_column)
    print_notice(*word_list.notices)
    return compose(word_list.words, **options)


def _from_numbers(operator: str, **options: Any) -> Iterator[ComposedPuzzle]:
    """Return the doubly true sums, or raise BadOption for an option that does not go with them."""
    if operator != "+":
        raise BadOption("--doubly-true makes only sums, so it takes no --operator")
    if options.keys() & {"wordfile", "encoding", "word_column"}:
        raise BadOption("--doubly-true has its own words: it takes no file, nor options for one")
    return compose_doubly_true(**options)


def _summary(count: int, addends: int | None, operator: str, interrupted: bool) -> str:
    """Return the last line, such as "3 puzzles with 2 addends." None means any number of them."""
    summary = counted_or_no(count, "puzzle")
    if addends:
        summary += f" with {addends} {'addends' if operator == '+' else 'factors'}"
    return f"Stopped after {summary}." if interrupted else f"{summary.capitalize()}."
