"""Plays many games against a student's Bagels program, and gives the verdict on it."""

import math
import time
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random

from unriddle.classroom._exercises.bagels import reading
from unriddle.classroom._exercises.bagels.mistakes import (
    NO_SECRET_FITS,
    SECRET_CHANGES,
    explain_contradiction,
)
from unriddle.classroom._exercises.bagels.playing import DIGITS, Move, Play, play_game
from unriddle.classroom._judging.functions import verdict_from
from unriddle.classroom._judging.spread import Spread, common_traits
from unriddle.classroom._judging.student import Console
from unriddle.classroom._student_process.error_kinds import ErrorKind
from unriddle.views.marking import PROGRAM, Fault, Verdict

# The number of games, for a program that starts in milliseconds and for one that does not. More are
# played, up to the last number, while the secrets so far are suspicious but prove nothing.
GAMES, GAMES_IF_SLOW, MAX_GAMES = 60, 20, 220
# A fault in the secrets is named only if a right program would show it with less than this chance.
NEGLIGIBLE_CHANCE = 1e-10
_MAX_CONTRADICTIONS = 3
# The guesses by which the games put off their wins, in turn. The long one shows a limit on guesses.
_EXTRA_GUESSES = (0, 4, 0, 4, 0, 4, 0, 4, 0, 9)
# A program may seed its random numbers from a clock that counts whole seconds.
_CLOCK_TICK_SECONDS = 1.1
_REFERENCE_SECRETS = 2000

NEVER_ASKS = "It ends without asking for a guess."
NO_LENGTH = "It does not say how many digits the secret has."
STOPS_EARLY = "It ends before the secret has been guessed."
GOES_ON = "It goes on asking after the secret has been guessed."
WIN_WITH_CLUE = "It declares a win although not every digit is fermi."
NO_BAGELS = "No clue is printed when no digit matches. That clue is bagels."
NO_CLUES = "No clue is printed after a guess. The clue words are fermi, pica and bagels."
COUNTS = (
    "The clues are given as numbers. Print the word once for each digit, as in: fermi pica pica"
)
STRAY_BAGELS = "It prints bagels more than once, or beside other clues. That word stands alone."
MISSPELLED = "A clue word is misspelled. The three are fermi, pica and bagels."
PICA_FIRST = "It prints pica before fermi. Every fermi comes first."
DIGIT_ORDER = (
    "The clue words are mixed, as if in the order of the digits, which gives their places away. "
    "Every fermi comes before the first pica."
)
COUNT_OFF_BY_ONE = "The number of guesses is off by one. The winning guess counts, once."
NO_COUNT = "On a win it does not give the right number of guesses."
SAME_SECRET = "The secret is the same in every game. Look for a fixed value or a fixed seed."
NO_REPEATS = "No secret ever has a digit twice. Each digit must be drawn on its own."
DIGIT_MISSING = "No secret ever has the digit {}. Check both ends of the range that you draw from."
UNEVEN = "The secrets are not drawn evenly: {} came in {} of {} games, where about {:.0f} should."


def judge_program(console: Console) -> Verdict:
    """Return the verdict on a program.

    Its opening words may hold several numbers that could be the length. It passes if it does with
    any of them, and otherwise its faults are those with the likeliest.
    """
    first = _Session(console, 0)
    faults = first.run()
    if first.is_unwritten:
        return Verdict(PROGRAM, "missing", (Fault(error="it is not written yet"),))
    for choice in range(1, first.length_choices):
        if faults and not _Session(console, choice).run():
            return Verdict(PROGRAM, "pass")
    return verdict_from(PROGRAM, faults)


