"""Writes the built-in English list from SCOWL: `apt install scowl`, then run this file.

Each length gets one gzipped text file of sorted lines such as `abbey 35 -`: the word, its level
(10 is the commonest) and its form. `unriddle.games.english` turns those into weights.
"""

import argparse
import gzip
import re
import unicodedata
from pathlib import Path

from unriddle.games.words.english import FOLDER, LENGTHS, slurs

# Level 95 is mostly strings that no dictionary of a word game has.
LAST_LEVEL = 80

# Model-labelled. These can be found as answers, but are never probes or hosted secrets.
COARSE = re.compile(
    r".*(fuck|cunt|whore|bitch|bollock|asshole|arsehole|cocksuck|blowjob|jism|jizz).*"
    r"|(bull|horse|dip|chicken|ape|bat|gob)?shit(e|s|es|ty|t[ei].*|head.*|less|load.*|face.*)?"
    r"|(arse|bastard|boner|clit|cock|dick|dickhead|dildo|prick|pussy|rapist|turd|twat)(s|es)?"
    r"|(bugger|piss|wank)(s|es|ed|ing|er|ers|y)?|rap(e|es|ed|ing)|pussies|tits|titty|titties"
)


def spelling_level(spelling: str) -> int:
    """The commonest level that a spelling counts as. Most word games spell as Americans do."""
    if spelling in ("english", "american"):
        return 0
    return 70 if spelling.endswith(("_2", "_3")) else 50


def read_levels(folder: Path) -> dict[str, int]:
    levels: dict[str, int] = {}
    for path in folder.glob("*-words.*"):
        if (level := int(path.suffix[1:])) > LAST_LEVEL:
            continue
        level = max(level, spelling_level(path.name.partition("-")[0]))
        for entry in unicodedata.normalize("NFD", path.read_text("utf-8")).split():
            word = re.sub("[\u0300-\u036f]", "", entry)
            if re.fullmatch("[a-z]+", word):
                levels[word] = min(level, levels.get(word, level))
    return levels


def stems(word: str, ending: str) -> list[str]:
    """What the word may have been before it gained this ending."""
    stem = word.removesuffix(ending)
    if stem == word or not re.search("[aeiouy]", stem):
        return []
    if ending == "s":
        return [] if stem.endswith("s") else [stem]
    found = [stem[:-1] + "y"] if stem.endswith("i") else []
    if ending == "es":
        return found + [stem] * stem.endswith(("s", "x", "z", "ch", "sh", "o"))
    return [*found, stem, stem + "e"] + [stem[:-1]] * (stem[-2:-1] == stem[-1])


def form(word: str, levels: dict[str, int]) -> str:
    def inflects(ending: str) -> bool:
        # A far rarer stem is a coincidence: "chaos" is not the plural of "chao".
        rarest = max(levels[word], 50)
        return any(levels.get(stem, 99) <= rarest for stem in stems(word, ending))

    if COARSE.fullmatch(word):
        return "x"
    if inflects("s") or inflects("es"):
        return "s"
    if inflects("ed"):
        return "d"
    if inflects("ing"):
        return "g"
    # Without a superlative beside it, a word in -er is a noun in its own right.
    if inflects("est") or (inflects("er") and word[:-2] + "est" in levels):
        return "r"
    return "-"


def tables(scowl: Path) -> dict[int, bytes]:
    levels = read_levels(scowl)
    lines: dict[int, list[str]] = {length: [] for length in LENGTHS}
    for word in sorted(levels.keys() - slurs()):
        if len(word) in lines:
            lines[len(word)].append(f"{word} {levels[word]} {form(word, levels)}\n")
    return {length: "".join(table).encode() for length, table in lines.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--notices", type=Path, default=Path("/usr/share/doc/scowl/copyright"))
    parser.add_argument("--output", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    if not (arguments.scowl / "english-words.10").exists():
        parser.error(f"{arguments.scowl} does not hold SCOWL's lists")
    for length, table in tables(arguments.scowl).items():
        (arguments.output / f"{length}.txt.gz").write_bytes(gzip.compress(table, mtime=0))
        print(f"{length} letters: {len(table.splitlines()):,} words")
    preface = (
        "The word lists in this folder are a modified version of SCOWL: scripts/make_english.py\n"
        "selects words, removes accents and marks inflections. SCOWL's notices follow.\n\n"
    )
    (arguments.output / "NOTICE.txt").write_bytes(preface.encode() + arguments.notices.read_bytes())


if __name__ == "__main__":
    main()
