import re
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import asdict
from functools import wraps
from itertools import islice
from typing import Any

import click

from unriddle.alphametics import composing, drawing, explaining
from unriddle.alphametics.hints import hint_for
from unriddle.alphametics.puzzle import Puzzle, name_of, read
from unriddle.alphametics.solving import Solution, Solutions, every_digit
from unriddle.alphametics.typed import too_long
from unriddle.alphametics.wording import how_many
from unriddle.cli.output import JsonStream, json_option, notice, print_json, progress_bar, say
from unriddle.util.decoding import decode
from unriddle.util.errors import BadOption, quoted
from unriddle.util.limits import MAX_PUZZLE_BYTES
from unriddle.util.work import Progress

_INTERRUPTED = 130
_PATIENCE = 0.3
# A puzzle may start with a minus sign.
_TAKES_PUZZLE = {"ignore_unknown_options": True}

base_option = click.option("--base", default=10, metavar="B", help="From 2 to 36; 10 unless given.")
lone_zero_option = click.option("--lone-zero", is_flag=True, help="A one-letter word may be 0.")
encoding_option = click.option("--encoding", help="How the input was saved, if it is misread.")


@click.group()
def command() -> None:
    """Solve, explain and compose puzzles like SEND + MORE = MONEY.

    \b
    Examples:
      unriddle alphametic solve "SEND + MORE = MONEY"
      unriddle alphametic explain "TO + GO = OUT"
      unriddle alphametic compose words.txt --addends 3
    """


def puzzle_options(function: Callable[..., int]) -> Callable[..., int]:
    """Adds the PUZZLE argument and the rules, and passes them on as `puzzle`."""

    @click.argument("parts", metavar="PUZZLE", nargs=-1, required=True)
    @base_option
    @click.option("--max-digit", type=int, metavar="D", help="Letters stand for 0 to D.")
    @lone_zero_option
    @encoding_option
    @click.option("--fix", multiple=True, metavar="S=9,...", help="Give letters their digits.")
    @wraps(function)
    def with_puzzle(parts: tuple[str, ...], fix: tuple[str, ...], **given: Any) -> int:
        for part in parts:
            if re.fullmatch(r"--[a-z][-a-z]*(=\w*)?", part):
                raise click.NoSuchOption(part)
        rules = {name: given.pop(name) for name in ("base", "max_digit", "lone_zero")}
        encoding = given.pop("encoding")
        puzzle = read(_standard_input(encoding) if parts == ("-",) else " ".join(parts), **rules)
        if root := re.search(r"\^ *1 */ *\d+", str(puzzle)):
            notice(f"{root[0]} is a power of 1, and then a division; a root needs brackets: ^(1/2)")
        for entry in re.sub(r"\s*[=:]\s*", "=", " ".join(fix)).replace(",", " ").split():
            if not (match := re.fullmatch(r"(.+)=(?:([0-9]{1,9})|([A-Za-z]))", entry)):
                raise BadOption(
                    f"--fix takes a letter and its digit, like S=9, not {quoted(entry)}"
                )
            digit = int(match[2]) if match[2] else int(match[3], 36)
            puzzle.fixed = puzzle.assignment({match[1]: digit})
        return function(puzzle=puzzle, **given)

    return with_puzzle