class _Session:
    """A series of games, with the faults and the secrets that they have shown."""

    def __init__(self, console: Console, length_choice: int) -> None:
        """Prepare to play. `length_choice` says which of the possible lengths to believe."""
        self._console = console
        self._length_choice = length_choice
        self.length_choices = 1
        self.is_unwritten = False
        # The first dialogue that shows each fault, by what the student is told.
        self._faults: dict[str, Fault] = {}
        self._contradictions: list[Fault] = []
        # The clues that have both a fermi and a pica.
        self._mixed_clues: list[tuple[Play, Move]] = []
        self._secrets: list[str] = []
        self._has_seen_clue = False

    def run(self) -> list[Fault]:
        """Play the games, and return all the faults."""
        games = GAMES if self._console.starts_fast else GAMES_IF_SLOW
        has_waited = False
        for number in range(MAX_GAMES):
            if number >= games and (self._contradictions or not self._needs_more_secrets()):
                break
            if not self._play(number) or len(self._contradictions) == _MAX_CONTRADICTIONS:
                break
            if _chance_of_one_secret(self._secrets) < NEGLIGIBLE_CHANCE:
                if has_waited:
                    self._add(SAME_SECRET)
                    break
                time.sleep(_CLOCK_TICK_SECONDS)
                has_waited = True
        return self._all_faults()

    def _play(self, number: int) -> bool:
        """Play one game, and return whether any more would be of use."""
        play = Play(self._console, number)
        lengths = reading.stated_lengths(play.opening)
        self.length_choices = max(self.length_choices, len(lengths))
        if play.turn.ended or not lengths:
            self.is_unwritten = play.turn.error_kind is ErrorKind.NOT_WRITTEN
            if not self._note_error(play):
                self._add(NEVER_ASKS if play.turn.ended else NO_LENGTH, play)
            return False

        length = lengths[min(self._length_choice, len(lengths) - 1)]
        # With the seed that the program was given, the first guess might well be its secret.
        rng = Random(f"guesses of game {number}")
        fits = play_game(play, length, rng, _EXTRA_GUESSES[number % len(_EXTRA_GUESSES)])
        if self._note_error(play):
            return False
        if not fits and all(reading.gives_counts(move.news) for move in play.moves):
            self._add(COUNTS, play)
            return False
        self._has_seen_clue |= any(move.words for move in play.moves)
        if not self._has_seen_clue and len(play.moves) > 1:
            self._add(NO_CLUES, play)
            return False
        for move in play.moves:
            if move.outcome == "clue":
                self._check_words(play, move)

        last = play.moves[-1]
        if last.outcome == "stopped":
            self._add(STOPS_EARLY, play)
        elif not fits:
            self._contradictions.append(explain_contradiction(play))
            return not self._note_error(play)
        else:
            self._check_win(play, last)
        return True

    def _note_error(self, play: Play) -> bool:
        """Add any error that ended a run, and return whether there was one."""
        error = play.turn.error
        if play.turn.error_kind is ErrorKind.BORROWED:
            self._add(f"It {error}.")
        elif error:
            self._faults = {error: Fault(error=error, dialogue=play.dialogue())} | self._faults
        return bool(error)

    def _check_words(self, play: Play, move: Move) -> None:
        """Add the faults in how a clue is worded."""
        words = move.words
        if not words:
            self._add(NO_BAGELS, play, move)
        elif len(words) > 1 and any(word.startswith("bagel") for word in words):
            self._add(STRAY_BAGELS, play, move)
        if {"pico", "bagel"} & set(words):
            self._add(MISSPELLED, play, move)
        if all(move.counts):
            self._mixed_clues.append((play, move))

    def _check_win(self, play: Play, move: Move) -> None:
        """Add the faults in how a win is declared, and note its secret."""
        matches = [word for word in move.words if not word.startswith("bagel")]
        # After the win there may be more words, as when the rules are given for the next game.
        if (
            matches
            and play.turn.ended
            and matches[: len(move.guess)] != ["fermi"] * len(move.guess)
        ):
            self._add(WIN_WITH_CLUE, play)
            return
        self._secrets.append(move.guess)
        count, numbers = len(play.moves), reading.numbers_in(move.news)
        if not play.turn.ended and reading.is_bare_clue(move.news):
            self._add(GOES_ON, play)
        elif not numbers & {count, count + play.refused}:
            is_near = any(count - 1 <= number <= count + play.refused + 1 for number in numbers)
            self._add(COUNT_OFF_BY_ONE if is_near else NO_COUNT, play)

    def _add(self, mistake: str, play: Play | None = None, move: Move | None = None) -> None:
        if mistake not in self._faults:
            self._faults[mistake] = Fault(mistake, dialogue=play.dialogue(move) if play else ())

    def _needs_more_secrets(self) -> bool:
        """Return whether the secrets lack something, though so far that could be luck."""
        secrets = _without_runs(self._secrets)
        if len(secrets) < len(self._secrets) / 2:  # They follow the clock, and so come too slowly.
            return False
        return any(chance >= NEGLIGIBLE_CHANCE for _, chance in _lacks(secrets))

    def _all_faults(self) -> list[Fault]:
        faults = dict(self._faults)
        # If the count is ever far out, the times when it is near are luck.
        if NO_COUNT in faults:
            faults.pop(COUNT_OFF_BY_ONE, None)
        named = [fault for fault in self._contradictions if fault.mistake != NO_SECRET_FITS]
        changes = [fault for fault in named if fault.mistake == SECRET_CHANGES]
        # A program that damages its secret can seem to make any other mistake.
        for fault in changes[:1] or named or self._contradictions[:1]:
            if not any(str(fault.mistake) in known for known in faults):
                faults[str(fault.mistake)] = fault
        found = [*faults.values(), *self._order_faults()]
        # Games that went wrong leave out their secrets, so the rest are no fair sample.
        if not self._contradictions and not faults.keys() & {SAME_SECRET, STOPS_EARLY}:
            found += _secret_faults(_without_runs(self._secrets))
        return found

    def _order_faults(self) -> Iterator[Fault]:
        """Yield a fault if a pica ever comes before a fermi."""

        def is_sorted(move: Move, reverse: bool) -> bool:
            words = [word[0] for word in move.words if not word.startswith("bagel")]
            return words == sorted(words, reverse=reverse)

        always_pica_first = all(is_sorted(move, reverse=True) for _, move in self._mixed_clues)
        for play, move in self._mixed_clues:
            if not is_sorted(move, reverse=False):
                mistake = PICA_FIRST if always_pica_first else DIGIT_ORDER
                yield Fault(mistake, dialogue=play.dialogue(move))
                return


