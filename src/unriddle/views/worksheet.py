"""A worksheet as one page of HTML that needs nothing else, and prints in black and white."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from unriddle.alphametics import drawing, explain
from unriddle.alphametics.puzzle import read
from unriddle.model import Game
from unriddle.views.arguments import Sentence, argument_for, as_printed, isolated, rules_of
from unriddle.views.board import row_of
from unriddle.worksheets.choosing import Order
from unriddle.worksheets.methods import Riddle
from unriddle.worksheets.sums import WordSum

_STYLE = Path(__file__).with_suffix(".css")
_SUM_RULES = (
    "Each letter stands for one digit, from 0 to 9. Different letters stand for different digits.",
    "No number starts with 0. Find the digits that make the sum right: there is only one way.",
)
# With more tiles in a row than this, they are drawn smaller.
_MOST_LARGE = 8


@dataclass(frozen=True)
class Printout:
    """`html` is the whole file. A page that forbids inline styles takes its `style` and `body`."""

    seed: int
    html: str
    style: str
    body: str


class Printed(NamedTuple):
    """One puzzle. The question, the answer, the solved puzzle and the bank are HTML."""

    grade: str
    question: str
    answer: str
    solved: str
    argument: Sequence[Sentence]
    bank: str = ""


def sums_sheet(sums: Iterable[WordSum], order: Order) -> Printout:
    return _printout("Alphametics", _SUM_RULES, "", [_sum(each) for each in sums], order)


def deductions_sheet(game: Game, puzzles: Sequence[Riddle], order: Order) -> Printout:
    rules, tiles = rules_of(game, puzzles), game.rule.marks(game.rule.win)
    sample = _labels(game, puzzles[0].moves[0].guess)[0]
    key = "".join(
        f"<li>{_tile(sample, mark) if tiles else ''}{escape(meaning)}</li>"
        for mark, meaning in game.rule.legend
    )
    printed = [_deduction(game, puzzle) for puzzle in puzzles]
    return _printout(game.wording.title, rules, f'<ul class="key">{key}</ul>', printed, order)


def _sum(found: WordSum) -> Printed:
    rows = drawing.columns(read(found.puzzle))
    assert rows
    width = max(len(row.word) for row in rows)

    def grid(digits: Mapping[str, int]) -> str:
        lines = []
        for row in rows:
            gaps = [row.sign.strip("="), *[""] * (width - len(row.word))]
            cells = [_tile(gap, "gap") for gap in gaps] + [
                f'<span class="tile digit"><small>{escape(c)}</small>{digits.get(c, "")}</span>'
                for c in row.word
            ]
            lines.append(f'<div class="row{" total" * (row.sign == "=")}">{"".join(cells)}</div>')
        return _grid(lines, width + 1)

    steps = [Sentence(_isolating(step.text), step.depth) for step in explain(found.puzzle).steps]
    # To cross off as they are used.
    tally = f'<p class="tally">Digits: {" ".join("0123456789")}</p>'
    words = f'<p class="words">{escape(_isolating(found.puzzle))}</p>'
    solved = words + grid(found.solution)
    return Printed(found.grade, words + grid({}) + tally, solved, solved, steps)


def _isolating(text: str) -> str:
    """Every letter stays in the order of the columns."""
    return "".join(map(isolated, text))


def _deduction(game: Game, puzzle: Riddle) -> Printed:
    direction = ' dir="rtl"' * game.alphabet.right_to_left

    def line(name: object, tiles: Iterable[str], said: str = "") -> str:
        code, clue = "".join(tiles), f'<bdi class="clue">{escape(said)}</bdi>' * bool(said)
        return (
            f'<div class="row"><b>{name}</b><span class="code"{direction}>{code}</span>{clue}</div>'
        )

    lines = []
    for number, move in enumerate(puzzle.moves, 1):
        row = row_of(game, move)
        tiles = map(_tile, _labels(game, move.guess), row.marks or repeat(None))
        lines.append(line(number, tiles, "" if row.marks else row.said))
    labels = _labels(game, puzzle.secret)
    blank, filled = (
        _grid([*lines, line("?", (_tile(each * show, "blank") for each in labels))], game.length)
        for show in (False, True)
    )
    words = " ".join(f"<bdi>{escape(as_printed(game, code))}</bdi>" for code in puzzle.bank)
    bank = f'<p class="bank"><b>Bank</b> {words}</p>' * bool(words)
    answer = f'<p class="secret"><bdi>{escape(as_printed(game, puzzle.secret))}</bdi></p>'
    return Printed(puzzle.grade, blank, answer, filled, argument_for(game, puzzle), bank)


def _labels(game: Game, code: str) -> list[str]:
    return [as_printed(game, tile) for tile in game.alphabet.tiles(code)]


def _tile(label: str, look: str | None) -> str:
    return f"""<span class="tile {look or "plain"}">{escape(label)}</span>"""


def _grid(lines: Iterable[str], width: int) -> str:
    return f'<div class="grid{" long" * (width > _MOST_LARGE)}">{"".join(lines)}</div>'


def _printout(
    title: str, rules: Iterable[str], key: str, puzzles: Sequence[Printed], order: Order
) -> Printout:
    title, seed = escape(title), f'<span class="seed">Seed {order.seed}</span>'
    questions, answers, explanations = [], [], []
    for number, (grade, question, answer, solved, argument, bank) in enumerate(puzzles, 1):
        name = f"<h2>Puzzle {number} <small>{grade}</small></h2>"
        questions.append(
            f'<article class="puzzle"><div>{name}{question}</div>'
            f'<div class="working">{bank}Working</div></article>'
        )
        steps = "".join(_step(sentence) for sentence in argument)
        answers.append(f'<article class="answer">{name}{answer}</article>')
        explanations.append(
            f'<article class="explanation"><div>{name}{solved}</div><ol>{steps}</ol></article>'
        )
    body = "\n".join(
        [
            f'<div class="worksheet"><section class="questions"><h1>{title} {seed}</h1>',
            '<p class="pupil"><span>Name</span><span>Date</span></p>',
            f'<p class="rules">{escape(" ".join(rules))}</p>{key}',
            *questions,
            f'</section><section class="answers"><h1>{title}: answers {seed}</h1>',
            *answers,
            f'</section><section class="explanations"><h1>{title}: explanations {seed}</h1>',
            *explanations,
            "</section></div>",
        ]
    )
    style = _STYLE.read_text("utf-8")
    html = (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title} worksheet</title>\n<style>\n{style}</style></head>\n"
        f"<body>\n{body}\n</body></html>\n"
    )
    return Printout(order.seed, html, style, body)


def _step(sentence: Sentence) -> str:
    inner = '<div class="case">' * sentence.depth
    return f"<li>{inner}{escape(sentence.text)}{'</div>' * sentence.depth}</li>"
