"""Each language's packs: its usual lists ready graded, and the counts for any other."""

import hashlib
import os
import pickle
import re
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import wordfreq

from builder import ROOT, Files, files_in
from builder.notices import words_notice
from builder.packs import PACKAGES, Pack
from builder.tools import Tools
from unriddle.games.words.frequent import frequent
from unriddle.games.words.grading import WITNESSES, counted_as
from unriddle.games.words.languages import LANGUAGES
from unriddle.games.words.options import letters_of
from unriddle.util.files import write_atomically

# Grading takes seconds in a browser.
_READY_LENGTHS = 5, 6


def language_packs(tools: Tools) -> dict[str, Pack]:
    """They take most of a minute, so they are kept until their sources change."""
    ours = (f"src/unriddle/{each}" for each in ("games/words", "model", "util", "data"))
    sources = [files_in(ROOT / folder) for folder in ours]
    sources.append({p.name: p.read_bytes() for p in sorted(Path(__file__).parent.glob("*.py"))})
    kept = tools.objects / f"{hashlib.sha256(repr(sources).encode()).hexdigest()[:20]}.languages"
    if not kept.exists():
        for older in tools.objects.glob("*.languages"):
            older.unlink()
        write_atomically(kept, pickle.dumps(_made()))
    return dict(pickle.loads(kept.read_bytes()))


def _made() -> dict[str, Pack]:
    counted = [
        c for c in LANGUAGES if c != "en" and counted_as(c) in wordfreq.available_languages()
    ]
    with ProcessPoolExecutor() as pool:
        packs = {name: pack for each in pool.map(_packs, counted) for name, pack in each.items()}
    witnesses = dict(_counts(code, "small", r"\S+") for code in WITNESSES)
    return packs | {"witnesses": _pack("the words of other languages", "witnesses", witnesses)}


def _packs(code: str) -> dict[str, Pack]:
    language = LANGUAGES[code]
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        for length in _READY_LENGTHS:
            frequent(code, letters_of({"language": code}), length)
        ready = files_in(Path(cache), "/cache/")
    counts = dict([_counts(counted_as(code), "best", f"[{language.written_in}]+")])
    return {
        code: _pack(f"the {language.name} words", code, ready),
        f"{code}-counts": _pack(f"more {language.name} words", f"{code}-counts", counts),
    }


def _counts(code: str, wordlist: str, wanted: str) -> tuple[str, bytes]:
    """In the form that the site's wordfreq.py reads."""
    fits = re.compile(wanted).fullmatch
    lines = (" ".join(filter(fits, each)) for each in wordfreq.get_frequency_list(code, wordlist))
    return f"{PACKAGES}counts/{code}.{wordlist}", "\n".join(lines).encode()


def _pack(title: str, name: str, files: Files) -> Pack:
    """The licence asks that the words never travel without their credit."""
    return Pack.of(title, {f"/notices/{name}.txt": words_notice().encode(), **files}, optional=True)
