"""Wording the advice against the adversary, a host that gives each guess its least helpful clue.

Nothing is left to chance in such a game. So the table of advice has, in place of averages, each
guess's *line*: the guesses that follow it up to the win.
"""

from itertools import islice

from unriddle.strategies.ranking import Ranking, Suggestion
from unriddle.strategies.winning_line import WinningLine
from unriddle.util.text import pluralize
from unriddle.views.phrases import TextTable, probes_note

# A table shows at most this many of the guesses that follow.
_MAX_GUESSES_SHOWN = 7
_SEARCHED_GUESSES = {
    "all": "all legal guesses",
    "secrets": "guesses that are possible secrets",
    "candidates": "guesses that fit the clues",
    "chosen": "everyday words and guesses that fit the clues",
}


def lines_table(ranking: Ranking, rows: tuple[Suggestion, ...]) -> TextTable:
    """Return a table of these guesses, with the length of each one's line and the rest of it."""
    cells = []
    for row in rows:
        line = ranking.lines[row.guess]
        length = str(len(line.guesses)) if row.exact else f"~{len(line.guesses)}"
        following = list(line.guesses[1:])
        if len(following) > _MAX_GUESSES_SHOWN:
            following[_MAX_GUESSES_SHOWN:] = ["..."]
        cells.append([row.guess, length, f"{line.left[0]:,}", ", ".join(following) or "it wins"])
    return TextTable(["Guess", "Guesses", "Left", "Then"], cells, "<>><")


def lines_note(ranking: Ranking) -> str:
    """Return the sentences that say how to read that table."""
    game = ranking.position.game
    sentences = ["Guesses is how many it takes to beat the adversary, counting this one."]
    if not all(row.exact for row in (*ranking, *ranking.tried)):
        sentences.append("With ~, it is not proved that fewer cannot do it.")
    sentences.append(f"Left is how many {game.wording.code}s the adversary then has.")
    return " ".join(filter(None, [*sentences, probes_note(game)]))


def name_secrets(ranking: Ranking) -> str:
    """Return a line that names some of the secrets that the adversary still has."""
    secrets = ranking.position.board.adversary_candidates
    count, names = secrets.count().size, list(islice(secrets, ranking.top))
    if count == ranking.remaining:
        lead = "They are" if len(names) == count else "Among them"
    elif len(names) == count:
        lead = "The adversary keeps to the well-known ones"
    else:
        lead = f"The adversary keeps to {count:,} well-known ones, among them"
    return f"{lead}: {', '.join(names)}"


def describe_stakes(line: WinningLine) -> str:
    """Return a sentence on whether the guesses left, of which there are some, are enough."""
    guesses_left = line.board.guesses_left or 0
    left = f"{pluralize(guesses_left, 'guess')} left"
    if len(line.guesses) <= guesses_left:
        return f"{left}, which is enough."
    if line.lower_bound > guesses_left:
        return f"{left}, which is too few."
    return f"{left}, which is too few for this way to win."


def describe_line(line: WinningLine) -> str:
    """Return sentences with the whole line, and with what is proved about its length."""
    guesses = ", ".join(map(line.board.game.alphabet.display, line.guesses))
    length = len(line.guesses)
    if length == 1:
        return f"The adversary is cornered: {guesses} wins."
    proof = (
        f"It is proved that no win takes fewer than {line.lower_bound}, "
        f"among {_SEARCHED_GUESSES[line.searched]}."
    )
    if line.shortest:
        return f"A shortest win takes {length} guesses: {guesses}. {proof}"
    text = f"This wins in {length} guesses, and is not proved shortest: {guesses}."
    return f"{text} {proof}" if line.lower_bound > 1 else text
