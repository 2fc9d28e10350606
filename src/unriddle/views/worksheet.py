"""Prints a worksheet as one HTML document that needs nothing else, and works in black and white.

The document has three sections: the questions, the answers and the explanations. Its puzzles are
either alphametics or deduction puzzles (guesses with their clues, from a game such as Wordle). Both
kinds are first turned into `_PuzzleHtml`, and share the rest. The styles are in worksheet.css.

An *alphametic* is a sum in which letters stand for digits, such as SEND + MORE = MONEY. A *code* is
a guess or a secret, and is drawn with a *tile* for each symbol. A puzzle's *grade* is how hard it
is.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from unriddle.alphametics import drawing, explain
from unriddle.alphametics.notation.layout import Layout
from unriddle.alphametics.puzzle import read_puzzle
from unriddle.model import Game
from unriddle.views.board import row_view
from unriddle.views.worksheet_explanations import ExplanationStep, explanation_of
from unriddle.views.worksheet_rules import rules_of
from unriddle.views.worksheet_symbols import as_printed, bidi_isolated
from unriddle.worksheets.methods import DeductionPuzzle, has_tiles
from unriddle.worksheets.sums import WordSum

_STYLESHEET = Path(__file__).with_suffix(".css")
_SUM_RULES = (
    "Each letter stands for one digit, from 0 to 9. Different letters stand for different digits.",
    "No number starts with 0. Find the digits that make the sum right: there is only one way.",
)
# For the pupil to cross off as they are used.
_DIGIT_TALLY = '<p class="tally">Digits: 0 1 2 3 4 5 6 7 8 9</p>'
# With more tiles in a row than this, they are drawn smaller.
_MAX_LARGE_TILES = 8


@dataclass(frozen=True)
class Printout:
    """A finished worksheet. Its fields are also its keys in JSON.

    `html` is the whole file. The web page forbids inline styles, so it takes `style` and `body`.
    """

    seed: int
    html: str
    style: str
    body: str


class _PuzzleHtml(NamedTuple):
    """The pieces of one puzzle. All but the grade and the explanation are HTML."""

    grade: str
    question: str
    answer: str  # For the section of answers.
    solved: str  # The question filled in, which stands beside its explanation.
    explanation: Sequence[ExplanationStep]
    bank: str = ""  # The codes to choose among, if the pupil is given any.


def sums_sheet(sums: Iterable[WordSum], seed: int) -> Printout:
    """Return a worksheet of alphametics, with the seed that found them printed on it."""
    puzzles = [_sum_html(word_sum) for word_sum in sums]
    return _printout("Alphametics", _SUM_RULES, legend="", puzzles=puzzles, seed=seed)


def deductions_sheet(game: Game, puzzles: Sequence[DeductionPuzzle], seed: int) -> Printout:
    """Return a worksheet of deduction puzzles, with the seed that found them printed on it."""
    legend = _legend(game, sample_label=_labels(game, puzzles[0].moves[0].guess)[0])
    drawn = [_deduction_html(game, puzzle) for puzzle in puzzles]
    return _printout(game.wording.title, rules_of(game, puzzles), legend, drawn, seed)


def _sum_html(word_sum: WordSum) -> _PuzzleHtml:
    """Return the pieces of an alphametic. Its answer is the sum with its digits filled in."""
    rows = drawing.as_layout(read_puzzle(word_sum.puzzle))
    assert rows
    equation = f'<p class="words">{escape(_isolate_letters(word_sum.puzzle))}</p>'
    question = equation + _sum_grid(rows, {}) + _DIGIT_TALLY
    solved = equation + _sum_grid(rows, word_sum.solution)
    explanation = [
        ExplanationStep(_isolate_letters(step.text), step.depth)
        for step in explain(word_sum.puzzle).steps
    ]
    return _PuzzleHtml(word_sum.grade, question, solved, solved, explanation)


def _sum_grid(rows: Layout, digits: Mapping[str, int]) -> str:
    """Return a sum in columns, with a box for each letter that holds its digit if that is given."""
    width = max(len(row.word) for row in rows)
    lines = []
    for row in rows:
        cells = [_tile(row.sign.strip("="), "gap")]
        cells += [_tile("", "gap")] * (width - len(row.word))
        for letter in row.word:
            digit = digits.get(letter, "")
            cells.append(f'<span class="tile digit"><small>{escape(letter)}</small>{digit}</span>')
        classes = "row total" if row.sign == "=" else "row"
        lines.append(f'<div class="{classes}">{"".join(cells)}</div>')
    return _grid(lines, tiles_per_row=width + 1)


def _isolate_letters(text: str) -> str:
    """Isolate each right-to-left letter, so that the letters stay in the order of the columns."""
    return "".join(map(bidi_isolated, text))


def _legend(game: Game, sample_label: str) -> str:
    """Return the list that says what each kind of mark means, with a sample of each tile."""
    items = []
    for mark, meaning in game.rule.legend:
        sample = _tile(sample_label, mark) if has_tiles(game) else ""
        items.append(f"<li>{sample}{escape(meaning)}</li>")
    return f'<ul class="key">{"".join(items)}</ul>'


def _deduction_html(game: Game, puzzle: DeductionPuzzle) -> _PuzzleHtml:
    """Return the pieces of a deduction puzzle. Under its rows is one more, for the secret."""
    clue_rows = []
    for number, move in enumerate(puzzle.moves, 1):
        view = row_view(game, move)
        tiles = map(_tile, _labels(game, move.guess), view.marks or repeat(None))
        clue_in_words = "" if view.marks else view.said
        clue_rows.append(_code_row(game, str(number), tiles, clue_in_words))

    def with_secret_row(labels: Iterable[str]) -> str:
        secret_row = _code_row(game, "?", (_tile(label, "blank") for label in labels))
        return _grid([*clue_rows, secret_row], tiles_per_row=game.length)

    secret_labels = _labels(game, puzzle.secret)
    question = with_secret_row([""] * len(secret_labels))
    solved = with_secret_row(secret_labels)
    answer = f'<p class="secret">{_code_html(game, puzzle.secret)}</p>'
    bank = ""
    if puzzle.bank:
        codes = " ".join(_code_html(game, code) for code in puzzle.bank)
        bank = f'<p class="bank"><b>Bank</b> {codes}</p>'
    return _PuzzleHtml(puzzle.grade, question, answer, solved, explanation_of(game, puzzle), bank)


def _code_row(game: Game, heading: str, tiles: Iterable[str], clue_in_words: str = "") -> str:
    """Return one row of a deduction puzzle: its heading, its tiles and any clue in words."""
    direction = ' dir="rtl"' if game.alphabet.right_to_left else ""
    code = f'<span class="code"{direction}>{"".join(tiles)}</span>'
    clue = f'<bdi class="clue">{escape(clue_in_words)}</bdi>' if clue_in_words else ""
    return f'<div class="row"><b>{heading}</b>{code}{clue}</div>'


def _code_html(game: Game, code: str) -> str:
    return f"<bdi>{escape(as_printed(game, code))}</bdi>"


def _labels(game: Game, code: str) -> list[str]:
    """Return the text of each of a code's tiles."""
    return [as_printed(game, tile) for tile in game.alphabet.tiles(code)]


