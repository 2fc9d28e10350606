"""Writes the names and obscene words that the languages' lists keep out of secrets and probes.

It needs `npm install`, and Faker at the version that the extra `test` pins.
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
# Their codes, where they are not ours.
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
    for kind, wanted in NAMES.items():
        package = importlib.import_module(f"faker.providers.{kind}")
        for locale in pkgutil.iter_modules(package.__path__):
            if locale.name.split("_")[0] == code:
                provider = importlib.import_module(f"{package.__name__}.{locale.name}").Provider
                for name, values in vars(provider).items():
                    if wanted.fullmatch(name) and isinstance(values, tuple | list | dict):
                        # A state may come with its abbreviation.
                        yield from (v if isinstance(v, str) else v[-1] for v in values)


def obscene(code):
    path = OBSCENE / f"{code}.json"
    return json.loads(path.read_text("utf-8")) if path.exists() else []


def table(source):
    """A line for each language."""
    lines = []
    for code in sorted(LANGUAGES.keys() - {"en"}):
        found = (lower_case(w, turkish=code == "tr") for w in source(CODES.get(code, code)))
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
