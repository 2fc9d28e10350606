"""Plays one game against a student's Bagels program, and keeps the record of it."""

from functools import cache
from itertools import islice
from random import Random
from typing import Literal, NamedTuple

from unriddle.classroom._exercises.bagels import reading
from unriddle.classroom._judging.dialogues import plain_text, transcript
from unriddle.classroom._judging.student import Console
from unriddle.classroom._student_process.protocol import Event, Turn
from unriddle.games.registry import game
from unriddle.model import Game

DIGITS = "123456789"
_MAX_OPENING_QUESTIONS = 4
# A guess is drawn from the first so many secrets that fit.
_CHOICES = 30


class Move(NamedTuple):
    """A guess, with how the program answered it."""

    guess: str
    # The clue words, as they were spelled and in their order.
    words: list[str]
    # "stopped" means that the program ended without declaring a win.
    outcome: Literal["clue", "won", "stopped", "error"]
    # What it said about the guess, in small letters.
    news: str
    # How many events of the dialogue had happened by then.
    event_count: int

    @property
    def counts(self) -> tuple[int, int]:
        """The numbers of exact and misplaced digits that the program's answer claims."""
        if self.outcome == "won":
            return len(self.guess), 0
        return self.words.count("fermi"), sum(word.startswith("pic") for word in self.words)


@cache
def engine_game(length: int, digits: str = DIGITS) -> Game:
    """Return Bagels as the engine plays it."""
    return game("bagels", length=length, symbols=digits)


class Play:
    """One run of a program, with all that was printed and typed."""

    def __init__(self, console: Console, seed: int) -> None:
        """Start the program, and answer any questions that come before its first guess."""
        self._console = console
        self._events: list[Event] = []
        self.moves: list[Move] = []
        # A program may turn down a guess that it has had before. Those are not among the moves.
        self.refused = 0
        self.turn = self._note(console.start(seed))
        # What it printed just before it asked for the first guess.
        self._prompt = self.turn.printed
        self.opening = self._prompt
        for _ in range(_MAX_OPENING_QUESTIONS):
            reply = reading.opening_reply(self._prompt)
            if self.turn.ended or reply is None:
                break
            length = reading.chosen_length(self._prompt)
            self._prompt = self._type(reply).printed
            self.opening += f"\n{self._prompt}"
            if length:
                self.opening = f"{length} digits\n{self.opening}"

    def guess(self, guess: str) -> Move:
        """Type a guess, and return the move."""
        turn = self._type(guess)
        earlier = [move.guess for move in self.moves]
        news = reading.news_in(turn.printed, self._prompt, earlier, guess)
        words = reading.clue_words(news)
        outcome = _outcome(turn, news, words, len(guess))
        move = Move(guess, words, outcome, news, len(self._events))
        if guess in earlier and outcome == "clue" and not words:
            self.refused += 1
        else:
            self.moves.append(move)
        return move

    def dialogue(self, up_to: Move | None = None) -> tuple[str, ...]:
        """Return the lines of the dialogue, as far as the answer to a move if one is given."""
        return transcript(self._events[: up_to.event_count] if up_to else self._events)

    def _type(self, line: str) -> Turn:
        self._events.append(Event("typed", line))
        self.turn = self._note(self._console.type(line))
        return self.turn

    def _note(self, turn: Turn) -> Turn:
        self._events.append(Event("printed", turn.printed))
        return turn._replace(printed=plain_text(turn.printed))


def _outcome(
    turn: Turn, news: str, words: list[str], length: int
) -> Literal["clue", "won", "stopped", "error"]:
    """Return what a program's answer to a guess amounts to."""
    if turn.error:
        return "error"
    # "Bagels" is also the game's name, which a program may well say as it ends.
    matches = [word for word in words if not word.startswith("bagel")]
    is_over = turn.ended or reading.offers_new_game(news)
    if is_over and reading.says_lost(news) and matches != ["fermi"] * length:
        return "stopped"
    is_bagels = words == ["bagels"] and reading.is_bare_clue(news.partition("\n")[0])
    if reading.says_won(news) or (is_over and not matches and not is_bagels):
        return "won"
    if matches == ["fermi"] * length:
        return "won"
    if is_over:
        return "stopped"
    return "won" if not words and reading.may_say_won(news) else "clue"


def secrets_that_fit(moves: list[Move], count: int, digits: str = DIGITS) -> list[str]:
    """Return up to `count` secrets that would have given the answers to all these moves."""
    length = len(moves[0].guess)
    if any(sum(move.counts) > length for move in moves):
        return []
    clues = [(move.guess, move.counts) for move in moves]
    return list(islice(engine_game(length, digits).candidates(clues), count))


def play_game(play: Play, length: int, rng: Random, extra_guesses: int) -> bool:
    """Guess until the game is over or its clues fit no secret. Return whether they still fit one.

    When the secret is all but known, the win is put off for `extra_guesses`, which are made of the
    secret's own digits. Those are the hardest to score.
    """
    guess = "".join(rng.choices(DIGITS, k=length))
    while True:
        move = play.guess(guess)
        if move.outcome in ("stopped", "error"):
            return True
        secrets = secrets_that_fit(play.moves, _CHOICES)
        if not secrets or move.outcome == "won":
            return bool(secrets)
        guess = rng.choice(secrets)
        if len(secrets) <= 2 and extra_guesses > 0:
            extra_guesses -= 1
            probes = [
                # One digit in every wrong place shows whether it is matched twice.
                guess[-1] + guess[0] * (length - 1),
                guess[1:] + guess[0],
                "".join(rng.choices(guess, k=length)),
                guess[:-1] + rng.choice(DIGITS),
                play.moves[0].guess,
            ]
            probe = probes[extra_guesses % len(probes)]
            guess = play.moves[0].guess if probe in secrets else probe
