"""What the word games share: their options, and the game that those describe."""

from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from unriddle.games.game_type import GameType, clue_option
from unriddle.games.pegs.family import repeat_fault
from unriddle.games.words.english import EDITIONS
from unriddle.games.words.filters import FILTERS, Filter
from unriddle.games.words.lists import Lists, built_in, own, without
from unriddle.model import Family, Game, Option, Wording
from unriddle.model.game import ListName, no_fault
from unriddle.model.options import length_option
from unriddle.spaces.listed import ListedSpace
from unriddle.util.errors import Impossible
from unriddle.util.limits import MAX_LENGTH

if TYPE_CHECKING:
    from unriddle.reading.wordlists import WordList

USUAL_LENGTH = 5
WORDS = Family(listed_only=True, incomplete=True)
_PROBES = "Which words that cannot win may be suggested; everyday, or all with your own list."
_OPTIONS = (
    *FILTERS,
    Option("exclude", "words", "A file of words that are not the secret, such as past answers."),
    Option("probes", "choice", _PROBES, choices=("everyday", "all", "none")),
    Option("answers", "words", "A file of the possible secrets, with weights if you have them."),
    Option("guesses", "words", "A file of further words that may be guessed."),
    Option("encoding", "text", "How the files were saved, such as cp1254, if they are misread."),
    Option(
        "edition", "number", "Of the built-in list; the latest unless given.", None, 1, EDITIONS
    ),
)
_LISTS = {"answers": "answer list", "guesses": "guess list", "exclude": "list to exclude"}


def word_type(
    name: str, title: str, summary: str, repeats: bool = True, clue: str = "tiles", limit: int = 6
) -> GameType:
    options = length_option(None, 1, MAX_LENGTH), clue_option(clue), *_OPTIONS
    wording = Wording(title, "word", "letter")
    return GameType(name, summary, wording, partial(_build, repeats=repeats), options, limit)


def _build(kind: GameType, repeats: bool, clue: str, probes: str | None, **given: Any) -> Game:
    wanted = Filter.read(**{option.name: given[option.name] for option in FILTERS})
    read = _read(given)
    files = {name: read[what] for name, what in _LISTS.items() if what in read}
    excluded = read.pop(_LISTS["exclude"], None)
    length = given["length"] or wanted.length
    length = length or (next(iter(read.values())).length if read else None) or USUAL_LENGTH
    names = {name: ListName.of(file.words, length) for name, file in files.items()}
    recipe = _Recipe(kind, length, repeats, clue, probes, wanted, excluded, read, names)
    return recipe.game(given["edition"])


class _Recipe(NamedTuple):
    """A game's options and files, which may be wanted again for an earlier edition."""

    kind: GameType
    length: int
    repeats: bool
    clue: str
    probes: str | None
    wanted: Filter
    excluded: "WordList | None"
    read: "dict[str, WordList]"
    names: dict[str, ListName]

    def game(self, edition: int | None) -> Game:
        terms = self.length, self.repeats, edition or EDITIONS, self.probes
        lists = own(self.read, *terms) if self.read else built_in(*terms)
        kept = _narrowed(lists, self.wanted, self.excluded)
        secrets, all_guesses = ListedSpace(kept.secrets), len(lists.guesses)
        open_ended = _LISTS["answers"] not in self.read
        earlier = range(EDITIONS - 1, 0, -1) if open_ended and not edition else ()
        options = {"length": self.length, "edition": edition, **self.wanted._asdict()}
        return Game(
            self.kind.name,
            self.kind.rule(secrets.alphabet, self.length, self.clue),
            WORDS,
            secrets,
            secrets if len(kept.secrets) == all_guesses else ListedSpace(lists.guesses),
            fault=no_fault if self.repeats else partial(repeat_fault, secrets.alphabet, "letter"),
            favoured=ListedSpace(lists.favoured) if len(lists.favoured) < all_guesses else None,
            probes=None if self.probes == "all" else self.probes,
            hosted=ListedSpace(kept.common) if 0 < len(kept.common) < len(kept.secrets) else None,
            spare=ListedSpace(kept.guesses) if any(self.wanted) else None,
            open_ended=open_ended,
            earlier=[partial(self.game, number) for number in earlier],
            options={name: value for name, value in options.items() if value},
            own_lists=bool(self.read),
            list_names=self.names,
            notices=kept.notices,
        )


def _read(given: dict[str, Any]) -> "dict[str, WordList]":
    sources = {what: given[name] for name, what in _LISTS.items() if given[name] is not None}
    if not sources:
        return {}
    from unriddle.reading.wordlists import read_words  # Late: most games read no file.

    return {
        what: read_words(source, what, given["encoding"], may_be_empty=what == _LISTS["exclude"])
        for what, source in sources.items()
    }


def _narrowed(lists: Lists, wanted: Filter, excluded: "WordList | None") -> Lists:
    """What may be the secret. An excluded word stays among the guesses, in case it comes again."""
    secrets, guesses, favoured, common, notices = lists
    if any(wanted):
        secrets, guesses, common = (s.take(wanted.passes(s)) for s in (secrets, guesses, common))
    if excluded:
        length = secrets.codes.shape[1]
        fitting = excluded.keep(lambda word: len(word) == length, f"without {length} letters")
        secrets, common = (without(each, fitting.words) for each in (secrets, common))
        notices += fitting.notices if excluded.words else (f"the {excluded.what} has no words",)
    if not len(secrets):
        raise Impossible("no word in the list is left by the pattern, letters and exclusions given")
    return Lists(secrets, guesses, favoured, common, notices)
