"""Which of a language's counted words a setter would choose. Raw counts hold much else."""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import inf

import numpy as np
import wordfreq

from unriddle.games.words import unfair
from unriddle.games.words.english import Graded, slurs
from unriddle.games.words.languages import LANGUAGES
from unriddle.games.words.tiling import tiled
from unriddle.model import Letters
from unriddle.reading.wordlists import WordList
from unriddle.util.errors import BadOption

# A word's rarity is wordfreq's: 300 is one word in a thousand, and 600 one in a million.
_COMMON, _EVERYDAY = 550, 600
_MOST_COMMON, _MOST_EVERYDAY, _MOST_WORDS = 2000, 5000, 30_000
# A setter picks words that players know, so weights level off among those less rare than this.
_KNOWN = 570
_HEAVIEST, _HEAVIEST_UNFAIR = 10_000, 500
# Names, brands and borrowings turn up in unrelated languages too.
WITNESSES = "en", "de", "fr", "es", "pl", "fi", "tr", "hu", "id", "ru", "ar"
_FEWEST_WITNESSES = 3
# A word is foreign if it is three times as common in one of them, or a third as common in English.
_MARGIN, _MARGIN_IN_ENGLISH = -50, 50
_DRAWN_OUT = re.compile(r"(.)\1\1|^(..)\2.?$")


def graded(language: str, letters: Letters, length: int) -> Graded:
    name = LANGUAGES[language].name
    counted = dict(_counted(language, letters, length))
    if not counted:
        raise BadOption(f"there is no {name} list of {length} letters; give one with --answers")
    shares = tuple(10 ** (-rarity / 100) for rarity in counted.values())
    words = tiled(WordList(tuple(counted), shares, f"{name} list"), letters, length, ours=True)[0]
    # Each word is judged by its commonest spelling, which wordfreq gives without final forms.
    as_counted = {letters.written(word): word for word in counted}
    spelled = [word if word in counted else as_counted[word] for word in words]
    rarities = np.array([counted[word] for word in spelled])
    coarse, strange = unfair.coarse_test(language), _strangers(language, counted)
    polite = np.array([word not in slurs() and not coarse(word) for word in spelled])
    fair = polite & np.array([word not in strange for word in spelled])
    weights = np.where(fair, _HEAVIEST, _HEAVIEST_UNFAIR) / (1 + 10 ** ((rarities - _KNOWN) / 100))
    words = replace(words, weights=np.maximum(weights.round(), 1).astype(np.uint32), rounding=None)
    ranks = np.where(fair, rarities, inf).argsort(kind="stable").argsort()
    everyday = fair & (rarities <= _EVERYDAY) & (ranks < _MOST_EVERYDAY)
    common = fair & (rarities <= _COMMON) & (ranks < _MOST_COMMON)
    # Very long words are all rare.
    everyday = everyday if everyday.any() else polite
    return Graded(words, polite, everyday, common if common.any() else everyday)


def counted_as(language: str) -> str:
    """wordfreq counts Croatian with Bosnian and Serbian."""
    return "sh" if language == "hr" else language


def _counted(language: str, letters: Letters, length: int) -> Iterator[tuple[str, int]]:
    """The commonest words of this length that keep to the language's alphabet."""
    code, usual = counted_as(language), LANGUAGES[language]
    if code not in wordfreq.available_languages():
        return
    simple = not (letters.digraphs or usual.tiles or language in ("bn", "hi", "ta"))
    sizes = f"{length - bool(letters.parts)},{length}" if simple else f"1,{5 * length}"
    fits, count = re.compile(f"[{usual.written_in}]{{{sizes}}}").fullmatch, 0
    for rarity, words in enumerate(wordfreq.get_frequency_list(code)):
        for word in filter(fits, words):
            if len(letters.cut(word)) == length:
                count += 1
                yield word, rarity
        if count >= _MOST_WORDS:
            return


def _strangers(language: str, rarities: dict[str, int]) -> set[str]:
    """Likely names, foreign words, misspellings and noises."""
    names, bare = unfair.names(language), {word: unfair.bare(word) for word in rarities}
    found = {word for word in rarities if bare[word] in names or _DRAWN_OUT.search(word)}
    for word, rarity in rarities.items():
        if bare[word] != word and rarities.get(bare[word], 0) > rarity + 70:
            found.add(bare[word])  # It was typed without its accents.
    seen, own = dict.fromkeys(rarities, 0), LANGUAGES[language].characters
    for witness in WITNESSES:
        if witness == language or not own & LANGUAGES[witness].characters:
            continue
        margin = _MARGIN_IN_ENGLISH if witness == "en" else _MARGIN
        for rarity, words in enumerate(wordfreq.get_frequency_list(witness, "small")):
            for word in seen.keys() & words:
                seen[word] += 1
                if rarity < rarities[word] + margin:
                    found.add(word)
    return found | {word for word, count in seen.items() if count >= _FEWEST_WITNESSES}
