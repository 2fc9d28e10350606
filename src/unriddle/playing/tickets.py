"""Tickets, by which the page names a random game without being able to work out its secret.

A ticket holds a random number, and the secret follows from that number and the server's key. So
the server remembers no game, and a game outlives a restart for as long as the key does.
"""

import contextlib
import hmac
import os
from pathlib import Path

from unriddle.model import Game
from unriddle.playing.hosts import Host
from unriddle.util.errors import BadFile, UnriddleError
from unriddle.util.files import read_bytes, write_atomically

PREFIX = "t1-"
_KEY_BYTES = 32


def kept_key(path: Path) -> bytes:
    """The key in this file, made on first use. Where it cannot be kept, it lasts for one run."""
    with contextlib.suppress(UnriddleError):
        if len(key := read_bytes(path, _KEY_BYTES, "key")) == _KEY_BYTES:
            return key
    key = os.urandom(_KEY_BYTES)
    with contextlib.suppress(OSError, BadFile):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, key)
    return key


def issue(key: bytes, game: Game) -> str:
    return _ticket(key, game, os.urandom(8).hex())


def is_genuine(key: bytes, game: Game, ticket: str) -> bool:
    """Return whether the ticket was issued with this key, for this game."""
    return ticket.isascii() and hmac.compare_digest(ticket, _ticket(key, game, _number(ticket)))


def host_of(key: bytes, game: Game, ticket: str) -> Host:
    """Return the host that keeps a genuine ticket's secret."""
    return Host.read(game, f"random-{_keyed(key, f'secret {_number(ticket)}')}")


def _number(ticket: str) -> str:
    return ticket.removeprefix(PREFIX)[:16]


def _ticket(key: bytes, game: Game, number: str) -> str:
    # The check stops a changed key or list from silently swapping the secret of a game under way.
    return PREFIX + number + _keyed(key, f"check {number} {game.fingerprint}")


def _keyed(key: bytes, text: str) -> str:
    return hmac.digest(key, text.encode(), "sha256").hex()[:16]
