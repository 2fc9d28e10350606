"""Words the rules that are printed at the top of a worksheet of deduction puzzles.

A puzzle shows some guesses with their clues, and the pupil finds the one secret that fits. Its
answer is unique only under the game's rules, so the sheet must state every rule that it relies on.

A *code* is a guess or a secret, and is made of *symbols*. A puzzle may have a *bank*: a printed
list of codes that includes the secret.
"""

import re
from collections.abc import Iterable, Sequence

from unriddle.model import Game
from unriddle.model.space import has_no_repeats
from unriddle.model.strings import StringAlphabet
from unriddle.util.text import join_words
from unriddle.views.worksheet_symbols import as_printed, has_equations, in_sentence
from unriddle.worksheets.methods import DeductionPuzzle, has_tiles

# Each pattern finds an equation that breaks its rule. The rule is stated if no secret does.
_EQUATION_RULES = {
    r"=.*[^\d\n]": "Only one whole number, not negative, follows the = sign.",
    r"\b0\d": "No number is written with a 0 in front.",
    r"\b0\b.*=": "There is no lone 0 before the = sign.",
    r"(^|[^\d\n])[-+]": "No number has a sign of its own.",
}


def rules_of(game: Game, puzzles: Sequence[DeductionPuzzle]) -> list[str]:
    """Return, as sentences, all that a pupil needs to know for only one answer to fit."""
    # The game's own nouns, such as "word" and "letter".
    code, symbol = game.wording.code, game.wording.symbol
    secrets = game.secrets.to_listing()
    assert secrets
    among = f"{code} in the bank" if puzzles[0].bank else code
    rules = [
        f"Find the secret {code}. Each row shows a guess and the clue that it earned.",
        f"Only one {among} fits all the clues, and you need every row.",
    ]
    # This is a user's own game, whose clues come from a function that only its author can explain.
    if isinstance(game.alphabet, StringAlphabet):
        return rules

    if not game.alphabet.is_words:
        rules.append(f"The {symbol}s are {join_words(_symbol_labels(game))}.")
    if game.goal:
        # The game's own description has the target, which its guesses and its secret all meet.
        rules.append(game.code_description)
    elif has_equations(game):
        rules += _equation_rules(secrets, game.symbols)
    elif "0" in game.symbols and game.family.symmetric:
        # A symmetric game, such as Bulls and Cows, treats all its symbols and places alike.
        rules.append("The secret may start with 0.")
    if game.alphabet.right_to_left:
        rules.append("Place 1 is on the right.")
    if equivalences := _letter_equivalences(game, puzzles):
        rules.append(f"{join_words(equivalences)}.")
    if has_no_repeats(secrets.codes).all():
        rules.append(f"The secret has no {symbol} twice.")
    else:
        rules.append(f"The secret may repeat a {symbol}.")
    if [mark for mark, _ in game.rule.legend] == ["exact"]:
        counted = f"only the {symbol}s that are in the right place"
        return [*rules, f"A clue counts {counted}, and does not say which."]
    rules.append(f"If a guess has more of one {symbol} than the secret, the extras do not match.")
    if not has_tiles(game):
        rules.append(
            f"A clue counts the {symbol}s of the guess that match, and does not say which."
        )
    return rules


def _symbol_labels(game: Game) -> list[str]:
    """Return the game's symbols, each with its name if they have names, as in "R (red)"."""
    if game.alphabet.names:
        pairs = zip(game.symbols, game.alphabet.names, strict=False)
        return [f"{symbol} ({name})" for symbol, name in pairs]
    return [as_printed(game, symbol) for symbol in game.symbols]


def _equation_rules(secrets: Iterable[str], symbols: Sequence[str]) -> list[str]:
    """Return the rules that all of the game's equations keep."""
    rules = ["The equation is true, with + and − worked out last."]
    if "%" in symbols:
        rules.append("The sign % gives the remainder of a division.")
    one_to_a_line = "\n".join(secrets)
    for counterexample, rule in _EQUATION_RULES.items():
        if not re.search(counterexample, one_to_a_line, re.MULTILINE):
            rules.append(rule)
    return rules


def _letter_equivalences(game: Game, puzzles: Iterable[DeductionPuzzle]) -> list[str]:
    """Return a clause such as "É counts as E" for each letter on the sheet that matches another."""
    codes = {code for puzzle in puzzles for code in (*puzzle.words, *puzzle.bank)}
    clauses = set()
    for code in codes:
        for tile, symbol in zip(game.alphabet.tiles(code), game.alphabet.split(code), strict=True):
            drawn, meant = in_sentence(game, tile), in_sentence(game, symbol)
            if drawn != meant:
                clauses.add(f"{drawn} counts as {meant}")
    return sorted(clauses)
