"""Reads the JavaScript and CSS that notebooks are sent.

anywidget takes a widget's script as the text of one module, which cannot import other files by
their paths. So esbuild joins `frontend/` with the modules and styles that it imports from our web
page, when `npm run bundle` is run. The results are committed in `generated/`, so that installing
Unriddle needs no Node.
"""

from functools import cache
from pathlib import Path

_GENERATED = Path(__file__).with_name("generated")


@cache
def stylesheet() -> str:
    """Return the CSS of the widgets. It is cached, since every result drawn as HTML embeds it."""
    return (_GENERATED / "widget.css").read_text("utf-8")


def widget_script() -> str:
    """Return the widgets' JavaScript, as one ES module."""
    return (_GENERATED / "widget.js").read_text("utf-8")
