"""Challenge codes: a game, its options and a scrambled secret, as text to send to a friend.

The scrambling prevents a spoiler at a glance. It is not encryption.
"""

import base64
import hashlib
import re
from dataclasses import dataclass
from typing import Any

from unriddle.games import registry
from unriddle.model import Game
from unriddle.util.errors import BadOption, Malformed, quoted

VERSION = 1
_CHECK_BYTES = 4
# Room for 26 symbols and a secret of 20, each with a name of 40 four-byte characters.
_LONGEST = 16_000
_CODE = re.compile(r"u([0-9]{1,4})-([a-z0-9]*)", re.ASCII | re.IGNORECASE)
_OWN_LISTS = "lists"


@dataclass(frozen=True)
class Challenge:
    name: str
    options: dict[str, int | str]
    secret: str
    # Whether it was made with the sender's own word lists, which a code cannot carry.
    own_lists: bool

    def game(self, **lists: Any) -> Game:
        """The game that was sent. `lists` are the receiver's `answers` and `guesses`."""
        game_type = registry.game_type(self.name)
        takes_lists = any(option.kind == "words" for option in game_type.options)
        given = lists.get("answers") is not None or lists.get("guesses") is not None
        if self.own_lists and takes_lists and not given:
            raise BadOption("this challenge needs the word list that it was made with")
        return game_type.game(self.options | lists)


def challenge_code(game: Game, secret: str) -> str:
    if game.address != game.name:
        raise BadOption(
            "a challenge code cannot carry a game of your own; share its file and a --seed"
        )
    defaults = {option.name: option.default for option in registry.game_type(game.name).options}
    options = [
        f"{name}={value}" for name, value in game.options.items() if value != defaults.get(name)
    ]
    lines = [game.name, secret, *sorted(options), *[_OWN_LISTS] * game.own_lists]
    return f"u{VERSION}-" + scramble("\n".join(lines))


def looks_like_challenge(text: str) -> bool:
    return bool(_CODE.match(text.strip()))


def read_challenge(code: str) -> Challenge:
    # Mail and chat programs break long lines.
    match = _CODE.fullmatch("".join(code.split())) if len(code) <= _LONGEST else None
    if not match:
        raise Malformed(f"{quoted(code)} is not a challenge code, which looks like u1-mzxw6ytb…")
    if int(match[1]) != VERSION:
        raise Malformed(
            f"this challenge code has version {match[1]}, and this Unriddle reads version {VERSION}"
        )
    name, *lines = unscramble(match[2]).split("\n")
    if not lines:
        raise Malformed("this challenge code holds no secret")
    secret, *settings = lines
    # A code must never name a file to read, so it cannot set an option that takes words.
    kinds = {o.name: o.kind for o in registry.game_type(name).options if not o.about_files}
    options: dict[str, int | str] = {}
    for setting in settings:
        if setting == _OWN_LISTS:
            continue
        option, _, value = setting.partition("=")
        if option not in kinds:
            raise Malformed(f"a challenge code cannot set {quoted(option)}")
        number = kinds[option] == "number" and re.fullmatch("[0-9]{1,9}", value)
        options[option] = int(value) if number else value
    return Challenge(name, options, secret, _OWN_LISTS in settings)


def scramble(text: str) -> str:
    plain = text.encode()
    check = hashlib.sha256(plain).digest()[:_CHECK_BYTES]
    return base64.b32encode(check + _masked(plain, check)).decode().rstrip("=").lower()


def unscramble(text: str) -> str:
    try:
        data = base64.b32decode(text.upper() + "=" * (-len(text) % 8))
        plain = _masked(data[_CHECK_BYTES:], data[:_CHECK_BYTES]).decode()
        if scramble(plain) == text.lower():
            return plain
    except ValueError:
        pass
    raise Malformed("this challenge code is damaged or cut short; copy the whole of it again")


def _masked(data: bytes, key: bytes) -> bytes:
    mask = hashlib.shake_256(key).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, mask, strict=True))
