import contextlib
import re
from collections.abc import Sequence
from dataclasses import astuple

import click

from unriddle.analysis.repair import Diagnosis
from unriddle.cli.commands.review import offer_review
from unriddle.cli.drawing.advice import advice, counted_board, repairs
from unriddle.cli.drawing.paint import prose
from unriddle.cli.options import CodesCommand, GameSetup, game_options, solver_options, try_option
from unriddle.cli.prompt import Screen, command_help, command_in, command_list
from unriddle.model.position import clues_in
from unriddle.playing.assist import Assist
from unriddle.reading.boards import typed_rows
from unriddle.reading.moves import cut_move, read_move
from unriddle.reading.share import read_played
from unriddle.search.likeliest import likeliest
from unriddle.strategies.ranking import MAX_TOP, ranking
from unriddle.strategies.solver import Solver
from unriddle.util.errors import Malformed, TooLarge, UnriddleError, check_number, quoted, reads
from unriddle.util.text import some
from unriddle.views.advice import MATCHES, assist_view, diagnosis_of

COMMANDS = {
    "undo": ": take back the last change",
    "edit": " ROW [GUESS] [CLUE]: change a row",
    "delete": " ROW: remove a row",
    "fix": " [N]: apply a repair when nothing fits",
    "why": " [ROW]: what a clue means",
    "hint": ": show the best guesses",
    "try": " GUESS...: judge your own ideas beside ours",
    "list": " [N]: the secrets that fit, likeliest first",
    "grid": ": enter a share grid with its guesses",
    "help": ": this list",
    "quit": ": leave",
}
_SHARE_HEADER = re.compile(r"[^\W\d].*\s[\dX]+/\d+\b", re.IGNORECASE)
_LONGEST_PASTE = 600


@click.command(cls=CodesCommand)
@game_options
@click.argument("moves", nargs=-1, metavar="[GUESS:CLUE]...")
@click.option("--top", type=int, default=5, metavar="N", help="How many to list; 5 unless given.")
@try_option
@click.option("--count-only", is_flag=True, help="No spoilers: say only how many secrets remain.")
@solver_options
def command(
    setup: GameSetup,
    moves: tuple[str, ...],
    top: int,
    tries: tuple[str, ...],
    count_only: bool,
    solver: Solver,
) -> None:
    """Get help, move by move, with a game that you play elsewhere.

    \b
    Examples:
      unriddle assist wordle --mode hard
      unriddle assist wordle crane:--Y-G --count-only
      unriddle assist bulls-and-cows --length 3
    """
    check_number("top", top, 1, MAX_TOP)
    assist = Assist(setup.position(moves, solver.typed_first))
    with contextlib.suppress(EOFError):
        solver = solver.starting(assist.position)
        _AssistDialogue(assist, solver, top, spoilers=not count_only).run(tries)


