"""The types that every code-breaking game is made of. Other packages import them from here.

In such a game a player looks for a hidden *code*, the *secret*: a word, an equation or a row of
coloured pegs. Each *guess* earns a `Clue`, and a guess with its clue is a `Move`. The secrets that
fit all the moves so far are the *candidates*.

- An `Alphabet` reads codes, and converts them between strings and arrays of numbers.
- A `Rule` works out the clue for a guess and a secret.
- A `CodeSpace` is a set of codes. A `Listing` holds one as a sorted array.
- A `Game` is a rule, with its possible secrets and its allowed guesses.
- A `Board` has the moves played against one secret, and a `Position` has one or more boards.
- A `Tree` is a whole strategy.
"""

from unriddle.model.alphabet import Alphabet, Codes
from unriddle.model.board import Board
from unriddle.model.clue import BoardsMove, Clue, Move
from unriddle.model.family import Family, Forecast, Shortlist
from unriddle.model.game import Game, VariantWin
from unriddle.model.letters import Letters
from unriddle.model.options import Option
from unriddle.model.position import Outlook, Position, Secrets, Status
from unriddle.model.rule import (
    ClueNumbers,
    KernelRule,
    Mark,
    Mode,
    Requirement,
    Rule,
    Style,
    Wording,
)
from unriddle.model.space import CodeSpace, Count, Listing, Weights
from unriddle.model.tree import Tree
from unriddle.model.typed_moves import TypedClue, TypedMoves
from unriddle.model.words import WordAlphabet
