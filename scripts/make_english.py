"""Write the built-in English list: `apt install scowl` and `npm install`, then run this file.

The words come from SCOWL, a collection of lists that grades each word by a level, and from the npm
package word-list. Each length gets one gzipped text file of sorted lines such as `donut 70 - 50 -`:
the word and, for each edition of our list, its level (10 is the commonest, and 00 is absent) and
its form (see `form`). `unriddle.games.words.english` turns those into weights. A released edition
must never change.
"""

import argparse
import gzip
import re
import unicodedata
from pathlib import Path

from unriddle.games.words.english import FOLDER, LENGTHS, slurs

# Level 95 is mostly strings that no dictionary of a word game has.
LAST_LEVEL = 80
WORD_LIST = Path(__file__).parents[1] / "node_modules" / "word-list"
# Clipped words and computing slang are fair secrets, but too patchy to suggest as everyday words.
CLIPPED_LEVELS = {"*-abbreviations.*": 55, "special-hacker.*": 60}

# Model-labelled. These can be found as answers, but are never probes or hosted secrets.
COARSE = re.compile(
    r".*(fuck|cunt|whore|bitch|bollock|asshole|arsehole|cocksuck|blowjob|jism|jizz).*"
    r"|(bull|horse|dip|chicken|ape|bat|gob)?shit(e|s|es|ty|t[ei].*|head.*|less|load.*|face.*)?"
    r"|(arse|bastard|boner|clit|cock|dick|dickhead|dildo|prick|pussy|rapist|turd|twat)(s|es)?"
    r"|(bugger|piss|wank)(s|es|ed|ing|er|ers|y)?|rap(e|es|ed|ing)|pussies|tits|titty|titties"
)
# Model-labelled: slurs that only the second source has. They stay out of slurs.txt, since a change
# there would change the secret behind a seed in users' own lists.
FURTHER_SLURS = re.compile(
    r".*(nigg(er|a)|faggot|whore|slut).*|wigg(a|er)|boonga|bohunk|bufty|buftie|choco|coonshit"
    r"|goyish\w*|hori|lesbo|lez\w*|moffie|munter|mong|niggah?|poof\w+|poov\w*|pikey|skimo"
    r"|shemale|spaz\w*|tranny|trannie|wog\w*|yidd?|zambo|jewie|jewed|jewing|gypp?o|gyppie|gippo"
    r"|gyppy|jaap|dykon|biat?ch|niger|paedo"
)


def spelling_level(spelling: str, edition: int) -> int:
    """Return the commonest level that a spelling, such as "british" or "variant_2", counts as.

    Most word games spell as Americans do.
    """
    if spelling in ("english", "american"):
        return 0
    if spelling.endswith("_2") and edition > 1:  # SCOWL calls these acceptable.
        return 50 if spelling == "variant_2" else 60
    if spelling.endswith(("_2", "_3")):
        return 70
    return 50


def read_levels(folder: Path, files: str, edition: int, commonest: int = 0) -> dict[str, int]:
    """Return the level of each lower-case word, without accents, in the files that match a glob.

    No level is below `commonest`, if that is given, or else below that of the file's spelling.
    """
    levels: dict[str, int] = {}
    for path in folder.glob(files):
        # A file is named as in english-words.35: its spelling, its kind and its level.
        level = int(path.suffix[1:])
        if level > LAST_LEVEL:
            continue
        level = max(level, commonest or spelling_level(path.name.partition("-")[0], edition))
        for entry in unicodedata.normalize("NFD", path.read_text("utf-8")).split():
            word = re.sub("[\u0300-\u036f]", "", entry)
            if re.fullmatch("[a-z]+", word):
                levels[word] = min(level, levels.get(word, level))
    return levels


def editions(scowl: Path, word_list: Path) -> list[dict[str, int]]:
    """Return the level of each word, for each edition of the list.

    The second adds a word game's dictionary, which also tells "vocab" from "assoc".
    """
    first, second = (read_levels(scowl, "*-words.*", edition) for edition in (1, 2))
    playable = (word_list / "words.txt").read_text("ascii").split()
    second = {word: LAST_LEVEL for word in playable if not is_offensive(word)} | second
    for files, commonest in CLIPPED_LEVELS.items():
        for word, level in read_levels(scowl, files, 2, commonest).items():
            if word in second:
                second[word] = min(level, second[word])
    return [first, second]


def is_offensive(word: str) -> bool:
    """Return whether a word is a slur, or an inflection of one."""
    forms = [word, *(stem for end in ("s", "es", "ed", "ing") for stem in stems(word, end))]
    return any(variant in slurs() or FURTHER_SLURS.fullmatch(variant) for variant in forms)


def stems(word: str, ending: str) -> list[str]:
    """Return what the word may have been before it gained this ending, as "try" for "tried"."""
    stem = word.removesuffix(ending)
    if stem == word or not re.search("[aeiouy]", stem):
        return []
    if ending == "s":
        return [] if stem.endswith("s") else [stem]
    found = [stem[:-1] + "y"] if stem.endswith("i") else []
    if ending == "es":
        if stem.endswith(("s", "x", "z", "ch", "sh", "o")):
            found.append(stem)
        return found
    found += [stem, stem + "e"]
    if stem[-2:-1] == stem[-1]:  # A doubled letter, as in "stopped".
        found.append(stem[:-1])
    return found


def form(word: str, levels: dict[str, int]) -> str:
    """Return the character that stands for a word's form.

    It is "x" for a coarse word, "s" for -s or -es, "d" for -ed, "g" for -ing, "r" for -er or -est,
    and "-" for a plain word.
    """

    def inflects(ending: str) -> bool:
        # A far rarer stem is a coincidence: "chaos" is not the plural of "chao".
        rarest = max(levels[word], 50)
        return any(stem in levels and levels[stem] <= rarest for stem in stems(word, ending))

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


def grade(word: str, levels: dict[str, int]) -> str:
    """Return a word's level and form in one edition, as they are written in its line."""
    if word not in levels:
        return "00 -"
    return f"{levels[word]} {form(word, levels)}"


def tables(scowl: Path, word_list: Path = WORD_LIST) -> dict[int, bytes]:
    """Return the uncompressed contents of the file for each length of word."""
    all_editions = editions(scowl, word_list)
    lines: dict[int, list[str]] = {length: [] for length in LENGTHS}
    for word in sorted(all_editions[-1].keys() - slurs()):
        if len(word) in lines:
            grades = (grade(word, levels) for levels in all_editions)
            lines[len(word)].append(f"{word} {' '.join(grades)}\n")
    return {length: "".join(table).encode() for length, table in lines.items()}


def main() -> None:
    """Write the lists, and the notices of their sources."""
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
    notices = (
        "The word lists in this folder are a modified version of SCOWL, with further words from\n"
        "the npm package word-list: scripts/make_english.py selects words, removes accents and\n"
        "marks inflections. The notices of both follow.\n\n"
        "word-list, which is drawn from the Letterpress list at github.com/atebits/Words:\n\n"
        f"{(WORD_LIST / 'license').read_text()}\nSCOWL:\n\n"
    )
    (arguments.output / "NOTICE.txt").write_bytes(notices.encode() + arguments.notices.read_bytes())


if __name__ == "__main__":
    main()
