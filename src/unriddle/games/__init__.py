"""The built-in games, one short file each."""

from unriddle.games.bagels import BAGELS
from unriddle.games.bulls_and_cows import BULLS_AND_COWS
from unriddle.games.distinct_wordle import DISTINCT_WORDLE
from unriddle.games.focdle import FOCDLE
from unriddle.games.mastermind import MASTERMIND
from unriddle.games.nerdle import NERDLE
from unriddle.games.wordle import WORDLE

BUILT_IN = (
    WORDLE,
    DISTINCT_WORDLE,
    NERDLE,
    FOCDLE,
    MASTERMIND,
    BULLS_AND_COWS,
    BAGELS,
)
