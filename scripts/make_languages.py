"""Write the names and obscene words that Wordle in other languages avoids.

Such a word is never picked as the secret, nor suggested just for its clue.
`unriddle.games.words.unfair` reads the files. This script needs `npm install`, and Faker at the
version that the extra `test` pins.
"""

import argparse
import gzip
import importlib
import json
import pkgutil
import re
from importlib import metadata
from pathlib import Path

from unriddle.games.words.languages import LANGUAGES
from unriddle.games.words.unfair import FOLDER
from unriddle.util.text import is_letter, lower_case

OBSCENE = Path(__file__).parents[1] / "node_modules" / "naughty-words"
# The sources' codes for languages, where they differ from ours.
CODES = {"nb": "no"}
# The attributes of Faker's providers that hold names.
NAMES = {
    "person": re.compile(r"(first|last|middle)_names.*"),
    "address": re.compile(r"cities|city_names|countries|states|provinces|regions"),
}
NOTICE = """\
names.txt.gz holds the one-word names of people and places in Faker {faker}
(https://github.com/joke2k/faker), in lower case. Its licence follows below.

obscene.txt.gz holds the one-word entries, in lower case, of the List of Dirty, Naughty, Obscene,
and Otherwise Bad Words, as the npm package naughty-words {obscene} has it. It is copyright
Shutterstock, Inc., under the Creative Commons Attribution 4.0 International licence
(https://creativecommons.org/licenses/by/4.0/), and comes without warranties.

{licence}"""


def names(code):
    """Yield the names of people and places that Faker has, in every locale of a language."""
    for kind, attribute_pattern in NAMES.items():
        package = importlib.import_module(f"faker.providers.{kind}")
        for locale in pkgutil.iter_modules(package.__path__):
            if locale.name.split("_")[0] == code:
                provider = importlib.import_module(f"{package.__name__}.{locale.name}").Provider
                yield from names_in(provider, attribute_pattern)


def names_in(provider, attribute_pattern):
    """Yield the names in those attributes of a provider that match the pattern."""
    for attribute, values in vars(provider).items():
        if attribute_pattern.fullmatch(attribute) and isinstance(values, tuple | list | dict):
            for value in values:
                # A state may come after its abbreviation.
                yield value if isinstance(value, str) else value[-1]


def obscene(code):
    """Return a language's entries in the package naughty-words, if it has any."""
    path = OBSCENE / f"{code}.json"
    return json.loads(path.read_text("utf-8")) if path.exists() else []


def table(source):
    """Return the contents of a file, with a line such as "es: ana juan" for each language.

    `source` is `names` or `obscene`. Only its entries of one word are kept, in lower case.
    """
    lines = []
    for code in sorted(LANGUAGES.keys() - {"en"}):
        entries = source(CODES.get(code, code))
        found = (lower_case(entry, turkish=code == "tr") for entry in entries)
        words = sorted({word for word in found if word and all(map(is_letter, word))})
        lines.append(f"{code}: {' '.join(words)}\n")
    return "".join(lines).encode()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=FOLDER)
    output = parser.parse_args().output
    for source in names, obscene:
        (output / f"{source.__name__}.txt.gz").write_bytes(gzip.compress(table(source), mtime=0))
    faker = metadata.distribution("faker")
    notice = NOTICE.format(
        faker=faker.version,
        obscene=json.loads((OBSCENE / "package.json").read_text())["version"],
        licence=next(file for file in faker.files if file.name == "LICENSE.txt").read_text(),
    )
    (output / "NOTICE.txt").write_text(notice)
