"""The clue rules, one to a file. Each is a subclass of `unriddle.model.Rule`.

A rule says what a guess is told about the secret. For the guess CRANE and the secret TABLE:

    tiles     --Y-G    a mark on each symbol, as in Wordle
    counts    1,1      how many symbols are in the right place and in a wrong one, as in Mastermind
    common    2        how many symbols are shared, as in Jotto
    exact     1        how many symbols are in the right place, as in black-peg Mastermind

Two more rules are set up by the games that use them: one for a variant of Nerdle in which a
reordered equation wins, and one that wraps a user's own function.
"""

from unriddle.model import Rule
from unriddle.rules.common import Common
from unriddle.rules.counts import Counts
from unriddle.rules.exact import Exact
from unriddle.rules.tiles import Tiles

# The rules that a user can choose by name, with the option `clue`.
RULES: dict[str, type[Rule]] = {"tiles": Tiles, "counts": Counts, "common": Common, "exact": Exact}
