"""A deduction puzzle's rules and its argument, in words that a class can follow."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from unriddle.model import Game, Move
from unriddle.model.space import all_differ
from unriddle.model.strings import Strings
from unriddle.util.text import counted, is_right_to_left, listed
from unriddle.worksheets.facts import Fact, Relation, marked
from unriddle.worksheets.logic import Inference
from unriddle.worksheets.methods import Riddle

_MOST_NAMED = 6
_SCHOOL_SIGNS = str.maketrans("*/-", "×÷−")
# Each is a rule of the game if no secret has the pattern.
_EQUATION_RULES = {
    r"=.*[^\d\n]": "Only one whole number, not negative, follows the = sign.",
    r"\b0\d": "No number is written with a 0 in front.",
    r"\b0\b.*=": "There is no lone 0 before the = sign.",
    r"(^|[^\d\n])[-+]": "No number has a sign of its own.",
}


class Sentence(NamedTuple):
    text: str
    # How many suppositions it is within.
    depth: int = 0


def rules_of(game: Game, puzzles: Sequence[Riddle]) -> list[str]:
    """All that a pupil needs to know, for only one answer to fit."""
    _, code, symbol, _ = game.wording
    banked = bool(puzzles[0].bank)
    rule, names, secrets = game.rule, game.alphabet.names, game.secrets.listed()
    assert secrets
    lines = [
        f"Find the secret {code}. Each row shows a guess and the clue that it earned.",
        f"Only one {code}{' in the bank' * banked} fits all the clues, and you need every row.",
    ]
    if isinstance(game.alphabet, Strings):  # Only its author knows what a clue function does.
        return lines
    if not game.alphabet.words:
        named = [f"{s} ({name})" for s, name in zip(game.symbols, names, strict=False)]
        symbols = named or [as_printed(game, each) for each in game.symbols]
        lines.append(f"The {symbol}s are {listed(symbols)}.")
    if _has_equations(game):
        lines += _equation_rules(secrets, game.symbols)
    elif "0" in game.symbols and game.family.symmetric:
        lines.append("The secret may start with 0.")
    if game.alphabet.right_to_left:
        lines.append("Place 1 is on the right.")
    if alike := sorted(set(_alike(game, puzzles))):
        lines.append(f"{listed(alike)}.")
    if all_differ(secrets.codes).all():
        lines.append(f"The secret has no {symbol} twice.")
    else:
        lines.append(f"The secret may repeat a {symbol}.")
    lines.append(f"If a guess has more of one {symbol} than the secret, the extras do not match.")
    if not rule.marks(rule.win):
        lines.append(
            f"A clue counts the {symbol}s of the guess that match, and does not say which."
        )
    return lines


def _has_equations(game: Game) -> bool:
    return game.wording.code == "equation" and not isinstance(game.alphabet, Strings)


def _equation_rules(secrets: Iterable[str], symbols: Sequence[str]) -> Iterator[str]:
    yield "The equation is true, with + and − worked out last."
    if "%" in symbols:
        yield "The sign % gives the remainder of a division."
    text = "\n".join(secrets)
    yield from (rule for bad, rule in _EQUATION_RULES.items() if not re.search(bad, text, re.M))


def _alike(game: Game, puzzles: Iterable[Riddle]) -> Iterator[str]:
    """The letters on the sheet that match others, as accented and final ones may."""
    for code in {code for puzzle in puzzles for code in (*puzzle.words, *puzzle.bank)}:
        for pair in zip(game.alphabet.tiles(code), game.alphabet.split(code), strict=True):
            drawn, meant = (_shown(game, each) for each in pair)
            if drawn != meant:
                yield f"{drawn} counts as {meant}"


def argument_for(game: Game, puzzle: Riddle) -> list[Sentence]:
    code, secret = game.wording.code, _shown(game, puzzle.secret)
    if puzzle.bank:
        return [*_crossing_out(game, puzzle), Sentence(f"Only {secret} is left.")]
    steps = list(_steps(game, puzzle.moves, puzzle.steps, 0))
    if game.family.symmetric:
        return [*steps, Sentence(f"So the {code} is {secret}.")]
    symbol, unseen = game.wording.symbol, [_shown(game, each) for each in puzzle.unseen]
    if unseen:
        found = f"That leaves {counted(len(unseen), symbol)} to find. Adding {listed(unseen)} makes"
    else:
        found = f"So we have all the {symbol}s. In the places open to them, they make"
    return [*steps, Sentence(f"{found} {secret}, and no other {code} fits.")]


def _crossing_out(game: Game, puzzle: Riddle) -> Iterator[Sentence]:
    left = list(puzzle.bank)
    for row, move in enumerate(puzzle.moves, 1):
        out = [code for code in left if not game.fits(code, [move])]
        left = [code for code in left if code not in out]
        why = [f"{_shown(game, code)} ({_misfit(game, code, move)})" for code in out[:_MOST_NAMED]]
        text = f"Row {row} rules out {listed(why)}."
        if rest := [_shown(game, code) for code in out[_MOST_NAMED:]]:
            text += f" In the same way it rules out {listed(rest)}."
        yield Sentence(text)


def _misfit(game: Game, code: str, move: Move) -> str:
    if code == move.guess:
        return "the guess itself"
    clue = game.clue_for(move.guess, code)
    if marks := game.rule.marks(move.clue):
        symbols = game.alphabet.split(code)
        shown = marked(game.alphabet.split(move.guess), marks)
        if broken := [fact for fact in shown if not fact.holds(symbols)]:
            return _facts(game, [broken[0].opposite]).removeprefix(f"the {game.wording.code} ")
    return f"would give {game.rule.say(clue)}"


def _steps(
    game: Game, moves: Sequence[Move], steps: Iterable[Inference], depth: int
) -> Iterator[Sentence]:
    for row, facts, reasons, trial in steps:
        found, known = _facts(game, facts), _facts(game, reasons)
        if trial:
            yield Sentence(f"Suppose that {_facts(game, [facts[0].opposite])}.", depth)
            yield from _steps(game, moves, trial, depth + 1)
            yield Sentence(f"So that was wrong: {found}.", depth)
        elif row is None:
            yield Sentence(f"We know that {known}. So {found}.", depth)
        else:
            guess, clue = moves[row]
            said = "" if game.rule.marks(clue) else f": {game.rule.say(clue)}"
            name = f"{row + 1} ({_shown(game, guess)}{said})"
            ending = f"shows that {found}" if facts else "cannot be right"
            start = f"We know that {known}. So row" if reasons else "Row"
            yield Sentence(f"{start} {name} {ending}.", depth)


def _facts(game: Game, facts: Sequence[Fact]) -> str:
    """Grouped, and without those that the others make plain."""
    clauses = [*_places(game, facts, "at"), *_copies(game, facts), *_places(game, facts, "not at")]
    return ", and ".join(clauses) if len(clauses) == 2 else "; ".join(clauses)


def _copies(game: Game, facts: Sequence[Fact]) -> Iterator[str]:
    often, subject = defaultdict[str, list[str]](list), f"the {game.wording.code}"
    for fact in sorted(facts):
        relation, symbol, number = fact
        if relation == "most":
            most = "only" if Fact("least", symbol, number) in facts else "at most"
            often[f" {most} {_times(number)}" if number else "no"].append(_shown(game, symbol))
        elif relation == "least" and not _is_plain(fact, facts):
            often[f" at least {_times(number)}" * (number > 1)].append(_shown(game, symbol))
    for times, symbols in often.items():
        said = f"no {listed(symbols, 'or')}" if times == "no" else listed(symbols) + times
        yield f"{subject} contains {said}"
        subject = "it"


def _places(game: Game, facts: Sequence[Fact], relation: Relation) -> list[str]:
    """By symbol or by place, whichever is shorter."""
    places, symbols = defaultdict[str, list[int]](list), defaultdict[int, list[str]](list)
    for place, symbol in sorted((f.number + 1, f.symbol) for f in facts if f.relation == relation):
        places[_shown(game, symbol)].append(place)
        symbols[place].append(_shown(game, symbol))
    if relation == "at":
        return [f"{s} is in place{'s' * (len(at) > 1)} {listed(at)}" for s, at in places.items()]
    if len(symbols) < len(places):
        return [f"place {at} is not {listed(out, 'or')}" for at, out in symbols.items()]
    return [f"{s} is not in place {listed(at, 'or')}" for s, at in places.items()]


def _is_plain(least: Fact, facts: Sequence[Fact]) -> bool:
    _, symbol, number = least
    placed = sum(fact[:2] == ("at", symbol) for fact in facts)
    stronger = Fact("least", symbol, number + 1), Fact("most", symbol, number)
    return placed >= number or any(fact in facts for fact in stronger)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _shown(game: Game, code: str) -> str:
    return isolated(as_printed(game, code))


def as_printed(game: Game, code: str) -> str:
    shown = game.alphabet.shown(code)
    return shown.translate(_SCHOOL_SIGNS) if _has_equations(game) else shown


def isolated(text: str) -> str:
    """Right-to-left text would otherwise drag the numbers and commas beside it along."""
    return f"\u2067{text}\u2069" if is_right_to_left(text) else text
