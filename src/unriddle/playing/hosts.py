"""Who gives the clues in `play`: the keeper of a secret, or an adversary who has none yet."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

import numpy as np

from unriddle.model import Board, Codes, Game, Position, Secrets
from unriddle.model.secrets import read_secrets
from unriddle.playing.challenge import BETWEEN_SECRETS, scramble, unscramble
from unriddle.util.cache import Memory, remembered
from unriddle.util.draws import seed_of, shuffled
from unriddle.util.errors import Malformed, UnriddleError, quoted
from unriddle.util.limits import MAX_PEG_SYMBOLS
from unriddle.util.text import listed

_ADVERSARY_SAMPLE = 2000
_LONGEST_TOKEN = 8000

# A stateless server replays every guess on each request.
_evasions: Memory[str] = remembered(8_000_000, len)


@dataclass(frozen=True)
class Host:
    # Short text from which `Host.read` rebuilds this host. It does not show the secret.
    token: str
    # What the share text calls this game, such as its date.
    label: str
    # The adversary swaps its own for another whenever the clues allow.
    secrets: Secrets = field(repr=False)

    @classmethod
    def read(cls, game: Game, token: str) -> "Host":
        """From a token, or from "random" or "daily", for which `.token` pins the choice."""
        if token == "random":
            token = f"random-{os.urandom(8).hex()}"
        elif token == "daily":
            token = f"daily-{date.today()}"
        kind, _, detail = token.partition("-")
        if kind == "secret" and len(detail) <= _LONGEST_TOKEN:
            return cls.keeping(game, unscramble(detail), unlisted=True)
        if token == "adversary" and game.boards > 1:
            raise UnriddleError("the adversary plays on one board")
        if token == "adversary":
            return cls(token, "adversary", _drawn(game, token))
        if kind == "random" and re.fullmatch("[0-9a-f]{16}", detail):
            return cls(token, "", _drawn(game, token))
        if kind == "seed" and re.fullmatch("-?[0-9]{1,40}", detail):
            return cls(token, f"seed {detail}", _drawn(game, token))
        if kind == "daily" and re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", detail):
            return cls(token, detail, _drawn(game, token))
        raise Malformed(
            f"{quoted(token)} is not a host: use random, daily, daily-YYYY-MM-DD, adversary, or "
            "seed-N with up to 40 digits"
        )

    @classmethod
    def keeping(cls, game: Game, typed: str | Secrets, *, unlisted: bool = False) -> "Host":
        """With a friend's secret. `unlisted` allows a word that the list has since lost."""
        word: Callable[[str], str] = game.read_guess if unlisted else game.legal_guess
        secrets = read_secrets(game, typed, word if game.family.incomplete else game.read_secret)
        return cls(f"secret-{scramble(BETWEEN_SECRETS.join(secrets))}", "challenge", secrets)

    @classmethod
    def keeping_unseen(cls, game: Game, typed: str) -> "Host":
        """The usual refusal would quote a near miss of the secret in front of the guesser."""
        try:
            return cls.keeping(game, typed)
        except UnriddleError:
            wording = game.wording
            few = not game.alphabet.words and len(game.symbols) <= MAX_PEG_SYMBOLS
            symbols = f" from {listed(game.symbols)}" * few
            several = f"; give {game.boards} that differ, between commas" * (game.boards > 1)
            raise Malformed(
                f"that is not a valid secret {wording.code}: it needs {game.length} "
                f"{wording.symbol}s{symbols}, and must be one that this game allows{several}"
            ) from None

    @property
    def adversary(self) -> bool:
        return self.token == "adversary"

    def secrets_after(self, position: Position, guess: str, secrets: Secrets) -> Secrets:
        """Return the secrets to answer this guess with, given those that answered the last."""
        if not self.adversary:
            return secrets
        key = position.key, guess
        return (_evasions(key, lambda: _evade(position.board, guess, secrets[0])),)


def dealt(game: Game, seed: int) -> Secrets:
    """A different secret for each of several boards."""
    fair = (game.hosted or game.secrets).listed()
    secrets = fair if fair and len(fair) >= game.boards else game.secrets.listed()
    assert secrets is not None
    return tuple(secrets[at] for at in shuffled(len(secrets), seed)[: game.boards])


def _drawn(game: Game, token: str) -> Secrets:
    if game.boards > 1:
        return dealt(game, seed_of(token, game.name, game.boards))
    drawn = (game.hosted or game.secrets).sample(1, seed_of(token, game.name))
    if not len(drawn):
        raise UnriddleError("this game has no secret to choose")
    return (game.alphabet.decode(drawn[0]),)


def _evade(board: Board, guess: str, secret: str) -> str:
    """A secret from the largest part; of equal parts, the one whose clue shows least."""
    game = board.game
    codes = _open_secrets(board)
    if not len(codes):
        return secret  # It fits, although the sampler found nothing that does.
    numbers = game.rule.numbers(game.alphabet.encode(guess), codes)
    clues, firsts, sizes = np.unique(numbers, return_index=True, return_counts=True)
    # A win leaves nothing to hide among, however many secrets are equal to the guess.
    sizes[clues == game.rule.number(game.rule.win)] = 1

    def helpfulness(part: int) -> tuple[bool, int, int]:
        clue = game.rule.numbered(int(clues[part]))
        return game.wins(clue), clue.exact, clue.misplaced

    part = min(np.flatnonzero(sizes == sizes.max()).tolist(), key=helpfulness)
    return game.alphabet.decode(codes[firsts[part]])


def _open_secrets(board: Board) -> Codes:
    game = board.game
    space = game.narrowed(game.hosted, board.moves) if game.hosted else board.candidates
    listing = space.listed()
    return space.sample(_ADVERSARY_SAMPLE, board.seed) if listing is None else listing.codes
