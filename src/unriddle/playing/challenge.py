"""Challenge codes: a game, its options and a secret, as text to send to a friend.

A code is "u", its version, "-", and then some scrambled lines such as these:

    wordle                                  the game
    planet                                  the secret, or one for each board, between tabs
    length=6                                each option that differs from its default
    list answers 2315 0123456789abcdef      each of the sender's own lists: its size and digest

A code is too short to carry a word list, so it only identifies one, and the friend needs the same
file. Such lines came with version 2. The scrambling prevents a spoiler at a glance, and detects a
damaged code. It is not encryption.
"""

import base64
import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from unriddle.games import registry
from unriddle.model import Game, Secrets
from unriddle.model.list_digest import ListDigest
from unriddle.util.errors import BadOption, Malformed, quoted
from unriddle.util.option_names import option_name
from unriddle.util.text import join_words, pluralize

_LATEST_VERSION = 2
# This separates the secrets in a code or in a host's token. No secret that either carries has one.
BETWEEN_SECRETS = "\t"
# The options whose lists a receiver needs, and what messages call them. A list that only excludes
# secrets changes nothing in the play.
LIST_TITLES = {"answers": "answer list", "guesses": "guess list"}

# "u1-mzxw6ytb": the version, and the scrambled text.
_CODE = re.compile(r"u([0-9]{1,4})-([a-z0-9]*)", re.ASCII | re.IGNORECASE)
# Room for 26 symbols and a secret of 20, each with a name of 40 four-byte characters.
_MAX_CODE_LENGTH = 16_000
_CHECKSUM_BYTES = 4
# "list answers 2315 0123456789abcdef"
_LIST_LINE = re.compile(f"list ({'|'.join(LIST_TITLES)}) ([0-9]{{1,7}}) ([0-9a-f]{{16}})")
# In version 1, this line says that the sender used some lists, but not which.
_UNNAMED_LISTS_LINE = "lists"


@dataclass(frozen=True)
class Challenge:
    """The contents of a challenge code."""

    # The name of a built-in game.
    name: str
    options: dict[str, int | str]
    secrets: Secrets = field(repr=False)
    # Whether it was made with the sender's own word lists.
    own_lists: bool
    # The size and digest of each of those, by its option. A code of version 1 has none.
    list_names: dict[str, ListDigest]

    def game(self, **lists: Any) -> Game:
        """Return the game that was sent. `lists` are the receiver's `answers` and `guesses`.

        Raise an error if those are not the lists that the sender had.
        """
        game_type = registry.game_type(self.name)
        takes_lists = any(option.kind == "words" for option in game_type.options)
        given = {option for option in LIST_TITLES if lists.get(option) is not None}
        has_every_list = bool(given) and given.issuperset(self.list_names)
        if self.own_lists and takes_lists and not has_every_list:
            wanted = [self._describe_list(option) for option in self.list_names] or ["its file"]
            raise BadOption(
                "this challenge needs the word list that it was made with; "
                f"ask for {join_words(wanted)}"
            )
        game = game_type.game(self.options | lists)
        if self.list_names:
            for option in sorted(given):
                self._check_same_list(game, option)
        return game

    def _check_same_list(self, game: Game, option: str) -> None:
        """Raise an error unless the game's list for this option has the sender's words."""
        if option not in self.list_names:
            raise BadOption(f"this challenge was made without a file of {option}; leave it out")
        if game.list_digests[option] != self.list_names[option]:
            raise BadOption(
                f"this {LIST_TITLES[option]} is not the one that the challenge was made with: its "
                f"words differ, so ask for {self._describe_list(option)}, and whether it was read "
                f"with {option_name('encoding')} or {option_name('word_column')}"
            )

    def _describe_list(self, option: str) -> str:
        size = pluralize(self.list_names[option].words, "word")
        return f"the sender's {LIST_TITLES[option]} of {size}"


