"""A game declares its options once; command-line flags and web forms derive from them."""

from dataclasses import dataclass
from typing import Literal

from unriddle.util.errors import BadOption, check_choice, check_number, quoted

# They say how a user's files are to be read.
READING_OPTIONS = "encoding", "word_column", "weight_column"
# A flag as a form or a challenge code spells it.
_SWITCHES = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}


@dataclass(frozen=True)
class Option:
    name: str
    # "words" is a path or an iterable of words.
    kind: Literal["number", "choice", "flag", "text", "words"]
    help: str
    # None where the game works it out from the other options.
    default: bool | int | str | None = None
    low: int = 0
    high: int = 0
    choices: tuple[str, ...] = ()
    # What each choice is called, if it is only a code.
    titles: tuple[str, ...] = ()

    @property
    def about_files(self) -> bool:
        """Such an option is the user's own affair, and is neither stored nor sent on."""
        return self.kind == "words" or self.name in READING_OPTIONS

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    def read(self, value: object, game: str) -> object:
        if self.kind == "number":
            return check_number(f"{self.name} in {game}", value, self.low, self.high)
        if self.kind == "flag":
            if (on := _SWITCHES.get(str(value).lower())) is None:
                raise BadOption(f"{self.name} in {game} must be True or False, not {quoted(value)}")
            return on
        if self.titles and isinstance(value, str):
            # As in "Spanish", "ES" or "es-MX".
            codes = dict(zip(map(str.lower, self.titles), self.choices, strict=True))
            code = value.strip().lower().replace("_", "-").partition("-")[0]
            value = codes.get(code, code if code in self.choices else value)
        if self.kind == "choice":
            check_choice(f"{self.name} in {game}", value, self.choices)
        return value


def length_option(default: int | None, low: int, high: int) -> Option:
    return Option("length", "number", "Symbols in a code.", default, low, high)
