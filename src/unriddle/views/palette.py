"""Colours for tiles and pegs. Each front end shows a letter or a shape with them."""

from unriddle.model import Alphabet

# The first seven are Okabe and Ito's, which the common kinds of colour blindness keep apart.
_NAMED = {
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

# These differ in lightness as well as in hue.
MARK_COLORS = {"exact": _NAMED["green"], "misplaced": _NAMED["yellow"], "absent": "#3a3a3a"}


def peg_colors(alphabet: Alphabet) -> list[str]:
    """For each symbol, the colour that it names, or else one that no other symbol has."""
    names = alphabet.names or alphabet.symbols
    taken = {_NAMED.get(name) for name in names}
    spare = [color for color in dict.fromkeys(_NAMED.values()) if color not in taken]
    unnamed = [name for name in names if name not in _NAMED]
    given = dict(zip(unnamed, (spare or list(_NAMED.values())) * len(unnamed), strict=False))
    return [_NAMED.get(name) or given[name] for name in names]


def ink_for(color: str) -> str:
    """Black or white, whichever has more contrast with this colour."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(color[1:]))
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#ffffff"