class _AssistDialogue:
    def __init__(self, assist: Assist, solver: Solver, top: int, *, spoilers: bool) -> None:
        self.screen, self.game = Screen(), assist.game
        self.assist, self.solver, self.top, self.spoilers = assist, solver, top, spoilers
        # The guess that a clue typed alone belongs to.
        self.suggested: str | None = None
        self.diagnosis: Diagnosis | None = None
        self.noticed = set(assist.position.notices())

    def run(self, tries: Sequence[str]) -> None:
        self.screen.say(f"{self.game.wording.title} assistant", bold=True)
        self.screen.show([*self.usage(), *command_list(self.game, COMMANDS)])
        self.change(self.assist, tries)
        while not self.assist.won:
            typed = self.screen.ask(f"Move {len(self.assist.position.moves) + 1}: ")
            try:
                name, rest = command_in(typed, self.game, COMMANDS) or (None, typed)
                if name == "quit":
                    return
                self.obey(name, rest)
            except UnriddleError as error:
                self.screen.explain(error)
        offer_review(self.screen, self.solver, self.game, self.assist.position.moves, None)

    def usage(self) -> list[str]:
        alone = " A clue alone goes with the best guess." * self.spoilers
        each = " Give a clue for each open board, with / between them." * (self.game.boards > 1)
        return prose(f"Type your guess and its clue ({self.game.rule.help}).{each}{alone}")

    def obey(self, name: str | None, rest: str) -> None:
        assist, screen = self.assist, self.screen
        if name == "help":
            screen.show([*self.usage(), *command_help(self.game, COMMANDS)])
        elif name == "why":
            reasons = assist.why(_number(rest, "why") if rest else None)
            screen.show(line for reason in reasons for line in prose(reason, hang="  "))
        elif name == "hint":
            self.suggest()
        elif name == "try":
            ideas = read_played(self.game, rest or screen.ask("Which guesses? "))
            self.suggest([guess for guess, _ in ideas])
        elif name == "list":
            self.list_candidates(_number(rest or str(MATCHES), "list"))
        elif name == "undo":
            self.change(assist.undo())
        elif name == "delete":
            self.change(assist.delete(_number(rest, "delete")))
        elif name == "edit":
            self.edit(*rest.split(maxsplit=1))
        elif name == "fix":
            self.fix(_number(rest or "1", "fix"))
        elif name == "grid" or _SHARE_HEADER.match(rest):
            self.paste(rest)
        elif rest and (moves := self.moves_in(rest)):
            self.change(assist.add(moves))

    def moves_in(self, typed: str) -> Sequence[tuple[str, object]]:
        game = self.game
        if self.is_clue(typed):
            guess = self.suggested or self.screen.ask("Which guess had that clue? ")
            return [(guess, typed)] if guess else []
        if reads(game.read_code, typed):
            guess = game.read_guess(typed)
            clue = self.screen.ask(f"Clue for {game.alphabet.shown(guess)}: ")
            return [(guess, clue)] if clue else []
        return typed_rows(game, typed)

    def is_clue(self, typed: str) -> bool:
        """Text that could be either, such as RRRR, is a guess; but 2,1 is a pair of counts."""
        each = clues_in(self.game, typed) if self.game.boards > 1 else []
        if len(each) > 1 and not self.game.is_legal(typed):
            return all(reads(self.game.read_clue, clue) for clue in each if clue)
        counts = re.fullmatch(r"\d+[ ,]+\d+", typed)
        other = self.game.is_legal(typed) or reads(read_move, self.game, typed)
        return reads(self.game.read_clue, typed) and bool(counts or not other)

    def edit(self, number: str = "", typed: str = "") -> None:
        game, row = self.game, _number(number, "edit")
        guess, clue = self.assist.move(row).as_dict().values()
        typed = typed or self.screen.ask(f"Row {row} is {guess} {clue}. New guess, clue or both: ")
        if not typed:
            return
        if self.is_clue(typed):
            self.change(self.assist.edit(row, clue=typed))
        elif reads(game.read_code, typed):
            self.change(self.assist.edit(row, guess=typed))
        else:
            self.change(self.assist.edit(row, *cut_move(game, typed)))

    def fix(self, number: int) -> None:
        offered = self.diagnosis.offered if self.diagnosis else []
        if not 1 <= number <= len(offered):
            raise UnriddleError(
                f"choose a repair from 1 to {len(offered)}" if offered else "no repair is on offer"
            )
        self.change(self.assist.repaired(map(astuple, offered[number - 1].changes)))

    def paste(self, start: str) -> None:
        """A grid has blank lines of its own, so it ends when each of its rows has a guess."""
        self.screen.say("Give the grid, and your guesses in order. Two empty lines end it.")
        lines = [start]
        while len(lines) < 3 or any(lines[-2:]):
            if len(lines) > _LONGEST_PASTE:
                raise TooLarge(f"a paste is limited to {_LONGEST_PASTE} lines")
            lines.append(self.screen.ask("... "))
            if reads(self.whole, lines) and any(lines):
                break
        # A grid holds a game from its first row.
        if moves := typed_rows(self.game, lines):
            self.change(self.assist.replaced(moves))

    def whole(self, lines: list[str]) -> None:
        self.assist.replaced(typed_rows(self.game, lines))

    def change(self, assist: Assist, tries: Sequence[str] = ()) -> None:
        """Draws the board, which shows how each move was read, and what follows from it."""
        self.assist, self.suggested = assist, None
        screen, view = self.screen, assist_view(assist, spoilers=self.spoilers)
        diagnosis = self.diagnosis = diagnosis_of(assist)
        screen.show(["", *counted_board(assist.position, diagnosis), *[""] * bool(view.rows)])
        for text in assist.position.notices():
            if text not in self.noticed:
                self.noticed.add(text)
                screen.say(f"Note: {text}.")
        screen.say(" ".join(view.messages))
        if diagnosis:
            screen.show(repairs(diagnosis, spoilers=self.spoilers))
            fix = "Type fix for the first repair, fix N for another, " * bool(diagnosis.offered)
            screen.say(f"{fix}or edit ROW." if fix else "Type edit ROW or undo.")
            if diagnosis.unlisted:
                screen.show(["", *prose("If the clues are right, play on.", bold=True)])
        if (
            (self.spoilers or tries)
            and view.status != "won"
            and (not diagnosis or diagnosis.unlisted)
        ):
            self.suggest(tries)
        screen.show([""])

    def list_candidates(self, count: int) -> None:
        position = self.assist.position.widened
        if self.game.boards > 1:
            for board, left in position.listings.items():
                codes = [left[at] for at in left.likeliest(count)]
                self.screen.say(f"Board {board + 1}: {some(codes, len(left)) if codes else 'none'}")
            return
        codes, (size, exact) = list(likeliest(position, count)[0]), position.remaining
        self.screen.say(some(codes, size if exact else None) if codes else "None fits.")

    def suggest(self, tries: Sequence[str] = ()) -> None:
        table = ranking(self.solver, self.assist.position.widened, self.top, tries)
        self.suggested = table.guess
        self.screen.show(advice(table, count=False))


def _number(typed: str, name: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", typed):
        given = f", not {quoted(typed)}" * bool(typed)
        raise Malformed(f"this needs a number, as in '{name} 1'{given}")
    return int(typed)
