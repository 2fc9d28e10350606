"""The page's own styles and modules, in the form that a notebook takes them."""

import re
from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent
_PAGE = _HERE.parent / "web" / "static"


@cache
def styles() -> str:
    shared = (_PAGE / name for name in ("base.css", "board.css", "boards.css", "panels.css"))
    text = _joined(*shared, _HERE / "notebook.css")
    # Every drawn cell carries a copy.
    return " ".join(re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL).split())


def module() -> str:
    """A widget is sent as one module, so the files are joined and their imports dropped."""
    shared = "dom", "input", "letters", "boards", "board", "keys", "entries", "editor", "advice"
    text = _joined(*(_PAGE / f"{name}.js" for name in shared), _HERE / "widget.js")
    return re.sub(r"^import [^;]*;$", "", text, flags=re.MULTILINE)


def _joined(*paths: Path) -> str:
    return "\n".join(path.read_text("utf-8") for path in paths)
