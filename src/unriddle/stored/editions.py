"""Rebuild a game as earlier releases built it, so that what they stored can still be opened.

An edition of a game is what some release built from the same options. A word game's editions
differ in two ways: the built-in English list has grown, and the first release gave every character
a tile of its own, even an accent that belongs to a letter. Nerdle's earlier edition accepted a
calculation after a guess's "=". Other kinds of game have only one edition.

A word game keeps its `Recipe`: the options and the user's files from which it was built. A tile is
one square of the board.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from unriddle.games.equations.arithmetic_game import EquationGame
from unriddle.games.equations.nerdle import NERDLE
from unriddle.games.words.english import LATEST_EDITION
from unriddle.games.words.family import SPLIT_LETTERS_WARNING, Recipe, WordGame
from unriddle.model import Game
from unriddle.util.errors import UnriddleError, accepts


def editions(game: Game) -> Iterator[Game]:
    """Yield the game, and then its earlier editions. Each is built only when it is asked for."""
    yield game
    yield from earlier_editions(game)


def earlier_editions(game: Game) -> Iterator[Game]:
    """Yield the games that earlier releases built from the same options, the latest first."""
    if isinstance(game, EquationGame) and game.game_type is NERDLE:
        yield replace(game, allows_two_calculations=True)
    if not isinstance(game, WordGame):
        return
    for recipe in _earlier_recipes(game.recipe):
        try:
            earlier = recipe.build()
        except UnriddleError:
            continue  # That edition may have no word that fits the options.
        # A recipe knows nothing of the options that every game has, so copy those over.
        yield replace(
            earlier,
            mode=game.mode,
            max_guesses=game.max_guesses,
            boards=game.boards,
            adversary=game.adversary,
            address=game.address,
            files=game.files,
            options={**game.options, **earlier.options},
        )


def _earlier_recipes(recipe: Recipe) -> list[Recipe]:
    """Return the recipe of each earlier edition, the latest first."""
    # There are none if the user chose an edition, or a language that has had only one.
    if recipe.given["edition"] or recipe.given["language"] not in (None, "en"):
        return []
    uses_built_in_list = "answers" not in recipe.files
    recipes = []
    if uses_built_in_list:
        for number in reversed(range(1, LATEST_EDITION)):
            recipes.append(recipe.with_options(edition=number))
    for alternative in recipe.other_tilings():
        if alternative.letters.tiles == "characters":  # As in the first release.
            recipes.append(alternative.with_options(edition=1 if uses_built_in_list else None))
    return recipes


def edition_with_fingerprint(game: Game, fingerprint: object) -> Game:
    """Return the edition whose rules and lists have this digest, or else the game itself."""
    for edition in editions(game):
        if edition.fingerprint == fingerprint:
            return edition
    return game


def edition_that_reads(game: Game, codes: Sequence[str]) -> Game:
    """Return the latest edition that can read these stored words, or else the game itself."""
    for edition in editions(game):
        if all(accepts(edition.read_code, code) for code in codes):
            return edition
    return game


def describe_edition(edition: Game) -> str:
    """Return how an earlier edition differs, as the end of a sentence that starts "the tree"."""
    if isinstance(edition, EquationGame):
        return "has a guess with a calculation after the '=', which Nerdle no longer accepts"
    if isinstance(edition, WordGame) and edition.recipe.splits_letters:
        return f"is from the first release, and {SPLIT_LETTERS_WARNING}"
    return f"is for edition {edition.options['edition']} of the word list"
