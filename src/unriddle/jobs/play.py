"""Finding the game and the host that a challenge code, a ticket or a host's name stands for."""

from collections.abc import Mapping
from typing import Any

from unriddle.jobs.request import kept_game
from unriddle.model import Game
from unriddle.playing import tickets
from unriddle.playing.challenge import Challenge
from unriddle.playing.hosts import Host
from unriddle.stored.editions import edition_for
from unriddle.stored.tickets import redeem


def accepted(code: str, challenge: Challenge, lists: Mapping[str, Any]) -> tuple[Game, Host]:
    """Return the game and the host of a challenge, given the receiver's copies of any lists."""
    game = kept_game(code, lists, lambda: edition_for(challenge.game(**lists), challenge.secrets))
    return game, Host.keeping(game, challenge.secrets, unlisted=True)


def hosted(game: Game, name: str, key: bytes) -> tuple[Game, str, Host]:
    """Return the game, a name that finds it again without showing its secret, and its host."""
    # A host's own token for a random game would let the page draw the same secret.
    if name == "random":
        name = tickets.issue(key, game)
    if name.startswith(tickets.PREFIX):
        game, host = redeem(key, game, name)
        return game, name, host
    host = Host.read(game, name)
    return game, host.token, host
