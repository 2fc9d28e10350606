"""Plays a few games against your bagels.py. Run it with `python selfcheck.py`.

It needs nothing but Python. It makes only guesses whose clues are easy to foresee, and the marker
makes many others. So passing here is a good sign but no promise.
"""

from __future__ import annotations

import io
import os
import re
import runpy
import sys
import threading
from collections.abc import Generator
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

from unriddle.classroom._exercises.bagels.reading import (
    chosen_length,
    clue_words,
    news_in,
    numbers_in,
    offers_new_game,
    opening_reply,
    says_won,
    stated_lengths,
)

GAMES = 30
# For all the games together.
SECONDS_ALLOWED = 20


class Finished(BaseException):
    """The game is over. The argument says what was wrong, and is empty if nothing was."""


def guesses(length: int) -> Generator[str, list[str], None]:
    """Yield guesses that find the secret. Each is sent its clue words, to be checked."""

    def expect(words: list[str], fermis: int, picas: int) -> None:
        wanted = ["fermi"] * fermis + ["pica"] * picas or ["bagels"]
        if words != wanted:
            raise Finished(f"Going by the earlier clues, the last should be: {' '.join(wanted)}")

    copies = {}
    for digit in "123456789":
        words = yield digit * length
        copies[digit] = words.count("fermi")
        expect(words, copies[digit], 0)
    if sum(copies.values()) != length:
        raise Finished(f"The clues so far do not add up to {length} digits from 1 to 9.")

    filler = min(copies, key=lambda digit: copies[digit])
    secret = ""
    for place in range(length):
        for digit in (digit for digit in copies if copies[digit] > secret.count(digit)):
            words = yield filler * place + digit + filler * (length - place - 1)
            if not copies[filler]:
                expect(words, int("fermi" in words), int("fermi" not in words))
            if words.count("fermi") > copies[filler]:
                secret += digit
                break
        else:
            if not copies[filler]:
                raise Finished(f"No digit gets a fermi in place {place + 1}.")
            secret += filler
    if length > 1 and secret[0] != secret[1]:
        words = yield secret[1] + secret[0] + secret[2:]
        expect(words, length - 2, 2)
    yield secret
    raise Finished("The last guess is the only secret that fits, but it does not win.")


class Screen(io.StringIO):
    """Collects what the program prints."""

    def reconfigure(self, **settings: object) -> None:
        """Do nothing, for a program that sets the encoding of its output."""


class Player(io.TextIOBase):
    """Stands in for the keyboard, and reads the screen."""

    def __init__(self) -> None:
        self.screen = Screen()
        self.typed: list[str] = []
        self.read_up_to = 0
        self.prompt = ""
        # The length, in words, if the program let the player choose it.
        self.chosen = ""
        self.guesses: Generator[str, list[str], None] | None = None

    def new_text(self) -> str:
        """Return what has been printed since the last line was typed."""
        return re.sub(r"\x1b\[[0-9;]*\w", "", self.screen.getvalue()[self.read_up_to :])

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        """Return the next line to type."""
        line = self.next_guess() if self.guesses else self.begin()
        self.screen.write(f"{line}\n")
        self.read_up_to = self.screen.tell()
        return f"{line}\n"

    def begin(self) -> str:
        """Answer a question that comes before the game, or make the first guess."""
        self.prompt = self.new_text()
        reply = opening_reply(self.prompt)
        if reply is not None and self.screen.getvalue().count("\n") < 200:
            if chosen_length(self.prompt):
                self.chosen = f"{reply} digits\n"
            return reply
        lengths = stated_lengths(self.chosen + self.screen.getvalue())
        if not lengths:
            raise Finished("It does not say how many digits the secret has.")
        self.guesses = guesses(lengths[0])
        self.typed.append(next(self.guesses))
        return self.typed[-1]

    def next_guess(self) -> str:
        """Read the answer to the last guess, and make another unless that one won."""
        assert self.guesses is not None
        news = news_in(self.new_text(), self.prompt, self.typed[:-1], self.typed[-1])
        is_all_fermi = clue_words(news).count("fermi") == len(self.typed[-1])
        if is_all_fermi or says_won(news) or offers_new_game(news):
            raise Finished(self.count_problem())
        self.typed.append(self.guesses.send(clue_words(news)))
        return self.typed[-1]

    def count_problem(self) -> str:
        """Return what is wrong with the end of a game, or an empty string."""
        if not self.typed:
            return "It ends without asking for a guess."
        if len(self.typed) not in numbers_in(self.new_text().lower()):
            return f"It should end by saying that {len(self.typed)} guesses were made."
        return ""


def give_up() -> None:
    """End the check, since the program does not finish."""
    print(f"The games take over {SECONDS_ALLOWED} seconds. Does a loop never end?", file=sys.stderr)
    os._exit(1)


def main() -> int:
    """Play the games, and return the exit status."""
    os.chdir(Path(__file__).resolve().parent)
    timer = threading.Timer(SECONDS_ALLOWED, give_up)
    timer.daemon = True
    timer.start()
    secrets = set()
    for _ in range(GAMES):
        player = Player()
        try:
            with redirect_stdout(player.screen), patch("sys.stdin", player), patch("time.sleep"):
                runpy.run_path("bagels.py", run_name="__main__")
            problem = player.count_problem()
        except SystemExit:
            problem = player.count_problem()
        except NotImplementedError:
            problem = "The program is not written yet."
        except Finished as finished:
            problem = str(finished)
        if problem:
            print(f"{player.screen.getvalue()}\n{problem}".strip())
            return 1
        secrets.add(player.typed[-1])
    if len(secrets) == 1:
        print("The secret is the same in every game.")
        return 1
    print(f"program is right in these {GAMES} games")
    return 0


if __name__ == "__main__":
    sys.exit(main())
