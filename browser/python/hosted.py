"""The worker's side of each question. Files that are not downloaded yet stand in as empty ones."""

import json
import sys

from unriddle.api.messages import answer as answered

# For each such file, the pack that has it.
_missing: dict[str, str] = {}


class NotLoaded(BaseException):
    """No handler may take this for a damaged file and go on without it."""


def expect(packs: str) -> None:
    _missing.clear()
    _missing.update((path, pack) for pack, paths in json.loads(packs).items() for path in paths)


def answer(route: str, request: str, key: str) -> tuple[str, str]:
    """A kind of outcome, and its text. Questions change nothing, so one can be asked again."""
    try:
        accepted, text = answered(route, request, bytes.fromhex(key))
    except NotLoaded as missing:
        return "needs", missing.args[0]
    except MemoryError:
        return "memory", ""
    return "reply" if accepted else "refusal", text


def _watch(event: str, arguments: tuple[object, ...]) -> None:
    # An extension is never opened by Python, but its import names the file.
    if event == "open" or event == "import":
        pack = _missing.get(str(arguments[event == "import"]))
        if pack:
            raise NotLoaded(pack)


sys.addaudithook(_watch)
