"""Why a guess got its clue, and which earlier clues a guess ignores. Neither needs the secret."""

from collections import Counter
from collections.abc import Sequence

from unriddle.coach.phrases import shown
from unriddle.core.clue import ABSENT, EXACT, Move
from unriddle.core.game import Game
from unriddle.core.modes import hard_demands
from unriddle.core.text import counted, listed

_COUNT_NAMES = {
    "pegs": ("black key", "white key"),
    "bulls": ("bull", "cow"),
    "bagels": ("fermi", "pica"),
}


def explain(game: Game, move: Move) -> list[str]:
    """A sentence for each tile, or for each kind of count. It tells no more than the clue does."""
    if move.clue.tiles is None:
        return _explain_counts(game, move)
    symbols = game.alphabet.split(move.guess)
    return [
        f"{shown(game, symbol)} in position {place + 1} is "
        + _explain_tile(game, symbols, move.clue.tiles, place)
        for place, symbol in enumerate(symbols)
    ]


def _explain_tile(game: Game, symbols: Sequence[str], tiles: str, place: int) -> str:
    secret, symbol = f"the {game.wording.code}", shown(game, symbols[place])
    copies = [other for other, same in enumerate(symbols) if same == symbols[place]]
    matched = [other for other in copies if tiles[other] != ABSENT]
    if tiles[place] == EXACT:
        return f"exact: {secret} has {symbol} here."
    if tiles[place] != ABSENT:
        claimed = [other for other in matched if other < place or tiles[other] == EXACT]
        if not claimed:
            return f"misplaced: {secret} has {symbol}, but not here."
        return (
            f"misplaced: {secret} has another {symbol} besides the {_times(claimed)} matched by "
            f"{_positions(claimed)}, but not here."
        )
    if not matched:
        return f"absent: {secret} has no {symbol}."
    return (
        f"absent: {secret} has only {_times(matched)} {symbol}, already matched by "
        f"{_positions(matched)}. Exact tiles are matched first, then the rest from the left."
    )


def _explain_counts(game: Game, move: Move) -> list[str]:
    noun, secret = game.wording.symbol, f"the {game.wording.code}"
    exact, misplaced = move.clue.exact, move.clue.misplaced
    unmatched = game.length - exact - misplaced
    exact_name, misplaced_name = _COUNT_NAMES[game.wording.style]

    def yours(count: int) -> str:
        return f"{count or 'none'} of your {noun}s {'is' if count <= 1 else 'are'}"

    lines = [
        f"{counted(exact, exact_name)}: {yours(exact)} in the right place.",
        f"{counted(misplaced, misplaced_name)}: {yours(misplaced)} in {secret}, but elsewhere.",
    ]
    if unmatched:
        lines.append(f"{yours(unmatched)} left with no match.")
    if len(set(game.alphabet.split(move.guess))) < game.length:
        lines.append(
            f"Each {noun} of {secret} is matched once at most, so a repeat may earn nothing."
        )
    return [*lines, f"The clue does not say which {noun}s are which."]


def ignored_clues(game: Game, guess: str, moves: Sequence[Move]) -> list[str]:
    """What rules `guess` out as the secret. Empty exactly when it fits every move."""
    facts: dict[str, int] = {}
    for row, move in enumerate(moves, 1):
        if not game.fits(guess, [move]):
            said = f"does not fit {game.wording.say_clue(move.clue)} for {shown(game, move.guess)}"
            for fact in _broken_facts(game, guess, move) or [said]:
                facts.setdefault(fact, row)
    return [f"{fact} (row {row})" for fact, row in facts.items()]


def _broken_facts(game: Game, guess: str, move: Move) -> list[str]:
    if (tiles := move.clue.tiles) is None:
        return []
    symbols, earlier = game.alphabet.split(guess), game.alphabet.split(move.guess)
    fixed, least = hard_demands(earlier, tiles)
    used = Counter(symbols)
    facts = []
    for place, symbol in enumerate(earlier):
        name = shown(game, symbol)
        if place in fixed and symbols[place] != symbol:
            facts.append(f"position {place + 1} is {name}")
        elif place not in fixed and used[symbol] < least[symbol]:
            facts.append(f"{name} is needed" + f" {least[symbol]} times" * (least[symbol] > 1))
        elif tiles[place] == ABSENT and used[symbol] > least[symbol]:
            most = "once" if least[symbol] == 1 else f"{least[symbol]} times"
            facts.append(f"{name} occurs only {most}" if least[symbol] else f"{name} is absent")
        elif place not in fixed and symbols[place] == symbol:
            facts.append(f"position {place + 1} is not {name}")
    return facts


def _times(places: Sequence[int]) -> str:
    return "one" if len(places) == 1 else str(len(places))


def _positions(places: Sequence[int]) -> str:
    return f"position{'s' * (len(places) > 1)} {listed(place + 1 for place in places)}"