@command.command(context_settings=_TAKES_PUZZLE)
@puzzle_options
@click.option(
    "--limit", type=click.IntRange(0, 10**18), metavar="N", help="Stop after N solutions."
)
@json_option
def solve(puzzle: Puzzle, limit: int | None, as_json: bool) -> int:
    """Find every solution. A PUZZLE of - is read from standard input.

    \b
    Examples:
      unriddle alphametic solve "SEND + MORE = MONEY"
      unriddle alphametic solve "YOU = ME^2; M < E" --limit 1
      unriddle alphametic solve "TO + TO = FOR" --base 6
      unriddle alphametic solve "?3 * ? = 1?1"
      unriddle alphametic solve - < division.txt
    """
    count, more = 0, False
    report = _JsonReport(puzzle) if as_json else None
    with _Waiting("Searching") as waiting:
        solutions = Solutions(puzzle, progress=waiting.update)
        for solution in islice(solutions, limit or None):
            count += 1
            if report:
                report.add(solution)
            else:
                waiting.clear()
                digits = " ".join(f"{letter}={digit}" for letter, digit in solution.items())
                say(f"{drawing.as_text(puzzle, every_digit(solution))}\n{digits}".rstrip() + "\n")
        more = next(solutions, None) is not None
    unique = False if more or count > 1 else count == 1 if solutions.complete else None
    if report:
        report.end(count=count, complete=solutions.complete, unique=unique, reason=solutions.reason)
    elif not solutions.complete:
        rest = "there are more" if more else "there may be more"
        say(f"Stopped after {how_many(count, 'solution')}; {rest}.")
    elif count:
        say("The solution is unique." if unique else f"{how_many(count, 'solution')}.")
    else:
        say(f"{drawing.as_read(puzzle)}\n")
        say(f"No solution: {reason}." if (reason := solutions.reason) else "No solution.")
    return _INTERRUPTED if waiting.interrupted else 0 if count else 1


class _JsonReport:
    """Solutions go out as they are found. Their filled texts come after, so they wait in a file."""

    def __init__(self, puzzle: Puzzle) -> None:
        from tempfile import SpooledTemporaryFile

        self._out, self._has_blanks = JsonStream(), bool(puzzle.blanks)
        self._texts = SpooledTemporaryFile(2**20, "w+", encoding="utf-8")  # noqa: SIM115
        self._out.put(puzzle=str(puzzle))
        self._out.begin_list("solutions")

    def add(self, solution: Solution) -> None:
        if self._has_blanks:
            self._texts.write(solution.filled.replace("\n", "\t") + "\n")
        self._out.add(solution)

    def end(self, **ending: object) -> None:
        with self._texts as texts:
            if self._has_blanks:
                self._out.begin_list("filled")
                texts.seek(0)
                for line in texts:
                    self._out.add(line[:-1].replace("\t", "\n"))
        self._out.put(**ending)
        self._out.close()


