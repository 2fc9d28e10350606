"""The games that have a name of their own, but are another game with some of its options set.

Quordle is Wordle on four boards. Each further board adds one to the guess limit, which gives the
limits of the real games.
"""

from unriddle.games.equations.nerdle import NERDLE
from unriddle.games.words.wordle import WORDLE

PRESETS = (
    WORDLE.preset("Dordle", "Guess two words at once, in seven tries.", boards=2),
    WORDLE.preset("Quordle", "Guess four words at once, in nine tries.", boards=4),
    WORDLE.preset("Octordle", "Guess eight words at once, in 13 tries.", boards=8),
    WORDLE.preset("Sedecordle", "Guess 16 words at once, in 21 tries.", boards=16),
    WORDLE.preset("Duotrigordle", "Guess 32 words at once, in 37 tries.", boards=32),
    WORDLE.preset("Word500", "Guess the word from counts alone.", clue="counts", max_guesses=8),
    NERDLE.preset("Mini Nerdle", "Guess an equation of six symbols in six tries.", length=6),
    NERDLE.preset("Binerdle", "Guess two equations at once, in seven tries.", boards=2),
)
