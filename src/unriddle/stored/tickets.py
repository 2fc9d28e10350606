"""Redeems a ticket that was issued for an earlier edition of its game."""

from unriddle.model import Game
from unriddle.playing import tickets
from unriddle.playing.hosts import Host
from unriddle.stored.editions import editions
from unriddle.util.errors import Malformed


def redeem(key: bytes, game: Game, ticket: str) -> tuple[Game, Host]:
    """Return a ticket's game and its host."""
    for edition in editions(game):
        if tickets.is_genuine(key, edition, ticket):
            # A game goes on with the letters that it began with, so that its clues stay the same.
            if edition.symbols != game.symbols:
                game = edition
            return game, tickets.host_of(key, game, ticket)
    raise Malformed("this game was begun on another server or word list; start a new one")
