"""How a student's `create_guess(all_info, difficulty)` is marked, in the FoCdle exercise.

FoCdle is like Wordle with equations. The function returns a random string of `difficulty` symbols
that respects each position's own tiles: a green symbol stays, and a yellow or grey one does not
come back to that position. `all_info` has an `info` for each earlier guess, which is a list of
tiles `(position, symbol, color)`.

`TASK`, at the end, ties everything together; see `Task`. Each function that it lists as a mistake
says whether the student's wrong answer, `got`, shows that mistake. One that raises counts as false.
Its docstring is what the student reads.

`_SYMBOLS` is the 15 characters of FoCdle. The course itself spells the colours YELLO and GREYY. If
a call failed, `got` is a `CallError`.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from unriddle.classroom._exercises.exercise import Sample, part_for
from unriddle.classroom._exercises.focdle.common import AllInfo, fits_positions, symbols_colored
from unriddle.classroom._judging.functions import judge
from unriddle.classroom._judging.scheme import Case, Scheme
from unriddle.classroom._judging.student import Student, call_all
from unriddle.classroom._judging.task import Task
from unriddle.classroom._student_process.error_kinds import CallError, ErrorKind
from unriddle.classroom._student_process.protocol import CallRequest
from unriddle.classroom.focdle import _SYMBOLS, GREEN, GREYY, YELLO, create_guess, set_colors
from unriddle.views.marking import Verdict

# Each is a secret with the guesses so far, each of which respects the tiles before it. The first
# secret has few different symbols, so that a function that also heeds how many of each there are
# still finds a guess quickly.
SAMPLE_GAMES = [
    ("1+1+1=3", ["1000000"]),
    ("1+1+1=3", ["1+1+1=8"]),
    ("1+1+1=3", ["0100000"]),
    ("1+1+1=3", ["2+4*5=6"]),
    ("1+1+1=3", ["1+9-8=2", "1+5*3=4"]),
    ("1+1+1=3", ["+1=3000", "2456789", "-*%0-*%"]),  # Every symbol has been wrong somewhere.
    ("25+4*12=73", ["13+12-8=17", "21+3*17=72"]),
]
# Between them these use every symbol, so a function that never tries some symbol fails on one.
SECRETS_WITH_EVERY_SYMBOL = ("1+1+1=3", "9-8%7=8", "4*5+6=26", "20%6+1=3")
# A function that fails on those games may still play these from the start.
OWN_GAME_SECRETS = (
    *SECRETS_WITH_EVERY_SYMBOL,
    *("9-1-1=7", "2*2*2=8", "5%3+5=7", "8-4-3=1", "7+7%7=7", "11+1*1=12", "33-3*3=24"),
    *("25+4*12=73", "66%60*6=36", "99%98*99=99", "10*10-10=90", "44+44+44=132"),
    *("88*88+88=7832", "55*55*5=15125", "70*70*17=83300", "99*99*99=970299"),
)

# How often the function is called on one input, by the number of earlier guesses. Its answers are
# random, so a mistake may show in only some of the calls.
DRAWS_BY_GUESS_COUNT = {0: 2, 1: 30, 2: 10}
DRAWS_OTHERWISE = 3


def all_inputs() -> Iterator[tuple[AllInfo, int]]:
    """Yield the `(all_info, difficulty)` to try the function on."""
    for difficulty in 7, 10, 15:
        yield [], difficulty
    forced_games = [(secret, every_wrong_symbol(secret)) for secret in SECRETS_WITH_EVERY_SYMBOL]
    for secret, guesses in SAMPLE_GAMES + forced_games:
        yield [set_colors(secret, guess) for guess in guesses], len(secret)


def every_wrong_symbol(secret: str) -> list[str]:
    """Return guesses that try every wrong symbol at each position, leaving only the right one."""
    wrong_symbols_by_position = [_SYMBOLS.replace(symbol, "") for symbol in secret]
    return ["".join(guess) for guess in zip(*wrong_symbols_by_position, strict=True)]


def respects_tiles(got: str, all_info: AllInfo, difficulty: int) -> bool:
    """Return whether the function may give this answer."""
    is_well_formed = isinstance(got, str) and len(got) == difficulty and set(got) <= set(_SYMBOLS)
    return is_well_formed and fits_positions(got, all_info)


def had_nothing_to_pick(got: object) -> bool:
    """Return whether the call failed as `random.choice([])` does."""
    return isinstance(got, CallError) and got.kind is ErrorKind.NOTHING_TO_PICK


def ran_out_of_symbols(got: object, all_info: AllInfo, banned: set[str]) -> bool:
    """Return whether banning these symbols everywhere would explain a wrong guess or a failed pick.

    It would if some position that is not yet green would then have no symbol left.
    """
    if not (isinstance(got, str) or had_nothing_to_pick(got)):
        return False
    for tiles_at_position in zip(*all_info, strict=True):
        if symbols_colored([tiles_at_position], GREEN):
            continue
        ruled_out = banned | symbols_colored([tiles_at_position], YELLO, GREYY)
        if ruled_out >= set(_SYMBOLS):
            return True
    return False


def repeats_one_green(got: object, all_info: AllInfo) -> bool:
    """Return whether the guess is a single symbol, green somewhere, repeated at every position."""
    return (
        isinstance(got, str) and len(set(got)) == 1 and got[0] in symbols_colored(all_info, GREEN)
    )


# Mistakes


def not_a_string(got: list[str], all_info: AllInfo, difficulty: int) -> bool:
    """The guess is returned as a list. It must be one string."""
    return isinstance(got, list)


def foreign_symbol(got: str, all_info: AllInfo, difficulty: int) -> bool:
    """The guess has a character that no FoCdle has. They are the digits, + - * % and =."""
    return isinstance(got, str) and not set(got) <= set(_SYMBOLS)


def wrong_length(got: str, all_info: AllInfo, difficulty: int) -> bool:
    """The guess's length is not the difficulty."""
    return isinstance(got, str) and len(got) != difficulty


