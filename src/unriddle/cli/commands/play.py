import contextlib
import sys

import click

from unriddle.cli.commands.review import offer_review
from unriddle.cli.drawing.board import board, empty_rows, legend
from unriddle.cli.drawing.paint import paint, prose
from unriddle.cli.drawing.several_boards import boards, keyboards
from unriddle.cli.options import GameSetup, game_options
from unriddle.cli.output import notice, say
from unriddle.cli.prompt import Screen, command_help, command_in, command_list
from unriddle.jobs.play import accepted
from unriddle.model import Game
from unriddle.model.options import READING_OPTIONS
from unriddle.playing.challenge import LISTS, looks_like_challenge, needed, read_challenge
from unriddle.playing.hosts import Host
from unriddle.playing.play import Play
from unriddle.strategies.solver import Solver
from unriddle.util.errors import BadOption, UnriddleError, reads
from unriddle.views.play import hint_view, play_view

COMMANDS = {
    "hint": ": how many secrets remain; ask again for a good guess",
    "why": ": what the last clue means",
    "undo": ": take back the last guess",
    "give up": ": show the secret",
    "help": ": this list",
    "quit": ": leave without seeing the secret",
}


@click.command()
@game_options
@click.option("--seed", type=int, metavar="K", help="The same number gives the same secret.")
@click.option("--daily", is_flag=True, help="Today's secret, the same for everyone.")
@click.option("--friend", is_flag=True, help="A friend types the secret, unseen.")
@click.option("--adversary", is_flag=True, help="The secret changes while the clues allow.")
@click.option("--make-challenge", is_flag=True, help="Only print a code that sets this secret.")
def command(
    setup: GameSetup, seed: int | None, friend: bool, make_challenge: bool, **hosts: bool
) -> None:
    """Play a game. GAME is its name, or a challenge code.

    \b
    Examples:
      unriddle play wordle --daily --mode hard
      unriddle play mastermind --adversary
      unriddle play bagels --length 3
      unriddle play wordle --friend --make-challenge
    """
    chosen = [host for host, given in {f"seed-{seed}": seed is not None, **hosts}.items() if given]
    challenged = looks_like_challenge(setup.name) and ".py" not in setup.name
    if len(chosen) + friend + challenged > 1:
        raise BadOption("give only one of --seed, --daily, --friend, --adversary or a challenge")
    screen = Screen()
    with contextlib.suppress(EOFError):
        if challenged:
            play = _accept(setup)
        else:
            game = setup.game()
            play = Play.start(game, _friends_secret(game) if friend else [*chosen, "random"][0])
        if make_challenge:
            say(play.challenge())
            notice(*_lists_to_send(play.game))
        else:
            _PlayDialogue(screen, play).run()


def _accept(setup: GameSetup) -> Play:
    challenge = read_challenge(setup.name)
    if fixed := sorted(set(setup.options) - {*LISTS, *READING_OPTIONS}):
        flag = fixed[0].replace("_", "-")
        raise BadOption(f"a challenge sets its own options, so leave out --{flag}")
    game, host = accepted(setup.name, challenge, setup.options)
    notice(*game.notices)
    return Play.start(game, host)


def _lists_to_send(game: Game) -> list[str]:
    return [f"send your file of {name} too; they add --{name} FILE" for name in needed(game)]


def _friends_secret(game: Game) -> Host:
    if not sys.stdin.isatty():
        return Host.keeping(game, input().strip())
    from getpass import getpass

    while True:
        typed = getpass(
            f"Secret {game.wording.code}{'s, with commas' * (game.boards > 1)} (hidden): ",
            sys.stderr,
        )
        try:
            return Host.keeping_unseen(game, typed)
        except UnriddleError as error:
            notice(f"{error}; try again")


class _PlayDialogue:
    def __init__(self, screen: Screen, play: Play) -> None:
        self.screen, self.play = screen, play

    def run(self) -> None:
        screen, view = self.screen, play_view(self.play)
        screen.say(view.title, bold=True)
        screen.say(" ".join(view.messages))
        screen.show([*legend(view), *command_list(self.play.game, COMMANDS)])
        screen.keep()
        self.draw()
        while not self.play.over:
            turn, limit = len(self.play.guesses) + 1, view.max_guesses
            typed = screen.ask(f"Guess {turn}" + f" of {limit}" * bool(limit) + ": ")
            try:
                name, _ = command_in(typed, self.play.game, COMMANDS) or (None, "")
                if name == "quit":
                    return
                self.obey(name, typed)
            except UnriddleError as error:
                screen.explain(error)
        self.close()

    def obey(self, name: str | None, typed: str) -> None:
        play, screen = self.play, self.screen
        if name == "help":
            screen.show([*legend(play_view(play)), *command_help(play.game, COMMANDS)])
        elif name == "why":
            screen.show(line for reason in play.why() for line in prose(reason, hang="  "))
        elif name == "hint":
            self.play, tip = play.hint()
            screen.say(
                hint_view(self.play, tip).text + " Ask again for a good guess." * (tip.step == 1)
            )
        elif name == "give up":
            self.change(play.give_up())
        elif name == "undo":
            self.change(play.undo())
            screen.say(f"Took back guess {len(play.guesses)}.")
        elif typed:
            self.change(play.guess(typed))

    def change(self, play: Play) -> None:
        grew = len(play.guesses) > len(self.play.guesses)
        self.play = play
        if self.screen.live or play.game.boards > 1:
            self.draw()
        elif grew:
            self.screen.show(board(play_view(play), start=len(play.guesses) - 1))

    def draw(self) -> None:
        view = play_view(self.play)
        rows = boards(view) + empty_rows(view) * (self.screen.live and not view.boards)
        keys = [] if self.play.over else ["", *keyboards(view), ""]
        self.screen.frame([*[""] * bool(rows), *rows, *keys])

    def close(self) -> None:
        play, screen = self.play, self.screen
        screen.show(["", *prose(" ".join(play_view(play).messages), bold=True)])
        if not play.guesses:
            return
        screen.show(["", *map(paint, (play_view(play).share or "").split("\n")), ""])
        if reads(play.challenge):
            command = f"unriddle play {play.challenge()}"
            screen.show(["Challenge a friend:", command, *_lists_to_send(play.game), ""])
        offer_review(screen, Solver(), play.game, play.guesses, play.secrets)
