"""Explaining why no secret fits the clues that a user has typed for one board.

There are three possible explanations, and a `Diagnosis` covers them all:

- A clue or a guess was mistyped. `analysis.repair_search` finds the possible corrections, each with
  a cost that is lower for likelier mistakes. This module offers the best as *repairs*.
- The secret is a word that our list of answers lacks.
- The user is playing a variant of the game, such as the Nerdle in which 2+1=3 wins for 1+2=3.
"""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from unriddle.analysis.repair_search import MAX_JOINT_CORRECTIONS, Correction, find_corrections
from unriddle.model import Board, CodeSpace, Move
from unriddle.util.text import examples_and_more, join_words, pluralize

# The most repairs to offer that change one clue, and that change a guess.
_MAX_CLUE_REPAIRS = 5
_MAX_GUESS_REPAIRS = 2
# A repair is not offered if it costs over this much more than the cheapest that it competes with.
_COST_TOLERANCE = 1
# The most secrets to name for each repair.
_MAX_EXAMPLES = 3
# The most words from outside the answer list to name.
_MAX_UNLISTED = 100


@dataclass(frozen=True)
class Change:
    """A change to one row of the board, which is one guess and its clue."""

    # Rows count from 1.
    row: int
    # The clue that the row should have.
    clue: str
    # The guess that was meant, or None if the guess stays and the clue changes.
    guess: str | None = None
    # The board, counting from 1, or None in a game with one board.
    board: int | None = None


@dataclass(frozen=True)
class Repair:
    """Changes to one or more rows, after which some secret fits."""

    changes: list[Change]
    # How many secrets then fit, or None if they could not be counted.
    remaining: int | None
    # A few of those secrets: the likeliest, or a sample if they cannot be listed.
    examples: list[str]
    # Such as "Row 2 (MOIST) as -Y-GG instead of -G-GG leaves 1 word: ghost".
    text: str
    # The end of `text`, from "leaves" on, for a front end that draws the changes itself.
    outcome: str

    @property
    def text_without_spoilers(self) -> str:
        """The text without its examples, which could give the secret away."""
        return self.text.removesuffix(f": {examples_and_more(self.examples, self.remaining)}")

    @property
    def changes_guess(self) -> bool:
        """Whether this repair changes a guess, and not a clue."""
        return self.changes[0].guess is not None


@dataclass(frozen=True)
class Diagnosis:
    """The possible reasons why no listed secret fits a board."""

    # The repairs to offer, likeliest first.
    offered: list[Repair]
    # Words that fit the clues as they are, and that may be guessed but are not listed as answers.
    unlisted: list[str]
    # A sentence on which repairs were searched for, or None if the search was complete.
    checked: str | None
    # What the clues show of a word that the list may lack. It is None if they contradict each
    # other, or if the game is not one of words.
    known: str | None
    # The rows, counting from 1, that the user should check first.
    suspects: list[int]
    # If the game was won by the rule of a variant, a message saying so. Nothing then needs repair.
    reordered: str | None = None
    # The board, counting from 1, or None in a game with one board.
    board: int | None = None

    def as_dict(self) -> dict[str, Any]:
        """Return the keys that a contradiction adds to the JSON of the `solve` command."""
        clue_repairs, joint_repairs, guess_repairs = [], [], []
        for repair in self.offered:
            changes = [_without_empty_fields(change) for change in repair.changes]
            outcome = {"remaining": repair.remaining, "candidates": repair.examples}
            if len(changes) > 1:
                joint_repairs.append({"changes": changes, **outcome})
            elif repair.changes_guess:
                guess_repairs.append({**changes[0], **outcome})
            else:
                clue_repairs.append({**changes[0], **outcome})
        return {
            "unlisted": self.unlisted,
            "checked": self.checked,
            "known": self.known,
            "reordered": self.reordered,
            "repairs": clue_repairs,
            "joint_repairs": joint_repairs,
            "guess_repairs": guess_repairs,
        }


def _without_empty_fields(change: Change) -> dict[str, Any]:
    return {name: value for name, value in vars(change).items() if value is not None}