def grey_banned_everywhere(got: object, all_info: AllInfo, difficulty: int) -> bool:
    """A position is left without the symbol that it needs. Either a grey copy is taken to mean that
    the symbol is absent from the whole secret, or that symbol is never tried at all."""
    return ran_out_of_symbols(got, all_info, banned=symbols_colored(all_info, GREYY))


def shared_set(got: object, all_info: AllInfo, difficulty: int) -> bool:
    """One set of symbols is shared by every position, so what is ruled out for one is ruled out
    for all. Each position needs a set of its own."""
    # A green cuts a shared set down to one symbol, which is then used everywhere or is removed too.
    emptied_after_green = had_nothing_to_pick(got) and bool(symbols_colored(all_info, GREEN))
    if emptied_after_green or repeats_one_green(got, all_info):
        return True
    return ran_out_of_symbols(got, all_info, banned=symbols_colored(all_info, YELLO, GREYY))


def tile_ignored(got: str, all_info: AllInfo, difficulty: int) -> bool:
    """A position's own tiles are not all respected. A green symbol must stay, and a yellow or grey
    one cannot come back there, whichever earlier guess showed it."""
    return not fits_positions(got, all_info) and not repeats_one_green(got, all_info)


def judge_on_own_games_too(scheme: Scheme, student: Student) -> Verdict:
    """Return the verdict on a function, which need only cope with games that it played itself.

    The sample games are tried first, as they make the clearest examples.
    """
    verdict = judge(scheme, student)
    if verdict or verdict.status == "missing" or not verdict.faults[0].example:
        return verdict
    cases, went_wrong = own_cases(scheme, student)
    if went_wrong and verdict.mistake:
        return verdict
    own_verdict = judge(replace(scheme, cases=cases), student)
    return verdict if verdict.mistake and not own_verdict else own_verdict


def own_cases(scheme: Scheme, student: Student) -> tuple[list[Case], bool]:
    """Play games with the student's guesses, until they are won or a call goes wrong.

    Return every input that they led to, and whether one went wrong.
    """
    went_wrong = False
    cases: dict[str, Case] = {}
    games: list[tuple[str, AllInfo]] = [(secret, []) for secret in OWN_GAME_SECRETS]
    # A guess that respects the tiles rules out a symbol at each open position, so every game ends.
    while games and not went_wrong:
        requests = [CallRequest((all_info, len(secret))) for secret, all_info in games]
        records = call_all(student, scheme.rules, requests)
        unfinished = []
        for (secret, all_info), record in zip(games, records, strict=False):
            arguments = (all_info, len(secret))
            # The secret is one right answer. Two draws are needed to see a call of `random.seed`.
            cases.setdefault(repr(arguments), Case(arguments, 2, secret))
            guess = None if record.error or not record.answers else record.answers[0]
            if not isinstance(guess, str) or not respects_tiles(guess, *arguments):
                went_wrong = True
            elif guess != secret:
                unfinished.append((secret, [*all_info, set_colors(secret, guess)]))
        games = unfinished
    return [cases[text] for text in sorted(cases, key=len)], went_wrong


def sample(case: Case) -> Sample | None:
    """Return the form of a first guess, for the self-check.

    A right function may fail on any later one, as it did not make the guesses before it.
    """
    all_info, difficulty = case.arguments
    pattern = f"[{re.escape(_SYMBOLS)}]{{{difficulty}}}"
    return None if all_info else Sample(case.arguments, "matches", pattern)


TASK = Task(
    create_guess,
    list(all_inputs()),
    allows=respects_tiles,
    draws=lambda all_info, difficulty: DRAWS_BY_GUESS_COUNT.get(len(all_info), DRAWS_OTHERWISE),
    spread=False,  # The exercise lets a guess be chosen in any way.
    mistakes=[
        not_a_string,
        foreign_symbol,
        wrong_length,
        grey_banned_everywhere,
        shared_set,
        tile_ignored,
    ],
)
PART = part_for(
    TASK,
    judge=judge_on_own_games_too,
    sample=sample,
    helpers={"set_colors", "all_green", "create_secret"},
    forbidden=("passes_restrictions",),
)
