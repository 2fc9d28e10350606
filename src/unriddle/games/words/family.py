"""What the word games share: the game that their options and files describe."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from unriddle.games.game_type import GameType, clue_option
from unriddle.games.pegs.family import repeat_fault
from unriddle.games.words.english import EDITIONS
from unriddle.games.words.filters import FILTERS, Filter
from unriddle.games.words.lists import Lists, Terms, among, lists_of
from unriddle.games.words.options import (
    LANGUAGE,
    OPTIONS,
    USUAL_LENGTH,
    letters_of,
    read_files,
    whole_letters,
)
from unriddle.games.words.tiling import common_length, tiled
from unriddle.model import Family, Game, Letters, Wording
from unriddle.model.alphabet import typed_symbols
from unriddle.model.game import ListName
from unriddle.model.options import length_option
from unriddle.spaces.listed import ListedSpace
from unriddle.util.errors import BadOption, Impossible, UnriddleError
from unriddle.util.hangul import has_hangul
from unriddle.util.limits import MAX_LENGTH

if TYPE_CHECKING:
    from unriddle.reading.wordlists import WordList

WORDS = Family(listed_only=True, incomplete=True)
BY_CHARACTER = (
    "takes each mark and final form for a letter of its own, "
    "so its clues are wrong for a game that is played by letters"
)


def word_type(
    name: str, title: str, summary: str, repeats: bool = True, clue: str = "tiles", limit: int = 6
) -> GameType:
    options = LANGUAGE, length_option(None, 1, MAX_LENGTH), clue_option(clue), *OPTIONS
    wording, build = Wording(title, "word", "letter"), partial(_build, repeats=repeats)
    return GameType(name, summary, wording, build, options, limit, sizes=_sizes)


def _sizes(given: Mapping[str, Any], word: str) -> Iterator[dict[str, int | str]]:
    letters = letters_of(given)
    word = letters.lower("".join(typed_symbols(word)))
    yield {"length": len(letters.cut(word))}
    for tiles in () if given.get("tiles") else ("jamo", "characters"):
        if "answers" in given or given.get("language"):
            yield {"length": len(letters_of({**given, "tiles": tiles}).cut(word)), "tiles": tiles}


def _build(kind: GameType, repeats: bool, **given: Any) -> Game:
    letters = letters_of(given)
    if given["edition"] and given["language"] not in (None, "en"):
        raise BadOption("only the English list has editions")
    files = read_files(given, letters, given["length"] or _wanted(given, letters).length(letters))
    letters = replace(letters, turkish=letters.turkish or any(w.turkish for w in files.values()))
    recipe = Recipe(kind, repeats, given, files, letters)
    try:
        return recipe.game()
    except UnriddleError as error:
        # The length that was asked for may count the words in another way.
        for other in () if isinstance(error, Impossible) else recipe.others():
            try:
                return other.game()
            except UnriddleError:
                continue
        raise


def _wanted(given: Mapping[str, Any], letters: Letters) -> Filter:
    return Filter.read(letters, **{option.name: given[option.name] for option in FILTERS})


class Recipe(NamedTuple):
    """A game's options and files, from which it can be built again with other options."""

    kind: GameType
    repeats: bool
    given: dict[str, Any]
    files: "dict[str, WordList]"
    letters: Letters

    def game(self) -> "WordGame":
        edition = self.given["edition"]
        given, letters, wanted = self.given, self.letters, _wanted(self.given, self.letters)
        own = {name: words for name, words in self.files.items() if name != "exclude"}
        length = given["length"] or wanted.length(letters)
        first = next(iter(own.values()), None)
        length = length or (first and common_length(first, letters)) or USUAL_LENGTH
        language = None if given["language"] == "en" else given["language"]
        terms = Terms(language, letters, length, self.repeats, edition or EDITIONS, given["probes"])
        lists, used = lists_of(own, terms)
        kept = self._narrowed(lists, wanted, used)
        secrets, all_guesses = ListedSpace(kept.secrets), len(lists.guesses)
        options = {"length": length, "edition": edition, **wanted._asdict()}
        options["letters"] = ",".join(whole_letters(given["letters"]))
        options["tiles"] = given["tiles"]
        return WordGame(
            self.kind.name,
            self.kind.rule(secrets.alphabet, length, given["clue"]),
            WORDS,
            secrets,
            secrets if len(kept.secrets) == all_guesses else ListedSpace(lists.guesses),
            favoured=ListedSpace(lists.favoured) if len(lists.favoured) < all_guesses else None,
            coarse=ListedSpace(lists.coarse) if len(lists.coarse) else None,
            probes=None if given["probes"] == "all" else given["probes"],
            hosted=ListedSpace(kept.common) if 0 < len(kept.common) < len(kept.secrets) else None,
            spare=ListedSpace(kept.guesses) if any(wanted) else None,
            open_ended="answers" not in own,
            recipe=self,
            options={name: value for name, value in options.items() if value},
            own_lists=bool(own),
            list_names={name: ListName.of(words.words) for name, words in used.items()},
            notices=(*(n for words in used.values() for n in words.notices), *self._notices()),
        )

    def others(self) -> "list[Recipe]":
        """The other ways in which a user's words may be cut into tiles."""
        if self.given["tiles"]:
            return []
        ways = ["characters" if self.letters.tiles else "jamo"] * has_hangul(self._text)
        # A language settles what one letter is.
        ways += ["characters"] * (self.has_marks and not self.given["language"])
        return [self.with_options(tiles=way) for way in ways]

    def with_options(self, **changes: Any) -> "Recipe":
        """Return the recipe for the same files with another `edition` or other `tiles`."""
        letters = replace(self.letters, tiles=changes.get("tiles", self.letters.tiles))
        return self._replace(given=self.given | changes, letters=letters)

    @property
    def splits_letters(self) -> bool:
        """Whether some letter's marks or final form get tiles of their own."""
        return self.letters.tiles == "characters" and self.has_marks

    @property
    def _text(self) -> str:
        own = (words.words for name, words in self.files.items() if name != "exclude")
        return "\n".join(map("\n".join, own))

    @property
    def has_marks(self) -> bool:
        """Whether any letter has marks or a final form."""
        text, plain = self._text, Letters()
        finals = any(plain.letter(character) != character for character in set(text))
        return finals or len(plain.cut(text)) != len(text)

    def _notices(self) -> list[str]:
        if not self.letters.tiles and has_hangul(self._text):
            return ["each tile is a syllable; for one jamo a tile, give --tiles jamo"]
        remedy = "; for those, leave out --tiles, and give a --length that counts letters"
        return [f"this game {BY_CHARACTER}{remedy}"] if self.splits_letters else []

    def _narrowed(self, lists: Lists, wanted: Filter, used: "dict[str, WordList]") -> Lists:
        """What may be the secret. An excluded word can still be guessed, and may come again."""
        secrets, guesses, common = lists.secrets, lists.guesses, lists.common
        if any(wanted):
            secrets, guesses, common = (
                s.take(wanted.passes(s)) for s in (secrets, guesses, common)
            )
        if "exclude" in self.files:
            length = secrets.codes.shape[1]
            past, used["exclude"] = tiled(
                self.files["exclude"], self.letters, length, may_be_empty=True
            )
            secrets, common = (each.take(~among(each, past)) for each in (secrets, common))
        if not len(secrets):
            raise Impossible(
                "no word in the list is left by the pattern, letters and exclusions given"
            )
        return lists._replace(secrets=secrets, guesses=guesses, common=common)


@dataclass(frozen=True, eq=False, repr=False)
class WordGame(Game):
    recipe: Recipe = field(kw_only=True)

    def fault(self, guess: str) -> str | None:
        return None if self.recipe.repeats else repeat_fault(self, guess)
