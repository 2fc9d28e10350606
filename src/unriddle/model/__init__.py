"""What every game is made of. Other packages take the types from here."""

from unriddle.model.alphabet import Alphabet, Codes
from unriddle.model.board import Board
from unriddle.model.clue import BoardsMove, Clue, Move
from unriddle.model.family import Family, Forecast, Shortlist
from unriddle.model.game import Game, TypedClue, TypedMoves, VariantWin
from unriddle.model.letters import Letters
from unriddle.model.options import Option
from unriddle.model.position import Outlook, Position, Secrets, Status
from unriddle.model.rule import Demand, KernelRule, Mark, Mode, Numbers, Rule, Style, Wording
from unriddle.model.space import CodeSpace, Count, Listing, Weights
from unriddle.model.tree import Tree
from unriddle.model.words import Words
