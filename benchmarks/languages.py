"""Word games in other languages: guesses, fair secrets, time to a hint, and whole dictionaries.

The spelling check needs `hunspell`, with the dictionaries named below.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

import wordfreq
from harness import UNRIDDLE, in_turns, run, table

import unriddle
from unriddle.games.words.languages import LANGUAGES
from unriddle.model import Position
from unriddle.strategies.solver import Solver

# The grading was tuned on Dutch, Polish, Swedish and Ukrainian.
SPELLERS = {"es": "es_ES", "pt": "pt_BR", "fr": "fr_FR", "de": "de_CH", "it": "it_IT"}
SOLVE = *UNRIDDLE, "solve", "wordle", "--json"
LARGEST = 6
PYTHON_SPLITS = "import sys; open(sys.argv[1], errors='replace').read().split()"


def guesses():
    def rows():
        for code in SPELLERS:
            game = unriddle.game("wordle", language=code)
            opener = unriddle.solve(game).guess
            solver, start = Solver(first=opener), Position.start(game)
            turns = [len(solver.play(start, (secret,)).moves) for secret in game.host_secrets]
            sizes = f"{len(game.secrets.to_listing()):,}", f"{len(turns):,}"
            lost = sum(each > 6 for each in turns)
            yield LANGUAGES[code].name, *sizes, opener, f"{mean(turns):.3f}", lost

    table(("Language", "Words", "Hosted", "Opener", "Mean", "Lost"), rows())


def fairness():
    def rejected(words, code):
        # German nouns need a capital, which lets names pass too.
        text = "\n".join(word.title() if code == "de" else word for word in words)
        check = "hunspell", "-l", "-i", "utf-8", "-d", SPELLERS[code]
        found = subprocess.run(check, input=text, capture_output=True, text=True, check=True)
        return f"{len(found.stdout.split()) / len(words):.1%}"

    def rows():
        for code in SPELLERS:
            game = unriddle.game("wordle", language=code)
            hosted, listed = list(game.host_secrets), set(game.secrets)
            raw = [word for word in wordfreq.iter_wordlist(code) if word in listed][: len(hosted)]
            shares = (rejected(words, code) for words in (raw, hosted, list(game.preferred_probes)))
            yield LANGUAGES[code].name, *shares

    if not shutil.which("hunspell"):
        return print("Skipped the spelling check: hunspell is not installed.")
    return table(("Language", "The commonest, ungraded", "Hosted", "Probes"), rows())


def hints():
    def later(code):
        """The second hint of ten games."""
        game = unriddle.game("wordle", language=code)
        opener, hosted = unriddle.solve(game).guess, list(game.host_secrets)
        moves = (
            f"{opener}:{game.score(opener, secret)}" for secret in hosted[:: len(hosted) // 10]
        )
        return [(*SOLVE, "--language", code, move) for move in moves][:10]

    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        firsts = {code: run(*SOLVE, "--language", code) for code in LANGUAGES if code != "cy"}
        codes = "en", *SPELLERS
        rounds = zip(*map(later, codes), strict=True)
        times = [[each.cpu for each in in_turns(commands, 3)] for commands in rounds]
    means = dict(zip(codes, map(mean, zip(*times, strict=True)), strict=True))
    rows = (
        (LANGUAGES[code].name, *(f"{x:.2f}" for x in (firsts[code].wall, cpu, cpu / means["en"])))
        for code, cpu in means.items()
    )
    table(("Language", "First hint ever, seconds", "A later hint, CPU seconds", "Ratio"), rows)
    slowest = max(firsts, key=lambda code: firsts[code].wall)
    print(f"\nThe slowest first hint is in {slowest}: {firsts[slowest].wall:.2f} s.")


def dictionaries():
    found = *Path("/usr/share/dict").glob("*"), *Path("/usr/share/hunspell").glob("*.dic")
    files = {path.resolve() for path in found if path.is_file() and "README" not in path.name}

    def rows():
        for path in sorted(files, key=lambda path: -path.stat().st_size)[:LARGEST]:
            ours = "wordle", "--answers", path, "--length", 5
            load = *UNRIDDLE, "play", *ours, "--make-challenge"
            peer = sys.executable, "-c", PYTHON_SPLITS, path
            load, hint, peer = in_turns([load, (*UNRIDDLE, "solve", *ours, "--json"), peer], 3)
            size, words = path.stat().st_size / 1e6, json.loads(hint.output)["remaining"]
            times = (f"{x:.2f}" for x in (load.wall, load.wall / peer.wall, hint.wall))
            yield path.name, f"{size:.0f}", f"{words:,}", f"{hint.megabytes:.0f}", *times

    header = "File", "Its MB", "Words kept", "Peak MB", "Seconds to load", "Ratio", "To a hint"
    table(header, rows())


if __name__ == "__main__":
    parts = {part.__name__: part for part in (guesses, fairness, hints, dictionaries)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for name in [only] if only else parts:
        parts[name]()
