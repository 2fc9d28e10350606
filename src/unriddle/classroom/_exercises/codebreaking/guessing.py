"""How the guessing function of each game is marked, in the codebreaking exercise.

It is given `previous`, a list of `(guess, score)`. The engine says which secrets fit those.

Each function that a task lists as a mistake says whether the student's wrong answer, `got`, shows
that mistake. One that raises counts as false. Its docstring is what the student reads.
"""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from unriddle.classroom import codebreaking
from unriddle.classroom._exercises.codebreaking.games import (
    LENGTHS,
    Previous,
    all_secrets,
    fitting,
    random_guess,
    score_of,
)
from unriddle.classroom._exercises.exercise import Part, Sample, part_for
from unriddle.classroom._judging.functions import judge, verdict_from
from unriddle.classroom._judging.scheme import Case, Scheme
from unriddle.classroom._judging.student import Student, call_all
from unriddle.classroom._judging.task import Task
from unriddle.classroom._student_process.protocol import CallRequest
from unriddle.classroom.codebreaking import _game, _words
from unriddle.views.marking import Description, Example, Fault, Verdict

# By the length's place in LENGTHS: how many games supply inputs, and how many the student plays.
# A student's function may take a good part of a second on the longest codes.
SAMPLE_GAMES = (6, 2, 1)
OWN_GAMES = (4, 2, 1)
# A whole game may take this many times the usual limit on a call, which makes ten seconds.
GAME_TIME_FACTOR = 5
MAX_GAME_GUESSES = 100

NOT_DETERMINISTIC = (
    "The same arguments do not always give the same answer. Look for random choices, for the order "
    "of a set, and for anything that is kept from one call to the next."
)
NO_PROGRESS = "Its guesses do not lead to the secret, so the game never ends."


def guess_inputs(name: str) -> Iterator[tuple[Previous, int]]:
    """Yield `(previous, length)` with several secrets left, with one, and with none."""
    rng = Random(name)
    for length, games in zip(LENGTHS[name], SAMPLE_GAMES, strict=True):
        yield [], length
        secrets = all_secrets(name, length)
        # A range that is one short loses the first or the last secret.
        ends = [secrets[-1], secrets[0]] if games > 1 else []
        for secret in ends + rng.sample(secrets, games - len(ends)):
            for previous in game_inputs(name, secret, rng):
                yield previous, length
        win = (secret, score_of(name, secret, secret))
        yield [win], length
        # A winning score settles nothing if another score rules that secret out.
        other = next(code for code in secrets if code != secret)
        contradiction = (secret, score_of(name, secret, other))
        yield from (([contradiction, win], length), ([win, contradiction], length))


def game_inputs(name: str, secret: str, rng: Random) -> Iterator[Previous]:
    """Yield each position of one game, until only the secret fits, and then impossible ones."""
    length = len(secret)
    previous: Previous = []
    others = all_secrets(name, length)
    while others:
        # The opening guesses need not fit. Later ones do, so that the game ends with few left.
        guess = random_guess(name, length, rng) if len(previous) < 2 else rng.choice(others)
        previous = [*previous, (guess, score_of(name, guess, secret))]
        yield previous
        others = [code for code in _game(name, length).candidates(previous) if code != secret]

    # One clue is replaced by that of another secret, first at the end and then at the start.
    for index in -1, 0:
        guess, _ = previous[index]
        for other in rng.sample(all_secrets(name, length), 20):
            changed = list(previous)
            changed[index] = (guess, score_of(name, guess, other))
            if not fitting(name, changed, length, 1):
                yield changed
                break


def is_right(name: str, got: str, previous: Previous, length: int) -> bool:
    """Return whether a guessing function may give this answer."""
    secrets = fitting(name, previous, length, 2)
    if not secrets:
        return got == "none"
    if len(secrets) == 1:
        return got == f"solution {secrets[0]}"
    kind, _, code = got.partition(" ")
    if name == "wordle":
        return kind == "guess" and code in _words(length)
    symbols = _game(name, length).symbols
    return kind == "guess" and len(code) == length and set(code) <= set(symbols)