def challenge_code(game: Game, secrets: Secrets) -> str:
    """Return the code for a built-in game with these secrets.

    It has the earliest version that can hold the game, so that a friend need not upgrade.
    """
    # A game's address says how to load it again. Only a built-in game's is its name.
    if game.address != game.name:
        raise BadOption(
            "a challenge code cannot carry a game of your own; "
            f"share its file, and both play with the same number for {option_name('seed')}"
        )
    defaults = registry.game_type(game.name).defaults(game.boards)
    option_lines = [
        f"{name}={value}" for name, value in game.options.items() if value != defaults.get(name)
    ]
    list_lines = [
        f"list {option} {size} {digest}" for option, (size, digest) in required_lists(game).items()
    ]
    lines = [game.name, BETWEEN_SECRETS.join(secrets), *sorted(option_lines), *list_lines]
    version = 2 if list_lines else 1
    return f"u{version}-" + scramble("\n".join(lines))


def required_lists(game: Game) -> dict[str, ListDigest]:
    """Return the size and digest of each word list that a receiver of this game's code needs."""
    return {
        option: game.list_digests[option] for option in LIST_TITLES if option in game.list_digests
    }


def looks_like_challenge(text: str) -> bool:
    """Return whether the text starts as a challenge code does. It may still be damaged."""
    return bool(_CODE.match(text.strip()))


def read_challenge(code: str) -> Challenge:
    """Return the contents of a code, or raise an error if it is damaged or not allowed."""
    version, text = _open_code(code)
    name, *lines = text.split("\n")
    if not lines:
        raise Malformed("this challenge code holds no secret")
    secrets_line, *settings = lines
    # A code comes from someone else, and must never name a file to read. So it cannot set any
    # option that is about files.
    all_options = registry.game_type(name).options
    kind_of = {option.name: option.kind for option in all_options if not option.about_files}

    options: dict[str, int | str] = {}
    list_names: dict[str, ListDigest] = {}
    for setting in settings:
        if version == 1 and setting == _UNNAMED_LISTS_LINE:
            continue
        list_line = _LIST_LINE.fullmatch(setting)
        if version > 1 and list_line:
            option, size, digest = list_line.groups()
            list_names[option] = ListDigest(int(size), digest)
            continue
        option, _, value = setting.partition("=")
        if option not in kind_of:
            raise Malformed(f"a challenge code cannot set {quoted(option)}")
        is_number = kind_of[option] == "number" and re.fullmatch("[0-9]{1,9}", value)
        options[option] = int(value) if is_number else value

    secrets = tuple(secrets_line.split(BETWEEN_SECRETS))
    own_lists = bool(list_names) or _UNNAMED_LISTS_LINE in settings
    return Challenge(name, options, secrets, own_lists, list_names)


def _open_code(code: str) -> tuple[int, str]:
    """Return a code's version and its unscrambled text."""
    match = None
    if len(code) <= _MAX_CODE_LENGTH:
        # Mail and chat programs break long lines, so any white space is dropped.
        match = _CODE.fullmatch("".join(code.split()))
    if not match:
        raise Malformed(f"{quoted(code)} is not a challenge code, which looks like u1-mzxw6ytb…")
    version = int(match[1])
    if not 1 <= version <= _LATEST_VERSION:
        raise Malformed(
            f"this challenge code has version {version}, "
            f"and this Unriddle reads 1 to {_LATEST_VERSION}"
        )
    return version, unscramble(match[2])


def scramble(text: str) -> str:
    """Return the text as letters and digits that give nothing away at a glance.

    They are the unpadded Base32 of a checksum, followed by the text masked with that checksum.
    """
    plain = text.encode()
    checksum = hashlib.sha256(plain).digest()[:_CHECKSUM_BYTES]
    return base64.b32encode(checksum + _xor_mask(plain, checksum)).decode().rstrip("=").lower()


def unscramble(scrambled: str) -> str:
    """Return the text that `scramble` was given, or raise an error if any of it has changed."""
    padding = "=" * (-len(scrambled) % 8)
    with suppress(ValueError):  # It may not be Base32, or may not hold UTF-8.
        data = base64.b32decode(scrambled.upper() + padding)
        checksum, masked = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        text = _xor_mask(masked, checksum).decode()
        if scramble(text) == scrambled.lower():
            return text
    raise Malformed("this challenge code is damaged or cut short; copy the whole of it again")


def _xor_mask(data: bytes, key: bytes) -> bytes:
    """Return the data XORed with a stream that follows from the key. Doing it twice undoes it."""
    stream = hashlib.shake_256(key).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, stream, strict=True))
