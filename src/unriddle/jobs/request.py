"""Choosing a game, from its options and from what a user's text shows."""

import hashlib
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from unriddle.games.game_type import GameType, own_names
from unriddle.model import Alphabet, Game
from unriddle.reading.boards import Texts, boards_in, played_rows, typed_rows
from unriddle.reading.share import first_move, from_hard_mode
from unriddle.util.cache import remembered
from unriddle.util.errors import reads

# Is told each notice as soon as it is known, since the work that follows may be long, or fail.
Notify = Callable[[str], None]


def _nbytes(game: Game) -> int:
    spaces = game.secrets, game.guesses, game.favoured, game.hosted
    return sum(space.nbytes() for space in spaces if space)


_uploaded_games = remembered(32_000_000, _nbytes)


def kept_game(recipe: Hashable, given: Mapping[str, object], build: Callable[[], Game]) -> Game:
    """Build a game, or recall it if its lists came as bytes, which the page sends every time."""
    digests = {
        name: hashlib.sha256(data).digest()
        for name, data in given.items()
        if isinstance(data, bytes)
    }
    if not digests:
        return build()
    return _uploaded_games((recipe, frozenset({**given, **digests}.items())), build)


@dataclass(frozen=True)
class GameRequest:
    """A kind of game, and the options that a user gave for it."""

    kind: GameType
    options: Mapping[str, Any]
    # A form sends every option, chosen or not, so a pasted text may overrule it.
    from_form: bool = False

    def game(self) -> Game:
        options = dict(self.options)
        # A tree or a transcript has an encoding too, so a game without word lists may be given one.
        if not self.from_form and not self._declares("encoding"):
            options.pop("encoding", None)
        return kept_game(self.kind, options, lambda: self.kind.game(options))

    def with_options(self, **changes: Any) -> "GameRequest":
        return replace(self, options={**self.options, **changes})

    def sized(self, texts: Texts, code: str | None) -> "list[GameRequest]":
        """Return a request for each length that moves or a code may give, the likeliest first."""
        if self.from_form or "length" in self.options or not self._declares("length"):
            return [self]
        if code and self.options.get("boards", 1) > 1:
            code = re.split("[,;]", code)[0]  # The first board's secret.
        alphabet = Alphabet(own_names(self.options))
        rule_for = partial(self.kind.rule, alphabet, clue=self.options.get("clue"))
        code, clue = first_move(texts, rule_for) or (code, "")
        sizes = list(self.kind.sizes(self.options, code)) if code else []
        sizes.sort(key=lambda size: not reads(rule_for(int(size["length"])).read, clue))
        return [self.with_options(**size) for size in sizes] or [self]

    def sized_for_opening(self, typed: str | None) -> "GameRequest":
        """Where `typed` is several guesses, return a request with the length of the first."""
        if not typed or "," not in typed:
            return self
        pieces, whole = typed.split(","), self.sized((), typed)[0]
        if whole is self or len(pieces[0].strip()) < 3:
            return self
        # Only the game can tell red,red,red from RRO,YYG,BBP.
        if whole.options["length"] == len(pieces) and reads(lambda: whole.game().read_code(typed)):
            return self
        return self.sized((), pieces[0])[0]

    def game_for(
        self, texts: Texts, notify: Notify, code: str | None = None, typed: Sequence[str] = ()
    ) -> Game:
        """Return the game that a text is from, with the length, boards and mode that it shows.

        `code` may also give the length, and `typed` are guesses for a grid that lacks its own.
        """
        request = self.sized(texts, code)[0]
        game = request.game()
        boards = boards_in(texts) if self.from_form or "boards" not in self.options else 1
        if boards > 1 and not (
            reads(played_rows, game, texts) or reads(typed_rows, game, texts, typed)
        ):
            game = request.with_options(boards=boards).game()
        if (self.from_form or "mode" not in self.options) and _is_starred(game, texts):
            notify("the grid has hard mode's star, so this is judged in hard mode")
            game = replace(game, mode="hard", options={**game.options, "mode": "hard"})
        return game

    def _declares(self, name: str) -> bool:
        return any(option.name == name for option in self.kind.options)


def _is_starred(game: Game, texts: Texts) -> bool:
    could_be_hard = game.boards == 1 and game.mode == "normal" and "hard" in game.rule.modes
    return could_be_hard and from_hard_mode(texts)