@command.command(context_settings=_TAKES_PUZZLE)
@puzzle_options
@click.option("--hint", is_flag=True, help="Give only the next step, after any --fix.")
@click.option("--max-steps", default=explaining.DEFAULT_STEPS, metavar="N", help="Stop after N.")
@json_option
def explain(puzzle: Puzzle, hint: bool, max_steps: int, as_json: bool) -> int:
    """Work through a sum column by column, as a person would.

    \b
    Examples:
      unriddle alphametic explain "SEND + MORE = MONEY"
      unriddle alphametic explain "SEND + MORE = MONEY" --hint --fix M=1,O=0
    """
    budget = explaining.DEFAULT_BUDGET * max(1, min(max_steps, 10**6) // explaining.DEFAULT_STEPS)
    explanation = None if hint else explaining.explanation_of(puzzle, max_steps, budget)
    result = asdict(explanation) if explanation and as_json else {}
    if explanation and explanation.steps:
        kinds = {step.kind for step in explanation.steps}
        unsolvable = explanation.complete and "solution" not in kinds
        lines = _numbered(puzzle, explanation)
    else:
        digits = {name_of(symbol): digit for symbol, digit in puzzle.fixed.items()}
        puzzle.fixed = {}
        advice = hint_for(puzzle, digits, budget)
        unsolvable = advice.kind in ("take-back", "no-solution")
        result, lines = result | {"hint": asdict(advice)}, advice.text
    if as_json:
        print_json({"puzzle": str(puzzle), **result})
    else:
        say(lines)
    return int(unsolvable)


@command.command()
@click.argument("wordfile", type=click.Path(), required=False)
@click.option("--addends", type=int, metavar="N", help="Words to add or multiply; 2 unless given.")
@click.option("--operator", default="+", metavar="+|*", help="Sums, or products.")
@click.option("--result", metavar="WORD", help="The only total to try. It need not be listed.")
@click.option("--doubly-true", is_flag=True, help="Sums of English numbers, true as words too.")
@click.option("--up-to", type=int, metavar="N", help="Their largest number; 100 unless given.")
@base_option
@lone_zero_option
@encoding_option
@click.option("--word-column", metavar="NAME", help="Its header or number, or all, if in doubt.")
@click.option("--threads", type=int, metavar="N", help="One a core unless given.")
@json_option
def compose(doubly_true: bool, as_json: bool, **options: Any) -> int:
    """Find every sum or product of listed words that has exactly one solution.

    \b
    Examples:
      unriddle alphametic compose planets.txt --addends 4
      unriddle alphametic compose words.txt --result money
      unriddle alphametic compose rainbow.txt --operator "*"
      unriddle alphametic compose --doubly-true --up-to 100
    """
    given = {name: value for name, value in options.items() if value is not None}
    count, out = 0, JsonStream()
    out.begin_list("puzzles")
    with _Waiting("Composing") as waiting:
        search = _doubly_true if doubly_true else _from_file
        for found in search(progress=waiting.update, **given):
            count += 1
            if as_json:
                out.add(vars(found))
            else:
                waiting.clear()
                say(f"{found.grade:<10}{found.puzzle}" if found.grade else found.puzzle)
    if as_json:
        out.put(count=count, complete=not waiting.interrupted)
        out.close()
    else:
        summary = how_many(count, "puzzle")
        if size := given.get("addends", 0 if doubly_true else 2):
            summary += f" with {size} {'addends' if given['operator'] == '+' else 'factors'}"
        say(f"Stopped after {summary}." if waiting.interrupted else f"{summary.capitalize()}.")
    return _INTERRUPTED if waiting.interrupted else 0 if count else 1


def _from_file(
    wordfile: str | None = None,
    encoding: str | None = None,
    word_column: str | None = None,
    **options: Any,
) -> Iterator[composing.Composed]:
    if wordfile is None:
        raise BadOption("give a file of words, or --doubly-true")
    if "up_to" in options:
        raise BadOption("--up-to goes with --doubly-true")
    listed = composing.words_from(wordfile, encoding, word_column)
    notice(*listed.notices)
    return composing.compose(listed.words, **options)


def _doubly_true(operator: str, **options: Any) -> Iterator[composing.Composed]:
    if operator != "+":
        raise BadOption("--doubly-true makes only sums, so it takes no --operator")
    if options.keys() & {"wordfile", "encoding", "word_column"}:
        raise BadOption("--doubly-true has its own words: it takes no file, nor options for one")
    return composing.compose_doubly_true(**options)


@command.command()
def menu() -> None:
    """Choose from well-known puzzles, or enter your own.

    \b
    Example:
      unriddle alphametic menu
    """
    from unriddle.classroom import _menu

    _menu.run()


def _numbered(puzzle: Puzzle, explanation: explaining.Explanation) -> str:
    lines = [drawing.as_text(puzzle, {}), ""]
    width = len(str(len(explanation.steps)))
    edge = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for number, step in enumerate(explanation.steps, 1):
        start = f"{number:>{width}}. " + "  " * step.depth
        wrapped = textwrap.wrap(step.text, max(30, edge - len(start)))
        lines.append(start + f"\n{' ' * len(start)}".join(wrapped))
    return "\n".join([*lines, "", explanation.summary])


def _standard_input(encoding: str | None) -> str:
    most = 4 * MAX_PUZZLE_BYTES  # The limit is on UTF-8, and the input may be wider.
    data = getattr(sys.stdin, "buffer", sys.stdin).read(most + 1)
    if len(data) > most:
        raise too_long()
    text, _, notices = (data, "", []) if isinstance(data, str) else decode(data, "puzzle", encoding)
    notice(*notices)
    return text


class _Waiting(ExitStack):
    """A progress bar that shows only between results. It also notes and absorbs Ctrl-C."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self.interrupted, self._label = False, label
        self.clear()

    def clear(self) -> None:
        self.close()
        self._due = time.monotonic() + _PATIENCE
        self._bar: Progress | None = None

    def update(self, done: int, total: int) -> None:
        if not self._bar and sys.stderr.isatty() and time.monotonic() > self._due:
            self._bar = self.enter_context(progress_bar(self._label))
        if self._bar:
            self._bar(done, total)

    def __exit__(self, *details: Any) -> bool:
        super().__exit__(*details)
        self.interrupted = details[0] is KeyboardInterrupt
        return self.interrupted
