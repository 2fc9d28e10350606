"""The dialogue of `unriddle play`: the computer holds a secret, and the user guesses it.

The rules live in `Play`, an immutable game in progress whose every step returns a new `Play`. This
module only reads what is typed, and draws the result.

A *view* is a plain description of the game, with the words to show. A *challenge* is a short code
that holds a game and its secret. `accepts(function)` tells whether the call succeeds.
"""

from unriddle.cli.dialogues.review_offer import offer_review
from unriddle.cli.dialogues.screen import Screen
from unriddle.cli.dialogues.typed_commands import (
    draw_command_help,
    draw_command_names,
    parse_command,
)
from unriddle.cli.drawing.board import draw_board, draw_empty_rows, draw_legend
from unriddle.cli.drawing.keyboard import draw_keyboard
from unriddle.cli.drawing.layout import wrap_text
from unriddle.cli.drawing.several_boards import draw_boards
from unriddle.cli.drawing.styling import styled
from unriddle.model import Game
from unriddle.playing.challenge import required_lists
from unriddle.playing.play import Play
from unriddle.strategies.solver import Solver
from unriddle.util.errors import UnriddleError, accepts
from unriddle.views.play import hint_view, play_view

# What may be typed in place of a guess, each with the rest of its line of help.
COMMANDS = {
    "hint": ": how many secrets remain; ask again for a good guess",
    "why": ": what the last clue means",
    "undo": ": take back the last guess",
    "give up": ": show the secret",
    "help": ": this list",
    "quit": ": leave without seeing the secret",
}


class PlayDialogue:
    """One game at the prompt, from its title to the offer of a review."""

    def __init__(self, screen: Screen, play: Play) -> None:
        self.screen = screen
        self.play = play

    def run(self) -> None:
        """Take guesses and commands until the game ends. Raise `EOFError` if the input does."""
        self._introduce()
        while not self.play.over:
            typed = self.screen.ask(self._prompt())
            try:
                command, _ = parse_command(typed, self.play.game, COMMANDS)
                if command == "quit":
                    return
                self._respond(command, typed)
            except UnriddleError as error:
                self.screen.show_error(error)
        self._finish()

    def _introduce(self) -> None:
        """Show the title, the rules and the commands, which stay above the board, and the board."""
        view = play_view(self.play)
        self.screen.say(view.title, bold=True)
        self.screen.say(" ".join(view.messages))
        self.screen.show(draw_legend(view) + draw_command_names(self.play.game, COMMANDS))
        self.screen.keep()
        self._redraw()

    def _prompt(self) -> str:
        turn = len(self.play.guesses) + 1
        limit = self.play.game.max_guesses
        return f"Guess {turn} of {limit}: " if limit else f"Guess {turn}: "

    def _respond(self, command: str | None, typed: str) -> None:
        """Carry out a command or, if there is none, play the typed line as a guess."""
        play, screen = self.play, self.screen
        if command == "help":
            screen.show(draw_legend(play_view(play)) + draw_command_help(play.game, COMMANDS))
        elif command == "why":
            for reason in play.why():
                screen.show(wrap_text(reason, hang="  "))
        elif command == "hint":
            self._give_hint()
        elif command == "give up":
            self._update(play.give_up())
        elif command == "undo":
            self._update(play.undo())
            screen.say(f"Took back guess {len(play.guesses)}.")
        elif typed:
            self._update(play.guess(typed))

    def _give_hint(self) -> None:
        """Say how many secrets remain or, if the user asks again, suggest a guess."""
        self.play, hint = self.play.hint()
        text = hint_view(self.play, hint).text
        if hint.step == 1:  # It told only how many secrets remain.
            text += " Ask again for a good guess."
        self.screen.say(text)

    def _update(self, play: Play) -> None:
        """Move on to a new state of the game, and show it."""
        has_new_guess = len(play.guesses) > len(self.play.guesses)
        self.play = play
        if self.screen.interactive or play.game.boards > 1:
            self._redraw()
        elif has_new_guess:
            # A pipe cannot be drawn over, so it gets only the new row.
            self.screen.show(draw_board(play_view(play), start=len(play.guesses) - 1))

    def _redraw(self) -> None:
        """Draw the board and, until the game is over, the keyboard."""
        view = play_view(self.play)
        rows = draw_boards(view)
        if self.screen.interactive and self.play.game.boards == 1:
            rows += draw_empty_rows(view)
        lines = ["", *rows] if rows else []
        if not self.play.over:
            lines += ["", *draw_keyboard(view), ""]
        self.screen.redraw(lines)

    def _finish(self) -> None:
        """Show the result, a text to share and a code to challenge a friend, and offer a review."""
        play, screen = self.play, self.screen
        view = play_view(play)
        screen.show(["", *wrap_text(" ".join(view.messages), bold=True)])
        if not play.guesses:
            return
        share_lines = (view.share or "").split("\n")
        screen.show(["", *map(styled, share_lines), ""])
        # Not every game can be put in a challenge code, and `challenge` then raises an error.
        if accepts(play.challenge):
            command_line = f"unriddle play {play.challenge()}"
            screen.show(["Challenge a friend:", command_line, *word_list_reminders(play.game), ""])
        offer_review(screen, Solver(), play.game, play.guesses, play.secrets)


def word_list_reminders(game: Game) -> list[str]:
    """Return a reminder to send each of the user's own word lists, which a challenge omits."""
    return [
        f"send your file of {name} too; they add --{name} FILE" for name in required_lists(game)
    ]
