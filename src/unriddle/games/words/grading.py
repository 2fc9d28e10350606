"""Make a language's word list from wordfreq's counts, and grade how fair each word is as a secret.

The counts come from real text, so they also hold names, foreign words, misspellings and noises
such as "hahaha". Those stay in the list, where they can be guessed, but get a low weight, which is
how likely a word is to be the secret. They are neither suggested nor chosen as secrets.

A word's rarity is wordfreq's measure, -100 * log10(frequency). So 300 is one word in a thousand,
600 is one in a million, and a word whose rarity is 50 lower is about three times as common.

The secret of each seeded or daily game depends on the result, so it must not change for a language
that has been released.

The result has three masks. A word is `polite` unless it is a slur or an obscenity, and fair if it
is also none of the suspect kinds above. The commonest fair words are `everyday`, and the commonest
of those are `common`.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import inf

import numpy as np
import wordfreq

from unriddle.games.words import unfair
from unriddle.games.words.english import GradedWords, slurs
from unriddle.games.words.languages import LANGUAGES
from unriddle.games.words.tiling import to_listing
from unriddle.model import Letters
from unriddle.reading.wordlists import WordList
from unriddle.util.errors import BadOption
from unriddle.util.option_names import option_name

# Once a list has this many words, no rarer ones are added.
_MAX_WORDS = 30_000
# The greatest rarity and number of the common words, which may be chosen as secrets.
_MAX_COMMON_RARITY, _MAX_COMMON_WORDS = 550, 2000
# The same for the everyday words, which are preferred as suggestions.
_MAX_EVERYDAY_RARITY, _MAX_EVERYDAY_WORDS = 600, 5000
# A puzzle's setter picks any word that players know. So weights follow a logistic curve, which is
# at half its height at this rarity, and levels off among commoner words.
_HALF_WEIGHT_RARITY = 570
# The height of that curve for fair words, and for the others.
_MAX_WEIGHT, _MAX_UNFAIR_WEIGHT = 10_000, 500

# Names, brands and borrowings turn up in unrelated languages too, so each word is looked for in
# these. It is foreign if it is in this many of them.
COMPARISON_LANGUAGES = "en", "de", "fr", "es", "pl", "fi", "tr", "hu", "id", "ru", "ar"
_MIN_WITNESSES = 3
# It is also foreign if it is over three times as common in one of them, or over a third as common
# in English. Margins are differences in rarity.
_FOREIGN_MARGIN, _ENGLISH_MARGIN = -50, 50
# A word without accents is a misspelling if the word with them is five times as common.
_MISSPELLING_MARGIN = 70
# A letter three times in a row ("nooo"), or a pair twice and at most one more ("haha", "hahah").
_NOISE = re.compile(r"(.)\1\1|^(..)\2.?$")
# In these scripts, one letter often has several characters.
_LANGUAGES_WITH_CLUSTERS = ("bn", "hi", "ta")
_MAX_CHARACTERS_PER_LETTER = 5


def grade_words(language: str, letters: Letters, length: int) -> GradedWords:
    """Return the language's commonest words of this length, with their weights and grades.

    `language` is a code such as "es", and `letters` has its rules for what counts as one letter.
    """
    name = LANGUAGES[language].name
    rarity_of = dict(_commonest_words(language, letters, length))
    if not rarity_of:
        raise BadOption(
            f"there is no {name} list of {length} letters; give one with {option_name('answers')}"
        )
    frequencies = tuple(10 ** (-rarity / 100) for rarity in rarity_of.values())
    word_list = WordList(tuple(rarity_of), frequencies, f"{name} list")
    words, _ = to_listing(word_list, letters, length, built_in=True)

    # The listing has each word in its commonest spelling, by which it is judged. But wordfreq
    # gives that without final forms, as in the Greek "λογοσ" for "λογος".
    wordfreq_spelling = {letters.write_word(word): word for word in rarity_of}
    spellings = [word if word in rarity_of else wordfreq_spelling[word] for word in words]
    rarities = np.array([rarity_of[word] for word in spellings])
    is_coarse = unfair.coarse_test(language)
    suspect = _names_and_slips(language, rarity_of) | _foreign_words(language, rarity_of)
    polite = np.array([word not in slurs() and not is_coarse(word) for word in spellings])
    fair = polite & np.array([word not in suspect for word in spellings])

    max_weights = np.where(fair, _MAX_WEIGHT, _MAX_UNFAIR_WEIGHT)
    weights = max_weights / (1 + 10 ** ((rarities - _HALF_WEIGHT_RARITY) / 100))
    # These replace the frequencies, so the record of how those were rounded is dropped.
    words = replace(words, weights=np.maximum(weights.round(), 1).astype(np.uint32), rounding=None)

    # Each fair word's place among the fair words, from the commonest.
    ranks = np.where(fair, rarities, inf).argsort(kind="stable").argsort()
    everyday = fair & (rarities <= _MAX_EVERYDAY_RARITY) & (ranks < _MAX_EVERYDAY_WORDS)
    common = fair & (rarities <= _MAX_COMMON_RARITY) & (ranks < _MAX_COMMON_WORDS)
    # Very long words are all rare, but a game still needs some of each grade.
    if not everyday.any():
        everyday = polite
    if not common.any():
        common = everyday
    return GradedWords(words, polite, everyday, common)


def wordfreq_code(language: str) -> str:
    """Return wordfreq's code for a language. It counts Croatian with Bosnian and Serbian."""
    return "sh" if language == "hr" else language


