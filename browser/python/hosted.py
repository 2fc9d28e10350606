"""The entry point that the static site's worker calls, within Pyodide, for each request.

To start quickly, the site downloads only some of the files of Unriddle and its libraries. The
others are in packs, or archives, that are fetched on demand, and until then an empty file stands in
for each. An audit hook notices when a request opens one, and ends the request with the name of the
pack. The page then adds that pack, and asks again. That is safe, because requests change nothing.
"""

import json
import sys

from unriddle.api import messages

# The name of the pack that holds each file that has not been downloaded, by the file's path.
_pack_of_missing_file: dict[str, str] = {}


class PackNeeded(BaseException):
    """A request has opened a file whose pack has not been downloaded.

    It is not an `Exception`, so that no handler takes it for a damaged file and goes on without it.
    """

    def __init__(self, pack: str) -> None:
        super().__init__(pack)
        self.pack = pack


def set_missing_packs(packs_json: str) -> None:
    """Note which packs are still missing, given a JSON object with the paths in each."""
    _pack_of_missing_file.clear()
    for pack, paths in json.loads(packs_json).items():
        _pack_of_missing_file.update(dict.fromkeys(paths, pack))


def answer(route: str, request: str, key: str) -> tuple[str, str]:
    """Run a request, and return the kind of its outcome and a text, as `Outcome` in types.d.ts.

    `request` is the body as JSON. `key`, in hex, hides the secrets of random games.

    The kind is "reply" (with JSON), "refusal" (with what is wrong with the input), "needs" (with
    the name of a missing pack) or "memory" (when that ran out, with no text).
    """
    try:
        accepted, text = messages.answer(route, request, bytes.fromhex(key))
    except PackNeeded as needed:
        return "needs", needed.pack
    except MemoryError:
        return "memory", ""
    if accepted:
        return "reply", text
    return "refusal", text


def _stop_at_missing_file(event: str, arguments: tuple[object, ...]) -> None:
    """Raise `PackNeeded` if this audit event is about to read a file that is only a stand-in."""
    if event == "open":
        path = arguments[0]
    elif event == "import":
        # An extension is never opened by Python, but its import names the file.
        path = arguments[1]
    else:
        return
    pack = _pack_of_missing_file.get(str(path))
    if pack:
        raise PackNeeded(pack)


sys.addaudithook(_stop_at_missing_file)
