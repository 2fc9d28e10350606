"""The colours that every front end uses for tiles, as in Wordle, and pegs, as in Mastermind.

Colours are strings of the form "#rrggbb". A front end always shows a letter or a shape with one, so
that no player has to rely on colour alone.
"""

from itertools import cycle

from unriddle.model import Alphabet

# The first seven are Okabe and Ito's, which the common kinds of colour blindness keep apart. The
# order matters: pegs that do not name a colour are given the free ones from the top.
_COLOR_OF_NAME = {
    "red": "#d55e00",
    "orange": "#e69f00",
    "yellow": "#f0e442",
    "green": "#009e73",
    "blue": "#0072b2",
    "purple": "#cc79a7",
    "cyan": "#56b4e9",
    "magenta": "#882255",
    "white": "#ffffff",
    "black": "#111111",
    "amber": "#ffc857",
    "denim": "#33558b",
    "emerald": "#117733",
    "fuchsia": "#ee3377",
    "honey": "#ddcc77",
    "indigo": "#332288",
    "jade": "#44aa99",
    "lime": "#bbcc33",
    "navy": "#10204f",
    "quartz": "#e8d5e0",
    "silver": "#bbbbbb",
    "teal": "#00666b",
    "umber": "#5c4326",
    "violet": "#8f5fd7",
    "xanthic": "#fff7a8",
    "zaffre": "#0014a8",
    "brown": "#7a4a1e",
    "pink": "#ffc2d9",
    "carmine": "#960018",
    "grey": "#777777",
    "gray": "#777777",
}

# The colour of a tile with each mark of a clue. These differ in lightness as well as in hue.
MARK_COLORS = {
    "exact": _COLOR_OF_NAME["green"],
    "misplaced": _COLOR_OF_NAME["yellow"],
    "absent": "#3a3a3a",
}

# Raising an sRGB channel to this power gives roughly the amount of light that it stands for.
_GAMMA = 2.2
# At this luminance, black and white text have the same contrast ratio by the WCAG formula.
_EQUAL_CONTRAST_LUMINANCE = 0.179


def peg_colors(alphabet: Alphabet) -> list[str]:
    """Return a colour for each symbol, in order.

    A symbol that names a colour, such as "red", gets that one. The others get colours that no
    symbol names, which repeat only if there are too few.
    """
    names = alphabet.names or alphabet.symbols
    all_colors = list(_COLOR_OF_NAME.values())
    taken = {_COLOR_OF_NAME.get(name) for name in names}
    # Two names may share a colour, so drop repeats.
    free_colors = [color for color in dict.fromkeys(all_colors) if color not in taken]
    other_names = [name for name in names if name not in _COLOR_OF_NAME]
    assigned = dict(zip(other_names, cycle(free_colors or all_colors)))
    return [_COLOR_OF_NAME.get(name) or assigned[name] for name in names]


def text_color_for(color: str) -> str:
    """Return black or white, whichever is easier to read on this background colour."""
    channels = bytes.fromhex(color.removeprefix("#"))
    red, green, blue = ((channel / 255) ** _GAMMA for channel in channels)
    # Relative luminance weights each primary by how bright it looks.
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return "#000000" if luminance > _EQUAL_CONTRAST_LUMINANCE else "#ffffff"
