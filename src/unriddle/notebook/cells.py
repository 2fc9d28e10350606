"""Rankings, reviews and benchmarks as HTML for a cell. It needs no extra and runs no script."""

from collections.abc import Iterable, Sequence
from html import escape

from unriddle.coach.bench import Bench
from unriddle.coach.phrases import remain, shown, some
from unriddle.coach.review import Review
from unriddle.coach.view import Row, View, view_of
from unriddle.core.position import Position
from unriddle.core.text import counted
from unriddle.notebook.assets import styles
from unriddle.search.ranking import Ranking


def html(drawn: Ranking | Review | Bench) -> str:
    if isinstance(drawn, Ranking):
        sides = _ranking(drawn)
    else:
        sides = _review(drawn) if isinstance(drawn, Review) else _bench(drawn)
    inside = "".join(f'<div class="side">{side}</div>' for side in sides if side)
    # Without the last two classes, a dollar sign among the symbols would start a formula.
    classes = "unriddle drawn tex2jax_ignore mathjax_ignore"
    return f'<style>{styles()}</style><div class="{classes}">{inside}</div>'


def _ranking(ranking: Ranking) -> list[str]:
    position, game = ranking.position, ranking.position.game
    left = _line("verdict", remain(game, position.candidates.census())) + _board(position)
    if ranking.candidates:
        left += _line("note", f"Likeliest: {some(ranking.candidates, ranking.remaining)}")
    rows = [
        (shown(game, s.guess), f"{s.expected_left:,.1f}", f"{s.worst:,}", "yes" * s.could_win)
        for s in ranking
    ]
    right = _table(("Guess", "Leaves", "At worst", "Can win"), rows) if rows else ""
    return [left, right + _line("note", "Estimates, from a sample.") * ranking.sampled]


def _review(review: Review) -> list[str]:
    game = review.position.game
    lost = f"{review.guesses_lost:.2f} guesses lost, {'exact' if review.exact else 'estimated'}"
    rows = [
        (
            shown(game, turn.guess),
            "≈ " * (not turn.counted) + f"{turn.after:,}",
            "" if turn.luck is None else f"{turn.luck:.0f}",
            "≈ " * (not turn.exact) + f"{turn.guesses_lost:.2f}",
            shown(game, turn.engine_guess),
        )
        for turn in review.turns
    ]
    ignored = [
        f"Guess {row} ignored: {clue}"
        for row, turn in enumerate(review.turns, 1)
        for clue in turn.ignored
    ]
    notes = "".join(_line("note", note) for note in (*ignored, *review.notices))
    engine = _line("note", "The engine's game") + _board(Position(game, review.engine_game))
    return [
        _line("verdict", lost) + _board(review.position) + engine,
        _table(("Guess", "Left", "Luck", "Lost", "Engine"), rows) + notes,
    ]


def _bench(bench: Bench) -> list[str]:
    mean = f"{bench.mean:.3f}" + (f" ± {bench.margin:.3f}" if bench.margin else "")
    secrets = "a sample of " * bench.sampled + counted(bench.games, "secret")
    facts = f"{bench.game.wording.title}, {bench.strategy}, on {secrets}: {bench.total:,} in all"
    if bench.weighted_mean is not None:
        facts += f"; weighted mean {bench.weighted_mean:.3f}"
    most = max(bench.distribution.values())
    bars = "".join(
        f'<li><span>{counted(turns, "guess")} </span><span class="track"><span class="bar" '
        f'style="--share:{max(0.01, games / most):.3f}"></span></span><span>{games:,}</span></li>'
        for turns, games in bench.distribution.items()
    )
    heading = _line("verdict", f"{mean} guesses on average") + _line("note", facts)
    return [f'{heading}<ul class="bars">{bars}</ul>']


def _board(position: Position) -> str:
    view = view_of(position)
    rows = "".join(_row(view, row) for row in view.rows)
    look = "rows compact" + " counts" * (view.style != "tiles")
    return f'<div class="board"><ol class="{look}" style="--length:{view.length}">{rows}</ol></div>'


def _row(view: View, row: Row) -> str:
    keys = {key.symbol: key for line in view.keyboard for key in line}
    tiles = ""
    for place, symbol in enumerate(row.symbols):
        key = keys.get(symbol)
        look, style = str(row.marks[place] if row.marks else ""), ""
        if key and key.color:
            look, style = "peg dyed", f' style="--dye:{key.color};--on-dye:{key.ink}"'
        look += " named" * bool(view.separator)
        label = escape((key.label if key else symbol)[:4])
        tiles += f'<span class="tile {look}"{style}>{label}</span>'
    # Where a notebook is not trusted, its styles are dropped, and then the clue shows as text.
    clue = f'<span class="{"unseen" if row.marks else "clue spoken"}"> {escape(row.said)}</span>'
    code = f'<span class="code" role="img" aria-label="{escape(row.spoken)}">{tiles}</span>'
    return f'<li class="row">{code}{clue}</li>'


def _line(look: str, text: str) -> str:
    return f'<p class="{look}">{escape(text)}</p>'


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def cells(tag: str, row: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"

    body = "".join(cells("td", row) for row in rows)
    return f'<table class="table"><thead>{cells("th", header)}</thead><tbody>{body}</tbody></table>'
