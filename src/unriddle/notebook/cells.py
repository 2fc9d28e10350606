"""Rankings, reviews, benchmarks and marks as HTML. It needs no extra and runs no script."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

from unriddle.analysis.bench import Bench
from unriddle.analysis.review import Review
from unriddle.model import Board, Position
from unriddle.notebook.assets import styles
from unriddle.strategies.ranking import Ranking
from unriddle.util.text import counted
from unriddle.views.bench import bench_lines
from unriddle.views.board import Row, View, view_of
from unriddle.views.marks import Verdict
from unriddle.views.phrases import Figures
from unriddle.views.ranking import ranking_words
from unriddle.views.review import review_words


def html(drawn: Ranking | Review | Bench | Verdict) -> str:
    if isinstance(drawn, Ranking):
        sides = _ranking(drawn)
    elif isinstance(drawn, Verdict):
        sides = _verdict(drawn)
    else:
        sides = _review(drawn) if isinstance(drawn, Review) else _bench(drawn)
    inside = "".join(f'<div class="side">{side}</div>' for side in sides if side)
    # Without the last two classes, a dollar sign among the symbols would start a formula.
    classes = "unriddle drawn tex2jax_ignore mathjax_ignore"
    return f'<style>{styles()}</style><div class="{classes}">{inside}</div>'


def _ranking(ranking: Ranking) -> list[str]:
    words = ranking_words(ranking)
    left = _line("verdict", f"{words.remain} {words.stakes}".strip()) + _boards(ranking.position)
    tried = _line("note", "Your ideas") + _table(replace(words.table, rows=words.tried))
    tables = _table(words.table) + tried * bool(words.tried) + _line("note", words.note)
    tables += _line("note", words.stronger)
    return [left + _line("note", words.likeliest), tables * bool(ranking)]


def _review(review: Review) -> list[str]:
    words, engine = review_words(review), review.engine
    figures = "".join(_line("verdict", "{}: {} ({})".format(*figure)) for figure in words.figures)
    figures = _line("verdict", words.verdict) + figures + _line("note", words.meaning)
    notes = (*(fault for turn in words.turns for fault in turn.faults), *review.notices)
    return [
        figures + _boards(review.position) + _line("note", words.engine) + _boards(engine),
        _table(words.table) + "".join(_line("note", note) for note in notes),
    ]


def _bench(bench: Bench) -> list[str]:
    played, mean, *more = bench_lines(bench)
    facts = f"{bench.game.wording.title}, {played}", *more
    most = max(bench.distribution.values())
    bars = "".join(
        f'<li><span>{counted(turns, "guess")} </span><span class="track"><span class="bar" '
        f'style="--share:{max(0.01, games / most):.3f}"></span></span><span>{games:,}</span></li>'
        for turns, games in bench.distribution.items()
    )
    heading = _line("verdict", mean) + "".join(_line("note", line) for line in facts)
    return [f'{heading}<ul class="bars">{bars}</ul>']


def _verdict(verdict: Verdict) -> list[str]:
    facts = "".join(
        f"<dt>{name}</dt><dd><code>{escape(value)}</code></dd>" for name, value in verdict.facts
    )
    said = _line(f"verdict marked {verdict.status}", verdict.headline) + _line(
        "cause", verdict.cause or ""
    )
    return [said + f'<dl class="example">{facts}</dl>' * bool(facts)]


def _boards(position: Position) -> str:
    if len(position.boards) == 1:
        return _board(position.board)
    numbered = enumerate(position.boards, 1)
    each = (_line("number", f"Board {number}") + _board(board) for number, board in numbered)
    boards = "".join(f'<div class="among">{board}</div>' for board in each)
    return f'<div class="boards"><div class="open-boards">{boards}</div></div>'


def _board(board: Board) -> str:
    view = view_of(board)
    rows = "".join(_row(view, row) for row in view.rows)
    look = "rows compact" + " counts" * (view.style != "tiles")
    return f'<div class="board"><ol class="{look}" style="--length:{view.length}">{rows}</ol></div>'


def _row(view: View, row: Row) -> str:
    keys = {key.symbol: key for line in view.keyboard for key in line}
    tiles = ""
    for place, symbol in enumerate(row.symbols):
        key, text = keys.get(symbol), row.labels[place]
        look, style = str(row.marks[place] if row.marks else ""), ""
        if key and key.color:
            look, style = "peg dyed", f' style="--dye:{key.color};--on-dye:{key.ink}"'
        look += " named" * bool(view.separator) + " whole" * (view.length == 1)
        label = escape(text[: 4 if view.separator and view.length > 1 else None])
        tiles += f'<span class="tile {look}"{style}>{label}</span>'
    # Where a notebook is not trusted, its styles are dropped, and then the clue shows as text.
    clue = f'<span class="{"unseen" if row.marks else "clue spoken"}"> {escape(row.said)}</span>'
    way = ' dir="rtl"' * bool(view.writing and view.writing.right_to_left)
    code = f'<span class="code"{way} role="img" aria-label="{escape(row.spoken)}">{tiles}</span>'
    return f'<li class="row">{code}{clue}</li>'


def _line(look: str, text: str) -> str:
    return f'<p class="{look}">{escape(text)}</p>' * bool(text)


def _table(figures: Figures) -> str:
    def cells(tag: str, row: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"

    body = "".join(cells("td", row) for row in figures.rows)
    head = cells("th", figures.header)
    return f'<table class="table"><thead>{head}</thead><tbody>{body}</tbody></table>'
