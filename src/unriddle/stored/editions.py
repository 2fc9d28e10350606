"""The earlier forms of a word game: its first English list, and one tile for each character."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from unriddle.games.words.english import EDITIONS
from unriddle.games.words.family import BY_CHARACTER, WordGame
from unriddle.model import Game
from unriddle.util.errors import UnriddleError, reads


def earlier_editions(game: Game) -> Iterator[Game]:
    """Yield the games that earlier releases built from the same options, the latest first."""
    if not isinstance(game, WordGame):
        return
    recipe = game.recipe
    if recipe.given["edition"] or recipe.given["language"] not in (None, "en"):
        return
    numbers = [] if "answers" in recipe.files else list(range(EDITIONS - 1, 0, -1))
    recipes = [recipe.with_options(edition=number) for number in numbers]
    for other in recipe.others():
        # The first release gave every mark and final form a tile.
        if other.letters.tiles == "characters":
            recipes.append(other.with_options(edition=1 if numbers else None))
    for each in recipes:
        # It may have no word that fits the options.
        with suppress(UnriddleError):
            old = each.game()
            yield replace(
                old,
                mode=game.mode,
                max_guesses=game.max_guesses,
                boards=game.boards,
                address=game.address,
                files=game.files,
                options={**game.options, **old.options},
            )


def editions(game: Game) -> Iterator[Game]:
    """Yield the game, and then its earlier editions."""
    yield game
    yield from earlier_editions(game)


def edition_with(game: Game, fingerprint: object) -> Game:
    """Return the edition that has this fingerprint, or else the game itself."""
    return next((each for each in editions(game) if each.fingerprint == fingerprint), game)


def edition_for(game: Game, codes: Sequence[str]) -> Game:
    """Return the latest edition that can read these stored codes, or else the game itself."""
    for edition in editions(game):
        if all(reads(edition.read_code, code) for code in codes):
            return edition
    return game


def difference(edition: Game) -> str:
    """Return what to say of something that was stored in an earlier edition, after its name."""
    if isinstance(edition, WordGame) and edition.recipe.splits_letters:
        return f"is from the first release, and {BY_CHARACTER}"
    return f"is for edition {edition.options['edition']} of the word list"
