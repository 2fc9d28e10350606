"""Makes the file that students fill in, with an empty function for each that they must write."""

import ast
import inspect
import re
from collections.abc import Callable
from textwrap import indent

from unriddle.classroom._exercises.exercise import Exercise

_FOCDLE = '''\
"""FoCdle is like Wordle, but the secret is an equation such as "25+4*12=73".

The difficulty is the secret's length, from 7 to 15. An `info` is one coloured guess: a list with a
(position, character, color) for each character. `all_info` is the list of every info so far.
"""

from hidden import DEF_DIFFIC, DIGITS, EQUALITY, GREEN, GREYY, MAX_TRIALS, MAX_VALUE
from hidden import NOT_POSSIBLE, OPERATORS, YELLO


def create_secret(difficulty=DEF_DIFFIC):
    """Return a random secret of this length.

    Draw three values evenly from 1 to MAX_VALUE, and two OPERATORS. The result, worked out as
    Python would, must be at least 1. After MAX_TRIALS draws that do not do, return NOT_POSSIBLE.
    """
    raise NotImplementedError


def set_colors(secret, guess):
    """Return the info of a guess.

    A character in the right place is GREEN. Each other character of the secret then makes at most
    one copy in the guess YELLO, going from the left. The rest are GREYY.
    """
    raise NotImplementedError


def passes_restrictions(guess, all_info):
    """Return whether the guess, if it were the secret, would have given all these colours."""
    raise NotImplementedError


def create_guess(all_info, difficulty=DEF_DIFFIC):
    """Return a guess in which each character is one that its own position still allows.

    A green character stays, and a yellow or grey one does not come back to the same position. Do
    not call passes_restrictions.
    """
    raise NotImplementedError


def create_better_guess(all_info, difficulty=DEF_DIFFIC):
    """For the contest: return a guess that finds the secret in as few turns as you can."""
    raise NotImplementedError
'''

_MASTERMIND = '''\
"""Mastermind. A code is a string with one letter for each of up to ten coloured pegs, as in "RBGG".

You may use the module markposition, to remember which pegs you have counted.
"""


def get_code(colors, code_length):
    """Return a random code. Each peg is drawn evenly, and on its own, from the string `colors`."""
    raise NotImplementedError


def valid_code(colors, code_length, guess):
    """Return True if the guess has this length and uses only these colours, and otherwise False."""
    raise NotImplementedError


def get_feedback(code, guess):
    """Return a "b" for each peg in the right place, then a "w" for each in a wrong place.

    Each peg counts at most once, so the guess "BGGG" earns "bbw" from the code "RBGG".
    """
    raise NotImplementedError
'''

_WORDMATH = '''\
"""WordMath solves puzzles such as TWO + TWO == FOUR, in which each letter is a different digit.

A puzzle string has the largest digit that may be used in front, as in "7TWO + TWO == FOUR".
"""

PUZZLES = ["3HE + ME == WE", "7TWO + TWO == FOUR", "0ENTER YOUR OWN PUZZLE"]


def lettersIn(text):
    """Return a sorted list of the different letters in the text, as capitals."""
    raise NotImplementedError


def swap(aList, pos0, pos1):
    """Exchange two entries of the list, in place."""
    raise NotImplementedError


def permutations(NN):
    """Return every order of the digits below NN, as strings, in countdown QuickPerm's sequence.

    For 3, that is ["012", "102", "201", "021", "120", "210"].
    """
    raise NotImplementedError


def solvePuzzle(wordMath, maxDigit):
    """Print each solution, and return a list of the orders of 0 to maxDigit that give one.

    The first digits of an order go to lettersIn(wordMath). A word of several letters may not start
    with 0. It is up to you whether a word of one letter may be 0.
    """
    raise NotImplementedError


def menu(listPuzzles):
    """Show the puzzle strings, numbered from 0, each with its largest digit unless that is 0.

    Ask until the reply is one of those numbers, or Q in either case. Return an int, or "Q".
    """
    raise NotImplementedError


def getPuzzle():
    """Ask for a puzzle and its largest digit, and return them as a puzzle string in capitals.

    Ask until the text has == and at most ten different letters. Then ask until the reply is one
    digit, which is large enough for those letters.
    """
    raise NotImplementedError


def theEnd():
    """Print a closing message."""
    raise NotImplementedError


def main():
    """Call menu until it returns "Q", and then call theEnd.

    Solve each puzzle that is chosen, printing the date before and after. For a puzzle string that
    starts with 0, solve the one from getPuzzle.
    """
    raise NotImplementedError


if __name__ == "__main__":
    main()
'''

