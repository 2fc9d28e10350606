"""Words the solution of a worksheet's deduction puzzle, so that a class can follow it.

A puzzle is a few *rows*, each a guess with its clue, which one secret *code* fits. Its solution is
either steps that find `Fact`s about the secret, or the crossing out of a *bank* of codes:

    Row 1 (CRANE) shows that E is in place 5, and the word contains no C, R or N.
    Row 2 rules out APPLE (contains P) and LEMON (contains no A).

The bank is a printed list of possible answers. A `Fact` is a tuple (kind, symbol, number). It says
that a symbol is "at" or "not at" a place, counted from 0, or that the secret has at "least" or at
"most" so many copies of it. An `Inference` derives new facts from a row and from known facts, its
`reasons`, or else by supposing the opposite and reaching a contradiction.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from unriddle.model import Game, Move
from unriddle.util.text import join_words, pluralize
from unriddle.views.worksheet_symbols import in_sentence
from unriddle.worksheets.facts import Fact, FactKind, facts_from_tiles
from unriddle.worksheets.logic import Inference
from unriddle.worksheets.methods import DeductionPuzzle

# Of the codes that one row rules out, only so many get a reason each.
_MAX_REASONS_GIVEN = 6


class ExplanationStep(NamedTuple):
    """One numbered step of a printed explanation."""

    text: str
    depth: int = 0  # How many suppositions it is within.


def explanation_of(game: Game, puzzle: DeductionPuzzle) -> list[ExplanationStep]:
    """Return the steps that lead from a puzzle's rows to its secret."""
    if puzzle.bank:
        steps = list(_cross_out_bank(game, puzzle))
    else:
        steps = list(_word_inferences(game, puzzle.moves, puzzle.steps, depth=0))
    return [*steps, ExplanationStep(_conclusion(game, puzzle))]


def _conclusion(game: Game, puzzle: DeductionPuzzle) -> str:
    """Return the last step, which names the secret."""
    code, symbol = game.wording.code, game.wording.symbol  # Such as "word" and "letter".
    secret = in_sentence(game, puzzle.secret)
    if puzzle.bank:
        return f"Only {secret} is left."
    # A game such as Mastermind is solved by logic alone, so every place is known. In the others,
    # the pupil must think of any symbols that the steps left `unseen`.
    if game.family.symmetric:
        return f"So the {code} is {secret}."
    if unseen := [in_sentence(game, missing) for missing in puzzle.unseen]:
        left_to_find = pluralize(len(unseen), symbol)
        lead = f"That leaves {left_to_find} to find. Adding {join_words(unseen)} makes"
    else:
        lead = f"So we have all the {symbol}s. In the places open to them, they make"
    return f"{lead} {secret}, and no other {code} fits."


def _cross_out_bank(game: Game, puzzle: DeductionPuzzle) -> Iterator[ExplanationStep]:
    """Yield a step for each row, which names the codes that it is the first to rule out."""
    remaining = list(puzzle.bank)
    for number, move in enumerate(puzzle.moves, 1):
        ruled_out = [code for code in remaining if not game.fits(code, [move])]
        remaining = [code for code in remaining if code not in ruled_out]
        with_reasons = [
            f"{in_sentence(game, code)} ({_why_ruled_out(game, code, move)})"
            for code in ruled_out[:_MAX_REASONS_GIVEN]
        ]
        text = f"Row {number} rules out {join_words(with_reasons)}."
        if rest := [in_sentence(game, code) for code in ruled_out[_MAX_REASONS_GIVEN:]]:
            text += f" In the same way it rules out {join_words(rest)}."
        yield ExplanationStep(text)


def _why_ruled_out(game: Game, code: str, move: Move) -> str:
    """Return why a code does not fit a row: a fact that it breaks, or the clue it would give."""
    if code == move.guess:
        return "the guess itself"
    if marks := game.rule.marks(move.clue):
        symbols = game.alphabet.split(code)
        for fact in facts_from_tiles(game.alphabet.split(move.guess), marks):
            if not fact.holds(symbols):
                return _word_facts(game, [fact.negation]).removeprefix(f"the {game.wording.code} ")
    return f"would give {game.rule.format_clue(game.clue_for(move.guess, code))}"


