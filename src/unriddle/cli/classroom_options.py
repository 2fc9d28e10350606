"""The options that the commands for teachers share."""

from collections.abc import Iterable

from unriddle.cli.option_groups import EVERYDAY
from unriddle.util.errors import BadOption, quoted

NO_SANDBOX_HELP = (
    "Run the students' code even though it cannot be confined. It can then do anything that you "
    "can, so use this only for code that you trust, or in a container."
)


def read_points(given: Iterable[str]) -> dict[str, float]:
    """Return the points that --points gave, by function. Each use may give several, with spaces."""
    points: dict[str, float] = {}
    for item in (item for text in given for item in text.split()):
        name, _, number = item.rstrip(",").partition("=")
        try:
            worth = float(number)
        except ValueError:
            raise BadOption(
                f"--points takes FUNCTION=N, such as swap=2.5, not {quoted(item)}"
            ) from None
        if name in points:
            raise BadOption(f"--points names {quoted(name)} twice")
        points[name] = worth
    return points


points_option = EVERYDAY.option(
    "--points",
    multiple=True,
    metavar="FUNCTION=N",
    help="What a function is worth if it passes; 1 point unless given. Repeat it for each.",
)