def _tile(label: str, css_class: str | None) -> str:
    return f'<span class="tile {css_class or "plain"}">{escape(label)}</span>'


def _grid(rows: Iterable[str], tiles_per_row: int) -> str:
    classes = "grid long" if tiles_per_row > _MAX_LARGE_TILES else "grid"
    return f'<div class="{classes}">{"".join(rows)}</div>'


def _printout(
    title: str, rules: Iterable[str], legend: str, puzzles: Sequence[_PuzzleHtml], seed: int
) -> Printout:
    """Put the whole document together. The title and rules are plain text, and the legend HTML."""
    questions, answers, explanations = [], [], []
    for number, puzzle in enumerate(puzzles, 1):
        heading = f"<h2>Puzzle {number} <small>{puzzle.grade}</small></h2>"
        questions.append(
            f'<article class="puzzle"><div>{heading}{puzzle.question}</div>'
            f'<div class="working">{puzzle.bank}Working</div></article>'
        )
        answers.append(f'<article class="answer">{heading}{puzzle.answer}</article>')
        steps = "".join(map(_step_html, puzzle.explanation))
        explanations.append(
            f'<article class="explanation"><div>{heading}{puzzle.solved}</div>'
            f"<ol>{steps}</ol></article>"
        )

    title = escape(title)
    seed_label = f'<span class="seed">Seed {seed}</span>'
    body = "\n".join(
        [
            f'<div class="worksheet"><section class="questions"><h1>{title} {seed_label}</h1>',
            '<p class="pupil"><span>Name</span><span>Date</span></p>',
            f'<p class="rules">{escape(" ".join(rules))}</p>{legend}',
            *questions,
            f'</section><section class="answers"><h1>{title}: answers {seed_label}</h1>',
            *answers,
            f'</section><section class="explanations"><h1>{title}: explanations {seed_label}</h1>',
            *explanations,
            "</section></div>",
        ]
    )
    style = _STYLESHEET.read_text("utf-8")
    html = (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title} worksheet</title>\n<style>\n{style}</style></head>\n"
        f"<body>\n{body}\n</body></html>\n"
    )
    return Printout(seed, html, style, body)


def _step_html(step: ExplanationStep) -> str:
    """Return a list item, inside one indented box for each "Suppose that" it is within."""
    opening, closing = '<div class="case">' * step.depth, "</div>" * step.depth
    return f"<li>{opening}{escape(step.text)}{closing}</li>"