def guess_mistakes(name: str) -> list[Callable[..., bool]]:
    """Return the common mistakes of a game's guessing function."""

    def fit_count(previous: Previous, length: int) -> int:
        return len(fitting(name, previous, length, 2))

    def bad_form(got: object, previous: Previous, length: int) -> bool:
        """The answer must be one of three strings: "guess CODE", "solution CODE" or "none"."""
        has_form = isinstance(got, str) and (
            got == "none" or got.startswith(("guess ", "solution "))
        )
        return not isinstance(got, Exception) and not has_form

    def illegal_guess(got: str, previous: Previous, length: int) -> bool:
        """The guess is not a legal one for this game and this length."""
        return got.startswith("guess ") and fit_count(previous, length) > 1

    def solution_missed(got: str, previous: Previous, length: int) -> bool:
        """Only one secret fits, so the answer must be "solution" with that secret."""
        return got.startswith("guess ") and fit_count(previous, length) == 1

    def none_missed(got: object, previous: Previous, length: int) -> bool:
        """No secret fits these scores, so the answer must be "none"."""
        return fit_count(previous, length) == 0

    def secrets_overlooked(got: str, previous: Previous, length: int) -> bool:
        """A secret that fits all the scores is overlooked."""
        if got == "none":
            return fit_count(previous, length) > 0
        return got.startswith("solution ") and fit_count(previous, length) > 1

    return [bad_form, illegal_guess, solution_missed, none_missed, secrets_overlooked]


def judge_guesser(name: str, scheme: Scheme, student: Student) -> Verdict:
    """Return the verdict on a guessing function's answers, their constancy and its games."""
    verdict = judge(scheme, student)
    if not verdict:
        return verdict
    faults = [_inconstancy(name, scheme, student), _first_lost_game(name, scheme, student)]
    return verdict_from(scheme.name, [fault for fault in faults if fault])


def _inconstancy(name: str, scheme: Scheme, student: Student) -> Fault | None:
    """Return a fault if another run gives another answer to the same arguments."""
    # Only a guess is open to choice. The shortest codes show that soonest.
    requests = [
        case.request
        for case in scheme.cases
        if case.answer.startswith("guess ")
        and (case.arguments[1] == LENGTHS[name][0] or not case.arguments[0])
    ]
    records = call_all(student, scheme.rules, requests)
    other_records = student.call_in_another_run(scheme.rules, requests[::-1])
    by_request = dict(zip(map(repr, requests[::-1]), other_records, strict=False))
    for request, record in zip(requests, records, strict=False):
        other = by_request.get(repr(request))
        if other and other.answers and record.answers and other.answers != record.answers:
            expected = Description(f"{record.answers[0]!r}, as in another run")
            return Fault(NOT_DETERMINISTIC, Example(request.arguments, expected, other.answers[0]))
    return None


def _first_lost_game(name: str, scheme: Scheme, student: Student) -> Fault | None:
    """Play whole games with the student's guesses, and return the first fault."""
    rng = Random(name)
    for length, games in zip(LENGTHS[name], OWN_GAMES, strict=True):
        secrets = all_secrets(name, length)
        # The last secret is the hardest for a function that always tries the first that fits.
        for secret in [secrets[-1], *rng.sample(secrets, games - 1)]:
            if fault := _play_game(name, secret, scheme, student):
                return fault
    return None


def _play_game(name: str, secret: str, scheme: Scheme, student: Student) -> Fault | None:
    """Play one game, and return what went wrong, or None."""
    seconds_allowed = student.seconds * GAME_TIME_FACTOR
    seconds = 0.0
    previous: Previous = []
    while True:
        arguments = (previous, len(secret))
        (record,) = student.call(scheme.rules, [CallRequest(arguments)])
        seconds += record.seconds
        answer = Description(record.error) if record.error else record.answers[0]
        expected = getattr(codebreaking, f"{name}_guess")(*arguments)
        example = Example(arguments, expected, answer, one_of_many=expected.startswith("guess "))
        if record.error or not isinstance(answer, str) or not is_right(name, answer, *arguments):
            return Fault(None, example, record.error or None)
        if seconds > seconds_allowed:
            too_slow = f"A game against {secret} took over the {seconds_allowed:g} s that it may."
            return Fault(too_slow)
        if answer.startswith("solution "):
            return None
        guess = answer.removeprefix("guess ")
        # A guess that is repeated tells nothing new, but the function may yet count its way out.
        if len(previous) == MAX_GAME_GUESSES or [move[0] for move in previous].count(guess) > 2:
            return Fault(NO_PROGRESS, example._replace(expected=Description("a guess that helps")))
        previous = [*previous, (guess, score_of(name, guess, secret))]


def guess_sample(case: Case) -> Sample:
    """Return the form of a right answer, for the self-check."""
    _, length = case.arguments
    if case.answer.startswith("guess "):
        return Sample(case.arguments, "matches", rf"guess \w{{{length}}}")
    return Sample(case.arguments, "equals", case.answer)


def guess_part(name: str) -> Part:
    """Return the part that marks a game's guessing function."""
    task = Task(
        getattr(codebreaking, f"{name}_guess"),
        guess_inputs(name),
        allows=partial(is_right, name),
        mistakes=guess_mistakes(name),
    )
    return part_for(
        task, judge=partial(judge_guesser, name), sample=guess_sample, time_factor=GAME_TIME_FACTOR
    )
