"""Shows all the matches on one HTML page, which has no script and loads nothing."""

from collections.abc import Sequence
from html import escape

from unriddle.classroom._similarity.model import Excerpt, Match
from unriddle.classroom._similarity.wording import numbered_lines, printable, summary
from unriddle.util.text import pluralize

_DOCTYPE = "<!DOCTYPE html>"

# Later pairs start folded, so that a browser need not lay out a whole class's code.
_UNFOLDED_PAIRS = 20
_MAX_LINES = 500

_HEAD = """\
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Similar submissions</title>
<style>
:root { color-scheme: light dark; --text: #1c1f23; --faint: #59616b; --page: #fff;
  --code: #f5f6f8; --rule: #d3d8de; }
@media (prefers-color-scheme: dark) {
  :root { --text: #e4e7eb; --faint: #a0a8b2; --page: #15171a; --code: #1f2227; --rule: #3a4048; }
}
body { max-width: 100rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif;
  color: var(--text); background: var(--page); overflow-wrap: anywhere; }
p { max-width: 46rem; }
table { border-collapse: collapse; }
th, td { padding: .2rem 1.5rem .2rem 0; text-align: left; border-bottom: 1px solid var(--rule); }
h2 { margin: 2.5rem 0 0; font-size: 1.25rem; }
summary { cursor: pointer; }
.passage { display: grid; grid-template-columns: 1fr 1fr; gap: .75rem; margin-top: 1rem; }
figure { min-width: 0; margin: 0; background: var(--code); border: 1px solid var(--rule); }
figcaption { padding: .3rem .6rem; font-size: .9rem; border-bottom: 1px solid var(--rule); }
ol { margin: .4rem .6rem; padding-left: 6ch; font: .8rem/1.45 ui-monospace, monospace; }
li { white-space: pre-wrap; }
li::marker { content: attr(value) "  "; color: var(--faint); }
</style>
</head>
<body>
<h1>Similar submissions</h1>"""

_INTRODUCTION = """\
<p>These pairs have unusually much code in common, apart from names, strings, comments and layout.
That is a reason to read them, and no proof of copying: both may follow a lecture or a book.
No mark has been changed.</p>
<p>The percentages leave out starter code, and code that much of the class shares. Where several
students are alike, each is listed, but not with every one of the others.</p>"""


def similarity_page(matches: Sequence[Match]) -> str:
    """Return a page with a table of the matches, and then their passages side by side."""
    parts = [_DOCTYPE, _HEAD]
    if matches:
        parts += [_INTRODUCTION, _table(matches)]
        parts += [_section(number, match) for number, match in enumerate(matches, 1)]
    else:
        parts.append("<p>No submissions are suspiciously alike.</p>")
    parts.append("</body>\n</html>\n")
    return "\n".join(parts)


def _html(text: str) -> str:
    return escape(printable(text))


def _table(matches: Sequence[Match]) -> str:
    """Return a table with a row for each match, which links to its section."""
    rows = ["<tr><th>Pair<th>Student<th>In common<th>Student<th>In common"]
    for number, match in enumerate(matches, 1):
        rows.append(
            f'<tr><td><a href="#pair-{number}">Pair {number}</a>'
            f"<td>{_html(match.first)}<td>{match.first_share:.0%}"
            f"<td>{_html(match.second)}<td>{match.second_share:.0%}"
        )
    return "\n".join(["<table>", *rows, "</table>"])


def _section(number: int, match: Match) -> str:
    """Return one match's heading and passages."""
    parts = [
        f'<h2 id="pair-{number}">{number}. {_html(match.first)} and {_html(match.second)}</h2>',
        "<details open>" if number <= _UNFOLDED_PAIRS else "<details>",
        f"<summary>{escape(summary(match))} {pluralize(len(match.passages), 'passage')}.</summary>",
    ]
    for first, second in match.passages:
        figures = _figure(match.first, first) + _figure(match.second, second)
        parts.append(f'<div class="passage">{figures}</div>')
    parts.append("</details>")
    return "\n".join(parts)


def _figure(student: str, excerpt: Excerpt) -> str:
    """Return one student's side of a passage."""
    numbered = numbered_lines(excerpt)
    items = "".join(
        f'<li value="{number}">{escape(line)}</li>' for number, line in numbered[:_MAX_LINES]
    )
    caption = f"<b>{_html(student)}</b>: {_html(excerpt.place)}"
    if len(numbered) > _MAX_LINES:
        caption += f" (shown up to line {numbered[_MAX_LINES - 1][0]})"
    return f"<figure><figcaption>{caption}</figcaption><ol>{items}</ol></figure>"
