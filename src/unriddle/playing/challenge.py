"""Challenge codes: a game, its options and a scrambled secret, as text to send to a friend.

The scrambling prevents a spoiler at a glance. It is not encryption.
"""

import base64
import hashlib
import re
from dataclasses import dataclass, field
from typing import Any

from unriddle.games import registry
from unriddle.model import Game, Secrets
from unriddle.model.game import ListName
from unriddle.util.errors import BadOption, Malformed, quoted
from unriddle.util.text import counted, listed

VERSION = 2
# In a code or a host's token. No secret that either can carry has a tab.
BETWEEN_SECRETS = "\t"
_CHECK_BYTES = 4
# Room for 26 symbols and a secret of 20, each with a name of 40 four-byte characters.
_LONGEST = 16_000
_CODE = re.compile(r"u([0-9]{1,4})-([a-z0-9]*)", re.ASCII | re.IGNORECASE)
# The lists that a receiver needs. Those that only exclude secrets change nothing in the play.
LISTS = {"answers": "answer list", "guesses": "guess list"}
_NAMED_LIST = re.compile(f"list ({'|'.join(LISTS)}) ([0-9]{{1,7}}) ([0-9a-f]{{16}})")
# All that version 1 says of the sender's lists.
_SOME_LISTS = "lists"


@dataclass(frozen=True)
class Challenge:
    name: str
    options: dict[str, int | str]
    secrets: Secrets = field(repr=False)
    # Whether it was made with the sender's own word lists, which a code cannot carry but names.
    own_lists: bool
    list_names: dict[str, ListName]

    def game(self, **lists: Any) -> Game:
        """The game that was sent. `lists` are the receiver's `answers` and `guesses`."""
        game_type = registry.game_type(self.name)
        takes_lists = any(option.kind == "words" for option in game_type.options)
        given = {option for option in LISTS if lists.get(option) is not None}
        if self.own_lists and takes_lists and not (given and given >= self.list_names.keys()):
            files = listed([self._sent(option) for option in self.list_names] or ["its file"])
            raise BadOption(
                f"this challenge needs the word list that it was made with; ask for {files}"
            )
        game = game_type.game(self.options | lists)
        for option in sorted(given) if self.list_names else ():
            if option not in self.list_names:
                raise BadOption(f"this challenge was made without a file of {option}; leave it out")
            if game.list_names[option] != self.list_names[option]:
                raise BadOption(
                    f"this {LISTS[option]} is not the one that the challenge was made with: its "
                    f"words differ, so ask for {self._sent(option)}, and any --encoding or "
                    "--word-column that it was read with"
                )
        return game

    def _sent(self, option: str) -> str:
        return f"the sender's {LISTS[option]} of {counted(self.list_names[option].words, 'word')}"


def challenge_code(game: Game, secrets: Secrets) -> str:
    """In the earliest version that can hold it, so that a friend need not upgrade."""
    if game.address != game.name:
        raise BadOption(
            "a challenge code cannot carry a game of your own; share its file and a --seed"
        )
    defaults = registry.game_type(game.name).defaults(game.boards)
    options = [
        f"{name}={value}" for name, value in game.options.items() if value != defaults.get(name)
    ]
    lists = [f"list {option} {words} {digest}" for option, (words, digest) in needed(game).items()]
    lines = [game.name, BETWEEN_SECRETS.join(secrets), *sorted(options), *lists]
    return f"u{2 if lists else 1}-" + scramble("\n".join(lines))


def needed(game: Game) -> dict[str, ListName]:
    """The lists that must go with this game's codes."""
    return {option: game.list_names[option] for option in LISTS if option in game.list_names}


def looks_like_challenge(text: str) -> bool:
    return bool(_CODE.match(text.strip()))


def read_challenge(code: str) -> Challenge:
    # Mail and chat programs break long lines.
    match = _CODE.fullmatch("".join(code.split())) if len(code) <= _LONGEST else None
    if not match:
        raise Malformed(f"{quoted(code)} is not a challenge code, which looks like u1-mzxw6ytb…")
    if not 1 <= (version := int(match[1])) <= VERSION:
        raise Malformed(
            f"this challenge code has version {version}, and this Unriddle reads 1 to {VERSION}"
        )
    name, *lines = unscramble(match[2]).split("\n")
    if not lines:
        raise Malformed("this challenge code holds no secret")
    secret, *settings = lines
    # A code must never name a file to read, so it cannot set an option that takes words.
    kinds = {o.name: o.kind for o in registry.game_type(name).options if not o.about_files}
    options: dict[str, int | str] = {}
    names: dict[str, ListName] = {}
    for setting in settings:
        if version == 1 and setting == _SOME_LISTS:
            continue
        if version > 1 and (named := _NAMED_LIST.fullmatch(setting)):
            names[named[1]] = ListName(int(named[2]), named[3])
            continue
        option, _, value = setting.partition("=")
        if option not in kinds:
            raise Malformed(f"a challenge code cannot set {quoted(option)}")
        number = kinds[option] == "number" and re.fullmatch("[0-9]{1,9}", value)
        options[option] = int(value) if number else value
    secrets = tuple(secret.split(BETWEEN_SECRETS))
    return Challenge(name, options, secrets, bool(names) or _SOME_LISTS in settings, names)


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
