"""One file for each clue rule."""

from unriddle.model import Rule
from unriddle.rules.common import Common
from unriddle.rules.counts import Counts
from unriddle.rules.tiles import Tiles

# Those that the option `clue` names.
RULES: dict[str, type[Rule]] = {"tiles": Tiles, "counts": Counts, "common": Common}
