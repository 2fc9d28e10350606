"""The marking scheme of the Bagels exercise, which is a whole console program.

The program picks a secret of the digits 1 to 9, and says how long it is. After each guess it prints
`fermi` for each exact digit and then `pica` for each misplaced one, or `bagels` if there is
neither. On a win it says how many guesses were made. All its other words are the student's own.

The marker is never told the secret. It plays, and the engine says whether any secret fits the
clues.

    reading     finds the length, the clues and the win among the student's words
    playing     plays one game
    mistakes    works out why the clues of a game fit no secret
    judging     plays many games, and gives the verdict
"""

from unriddle.classroom._exercises.bagels.judging import judge_program
from unriddle.classroom._exercises.exercise import Exercise

EXERCISE = Exercise("bagels", judge_program=judge_program)