def diagnose_board(board: Board) -> Diagnosis:
    """Return the possible reasons why no secret fits this board."""
    if explanation := explain_variant_win(board):
        return Diagnosis(
            offered=[], unlisted=[], checked=None, known=None, suspects=[], reordered=explanation
        )

    corrections, checked = find_corrections(board)
    repairs = [_describe(board, correction) for correction in _worth_offering(corrections)]
    # `widened` is the same board, but lets any word that may be guessed be the secret.
    unlisted = list(islice(board.widened.candidates, _MAX_UNLISTED))
    known = facts_about_missing_word(board)

    # If the clues agree with each other, the list is as likely to be at fault as any row.
    clues_agree = known is not None
    suspects = [change.row for change in repairs[0].changes] if repairs and not clues_agree else []
    return Diagnosis(repairs, unlisted, checked, known, suspects)


def explain_variant_win(board: Board) -> str | None:
    """Return a message if the moves win a variant of this game but not the game, or else None."""
    win = board.game.variant_win(board.moves)
    if win is None:
        return None
    return (
        f"The clues fit {join_words(win.secrets, 'or')}, "
        f"so {board.moves[-1].guess} won as {win.kind}. "
        f"To play by that rule, {win.remedy}."
    )


def facts_about_missing_word(board: Board) -> str | None:
    """Return what the clues show of a secret that the word list lacks, as any list may.

    Return None if the clues contradict each other, or if the game is not one of words.
    """
    game = board.game
    return game.rule.describe_unlisted_secret(board.moves) if game.alphabet.is_words else None


def _worth_offering(corrections: list[Correction]) -> list[Correction]:
    """Return the best few corrections of each kind: cheapest first, and then heaviest first.

    The heavier correction is the one that leaves more secrets, each counted by how likely it is.
    """
    ranked = sorted(corrections, key=lambda correction: (correction.cost, -correction.weight))
    several_clues, one_clue, one_guess = [], [], []
    for correction in ranked:
        if len(correction.clues) > 1:
            several_clues.append(correction)
        elif correction.guess:
            one_guess.append(correction)
        else:
            one_clue.append(correction)

    # A change of one clue competes with its own kind, and a change of a guess with every kind.
    one_clue = [c for c in one_clue if c.cost <= one_clue[0].cost + _COST_TOLERANCE]
    one_guess = [c for c in one_guess if c.cost <= ranked[0].cost + _COST_TOLERANCE]
    chosen = [
        *several_clues[:MAX_JOINT_CORRECTIONS],
        *one_clue[:_MAX_CLUE_REPAIRS],
        *one_guess[:_MAX_GUESS_REPAIRS],
    ]
    return [correction for correction in ranked if correction in chosen]


def _describe(board: Board, correction: Correction) -> Repair:
    """Apply a correction, and return it as a repair that says what changes and what then fits."""
    game = board.game
    moves = list(board.moves)
    for row, clue in correction.clues.items():
        moves[row] = Move(correction.guess or moves[row].guess, clue)
    candidates = Board(game, tuple(moves)).candidates
    count = candidates.count()
    remaining = count.size if count.exact else None
    examples = _example_secrets(board, candidates)

    noun = game.wording.code
    outcome = f"leaves {pluralize(count.size, noun)}" if count.exact else f"leaves {count} {noun}s"
    if examples:
        outcome += f": {examples_and_more(examples, remaining)}"
    edits = " and ".join(_describe_row(board, correction, row) for row in correction.clues)
    text = f"{edits[0].upper()}{edits[1:]} {outcome}"
    changes = [
        Change(row + 1, str(clue), correction.guess) for row, clue in correction.clues.items()
    ]
    return Repair(changes, remaining, examples, text, outcome)


def _describe_row(board: Board, correction: Correction, row: int) -> str:
    """Return a phrase for what a correction does to one row, where `row` counts from 0."""
    game, typed = board.game, board.moves[row]
    typed_guess = game.alphabet.display(typed.guess)
    if correction.guess:
        meant_guess = game.alphabet.display(correction.guess)
        return f"row {row + 1} with the guess {meant_guess} instead of {typed_guess}"
    true_clue = game.rule.format_clue(correction.clues[row])
    typed_clue = game.rule.format_clue(typed.clue)
    return f"row {row + 1} ({typed_guess}) as {true_clue} instead of {typed_clue}"


def _example_secrets(board: Board, candidates: CodeSpace) -> list[str]:
    """Return the likeliest few candidates, or a seeded sample if they are too many to list."""
    listing = candidates.to_listing()
    if listing is None:
        sample = candidates.sample(_MAX_EXAMPLES, board.seed)
        return sorted({board.game.alphabet.decode(code) for code in sample})
    return [listing[index] for index in listing.likeliest(_MAX_EXAMPLES)]