def _commonest_words(language: str, letters: Letters, length: int) -> Iterator[tuple[str, int]]:
    """Yield each word of this length and alphabet with its rarity, from the commonest."""
    code = wordfreq_code(language)
    if code not in wordfreq.available_languages():
        return
    # Counting a word's letters is slow, so a pattern first checks its number of characters.
    if letters.digraphs or LANGUAGES[language].tiles or language in _LANGUAGES_WITH_CLUSTERS:
        shortest, longest = 1, _MAX_CHARACTERS_PER_LETTER * length
    elif letters.replacements:  # One character, such as "ß", may stand for two letters.
        shortest, longest = length - 1, length
    else:
        shortest, longest = length, length
    may_fit = re.compile(
        f"[{LANGUAGES[language].character_class}]{{{shortest},{longest}}}"
    ).fullmatch

    count = 0
    # wordfreq's list has an item for each rarity from 0, which holds the words of that rarity.
    for rarity, words in enumerate(wordfreq.get_frequency_list(code)):
        for word in filter(may_fit, words):
            if len(letters.split_tiles(word)) == length:
                count += 1
                yield word, rarity
        if count >= _MAX_WORDS:
            return


def _names_and_slips(language: str, rarity_of: dict[str, int]) -> set[str]:
    """Return the words that are probably names, noises, or typed without their accents."""
    names = unfair.proper_names(language)
    found = set()
    for word, rarity in rarity_of.items():
        plain = unfair.strip_accents(word)
        if plain in names or _NOISE.search(word):
            found.add(word)
        if plain != word and rarity_of.get(plain, 0) > rarity + _MISSPELLING_MARGIN:
            found.add(plain)
    return found


def _foreign_words(language: str, rarity_of: dict[str, int]) -> set[str]:
    """Return the words that other languages use so much that they are probably not native."""
    own_characters = LANGUAGES[language].characters
    found = set()
    witness_counts = dict.fromkeys(rarity_of, 0)
    for witness in COMPARISON_LANGUAGES:
        shares_script = own_characters & LANGUAGES[witness].characters
        if witness == language or not shares_script:
            continue
        margin = _ENGLISH_MARGIN if witness == "en" else _FOREIGN_MARGIN
        for rarity_there, words in enumerate(wordfreq.get_frequency_list(witness, "small")):
            for word in witness_counts.keys() & words:
                witness_counts[word] += 1
                if rarity_there < rarity_of[word] + margin:
                    found.add(word)
    return found | {word for word, count in witness_counts.items() if count >= _MIN_WITNESSES}