def _without_runs(secrets: Sequence[str]) -> list[str]:
    """Return the secrets, less each that only repeats the last because the clock had not moved."""
    return [
        secret for index, secret in enumerate(secrets) if secrets[index - 1 : index] != [secret]
    ]


def _chance_of_one_secret(secrets: Sequence[str]) -> float:
    """Return the chance that a right program picks these secrets if they are all one, else 1."""
    if len(set(secrets)) != 1:
        return 1
    return math.pow(len(DIGITS), -len(secrets[0]) * (len(secrets) - 1))


def _lacks(secrets: Sequence[str]) -> Iterator[tuple[str, float]]:
    """Yield each thing that these secrets never show, with a bound on the chance of that."""
    base = len(DIGITS)
    lengths = list(map(len, secrets))
    if max(lengths, default=0) > 1 and all(len(set(secret)) == len(secret) for secret in secrets):
        yield NO_REPEATS, math.prod(math.perm(base, n) / base**n for n in lengths)
    missing = sorted(set(DIGITS) - set("".join(secrets)))
    if secrets and missing:
        yield DIGIT_MISSING.format(missing[-1]), base * (1 - 1 / base) ** sum(lengths)


def _secret_faults(secrets: Sequence[str]) -> list[Fault]:
    """Return the faults in how the secrets are drawn."""
    faults = [Fault(mistake) for mistake, chance in _lacks(secrets) if chance < NEGLIGIBLE_CHANCE]
    for length in sorted(set(map(len, secrets))):
        sample = [secret for secret in secrets if len(secret) == length]
        difference = _even_spread(length).greatest_difference(sample)
        if not faults and difference and difference.is_proved:
            faults.append(Fault(UNEVEN.format(*difference[:4])))
    return faults


@cache
def _even_spread(length: int) -> Spread:
    rng = Random(length)
    secrets = ["".join(rng.choices(DIGITS, k=length)) for _ in range(_REFERENCE_SECRETS)]
    return Spread(secrets, common_traits)