_BAGELS = '''\
"""Bagels: write the whole game as a console program. The prompts are up to you.

1. Pick a random secret of the digits 1 to 9, which may repeat. Say how many digits it has.
2. Ask for a guess. You may assume that it is valid.
3. Print "fermi" for each digit in the right place, and then "pica" for each digit that is in the
   secret at another place. Print "bagels" if there is neither. A digit is matched only once, and
   those in the right place come first.
4. Go on until the secret is guessed, and then say how many guesses were made.
"""

raise NotImplementedError
'''

_CODEBREAKING = '''\
"""Three code-breaking games. Every guess and secret is a string.

Distinct Wordle: secrets and guesses are the words of words.txt, which have 4 to 6 letters.
Bulls and Cows: the secret has 3 to 5 different digits from 0 to 9. A guess may repeat a digit.
Mastermind: 3 to 5 pegs, each a digit from 1 to 9. Both secrets and guesses may repeat them.

Each guessing function gets `previous`, a list of (guess, score), which may hold any legal guesses.
It returns one of three strings:

    "guess CODE"      if several secrets fit, where CODE is any legal guess
    "solution CODE"   if exactly one fits
    "none"            if none does

The same arguments must give the same answer in every run, and a whole game may take ten seconds.
"""


def wordle_score(guess, secret):
    """Return a string with G (right place), Y (another place) or - (absent) for each letter."""
    raise NotImplementedError


def wordle_guess(previous, length):
    raise NotImplementedError


def bulls_score(guess, secret):
    """Return (bulls, cows). Each digit of the secret is matched at most once, bulls first."""
    raise NotImplementedError


def bulls_guess(previous, length):
    raise NotImplementedError


def mastermind_score(guess, secret):
    """Return (exact, misplaced). Each peg is matched at most once, the exact ones first."""
    raise NotImplementedError


def mastermind_guess(previous, length):
    raise NotImplementedError
'''

_BUILT_IN = {
    "focdle": _FOCDLE,
    "mastermind": _MASTERMIND,
    "wordmath": _WORDMATH,
    "bagels": _BAGELS,
    "codebreaking": _CODEBREAKING,
}


def stub_file(exercise: Exercise) -> tuple[str, str]:
    """Return the name and the text of the file that students fill in."""
    if exercise.file is None:
        return f"{exercise.name}.py", _BUILT_IN[exercise.name]
    # It is not named as the teacher's file is, so that the one cannot be taken for the other.
    return "assignment.py", "\n\n".join(_stub(part.reference) for part in exercise.parts)


def is_literal(value: object) -> bool:
    """Return whether a value can be written in a Python file that imports nothing."""
    try:
        ast.literal_eval(repr(value))
    except (ValueError, SyntaxError):
        return False
    return True


def _stub(reference: Callable[..., object]) -> str:
    """Return an empty function with the name, the parameters and the docstring of a teacher's."""
    try:
        signature = inspect.signature(reference)
    except ValueError:  # Some of Python's own functions have none.
        signature = inspect.signature(lambda *arguments: None)
    parameters = []
    for parameter in signature.parameters.values():
        # Annotations, and some defaults, would need the teacher's imports.
        default = parameter.default
        if default is not parameter.empty and not is_literal(default):
            default = None
        parameters.append(parameter.replace(annotation=parameter.empty, default=default))
    body = "raise NotImplementedError\n"
    if docstring := inspect.getdoc(reference):
        escaped = re.sub(r'(\\|"(?="|$))', r"\\\1", docstring)
        ending = "\n" if "\n" in docstring else ""
        body = f'"""{escaped}{ending}"""\n{body}'
    return f"def {reference.__name__}{inspect.Signature(parameters)}:\n{indent(body, '    ')}"