def _word_inferences(
    game: Game, moves: Sequence[Move], inferences: Iterable[Inference], depth: int
) -> Iterator[ExplanationStep]:
    """Yield a step for each inference. The refutation of a supposition goes one level deeper."""
    for inference in inferences:
        conclusion = _word_facts(game, inference.facts)
        reasons = _word_facts(game, inference.reasons)
        if inference.refutation:
            supposition = _word_facts(game, [inference.facts[0].negation])
            yield ExplanationStep(f"Suppose that {supposition}.", depth)
            yield from _word_inferences(game, moves, inference.refutation, depth + 1)
            yield ExplanationStep(f"So that was wrong: {conclusion}.", depth)
        elif inference.row is None:
            yield ExplanationStep(f"We know that {reasons}. So {conclusion}.", depth)
        else:
            start = f"We know that {reasons}. So row" if inference.reasons else "Row"
            row = f"{inference.row + 1} ({_word_move(game, moves[inference.row])})"
            ending = f"shows that {conclusion}" if inference.facts else "cannot be right"
            yield ExplanationStep(f"{start} {row} {ending}.", depth)


def _word_move(game: Game, move: Move) -> str:
    """Return a row's guess, followed by its clue in words unless that is a row of tiles."""
    guess = in_sentence(game, move.guess)
    return guess if game.rule.marks(move.clue) else f"{guess}: {game.rule.format_clue(move.clue)}"


def _word_facts(game: Game, facts: Sequence[Fact]) -> str:
    """Return the facts as grouped clauses, without those that the others make plain."""
    clauses = [
        *_place_clauses(game, facts, "at"),
        *_copy_clauses(game, facts),
        *_place_clauses(game, facts, "not at"),
    ]
    return ", and ".join(clauses) if len(clauses) == 2 else "; ".join(clauses)


def _copy_clauses(game: Game, facts: Sequence[Fact]) -> Iterator[str]:
    """Yield clauses such as "the word contains A and B only once" and "it contains no C"."""
    # Symbols are grouped by the words that follow them. None is for those that are absent.
    symbols_by_ending = defaultdict[str | None, list[str]](list)
    for fact in sorted(facts):
        kind, symbol, copies = fact
        if kind == "most" and copies == 0:
            ending = None
        elif kind == "most":
            is_exact = Fact("least", symbol, copies) in facts
            ending = f" {'only' if is_exact else 'at most'} {_times(copies)}"
        elif kind == "least" and not _is_implied(fact, facts):
            ending = f" at least {_times(copies)}" if copies > 1 else ""
        else:
            continue
        symbols_by_ending[ending].append(in_sentence(game, symbol))

    subject = f"the {game.wording.code}"
    for ending, symbols in symbols_by_ending.items():
        if ending is None:
            yield f"{subject} contains no {join_words(symbols, 'or')}"
        else:
            yield f"{subject} contains {join_words(symbols)}{ending}"
        subject = "it"


def _place_clauses(game: Game, facts: Sequence[Fact], kind: FactKind) -> list[str]:
    """Return clauses for the "at" facts or for the "not at" facts, with places counted from 1.

    The latter are grouped by symbol or by place, whichever makes fewer clauses.
    """
    places_by_symbol = defaultdict[str, list[int]](list)
    symbols_by_place = defaultdict[int, list[str]](list)
    pairs = sorted((fact.number + 1, fact.symbol) for fact in facts if fact.kind == kind)
    for place, symbol in pairs:
        printed = in_sentence(game, symbol)
        places_by_symbol[printed].append(place)
        symbols_by_place[place].append(printed)

    if kind == "at":
        return [
            f"{symbol} is in {'places' if len(places) > 1 else 'place'} {join_words(places)}"
            for symbol, places in places_by_symbol.items()
        ]
    if len(symbols_by_place) < len(places_by_symbol):
        return [
            f"place {place} is not {join_words(symbols, 'or')}"
            for place, symbols in symbols_by_place.items()
        ]
    return [
        f"{symbol} is not in place {join_words(places, 'or')}"
        for symbol, places in places_by_symbol.items()
    ]


def _is_implied(at_least: Fact, facts: Sequence[Fact]) -> bool:
    """Return whether an "at least" fact goes without saying beside the other facts.

    It does if so many copies have been placed, if more are known, or if the number is exact.
    """
    _, symbol, copies = at_least
    placed = sum(fact.kind == "at" and fact.symbol == symbol for fact in facts)
    more_are_known = Fact("least", symbol, copies + 1) in facts
    is_exact = Fact("most", symbol, copies) in facts
    return placed >= copies or more_are_known or is_exact


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
