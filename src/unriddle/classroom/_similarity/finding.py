"""Chooses the pairs of submissions that are suspiciously alike.

A version is the code of one or more students, whose tokens are exactly the same. Its own tokens
are those that are neither starter code nor shared by much of the class. Only own tokens count
towards a match.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from unriddle.classroom._similarity.alignment import Tile, align
from unriddle.classroom._similarity.fingerprints import Document, Fingerprinter, Integers, Mask
from unriddle.classroom._similarity.model import CodeFile, Excerpt, Match, Passage, Work
from unriddle.classroom._similarity.tokens import split_lines

# A pair is reported if it shares this many own tokens, about ten lines, in one passage, or in
# several that make up `MIN_SHARE` of either student's own tokens.
MIN_TOKENS = 60
MIN_SHARE = 0.7
# The longest chance likeness grows with the logarithm of the class's size, so the minimum does too.
SMALL_CLASS = 20
EXTRA_TOKENS_PER_TENFOLD = 20
# Fewer own tokens suffice if the files are the same word for word.
MIN_VERBATIM_TOKENS = 25

# Code is taken for a skeleton, or for the obvious way, if this share of the versions have it,
COMMON_SHARE = 0.25
# and they are at least this many. Fewer could well be friends.
MIN_COMMON_VERSIONS = 8

# How many of its likeliest partners each version is aligned with.
_PARTNERS = 5


class _Student(NamedTuple):
    name: str
    document: Document


class _Version(NamedTuple):
    students: list[_Student]
    own: Mask

    @property
    def document(self) -> Document:
        return self.students[0].document

    @property
    def size(self) -> int:
        """The amount of own code, in tokens."""
        return self.document.amount(self.own)

    def size_within(self, spans: list[slice]) -> int:
        """Return the amount of own code in these spans of tokens."""
        chosen = np.zeros_like(self.own)
        for span in spans:
            chosen[span] = self.own[span]
        return self.document.amount(chosen)


def find_similar(works: Sequence[Work], starter: Sequence[CodeFile]) -> list[Match]:
    """Return the pairs of works that are suspiciously alike, with the most alike first.

    A group of n works that are alike gives n - 1 close pairs that connect it. The result
    does not depend on the order of the works.
    """
    if len(works) < 2:
        return []
    versions = _read_versions(works, starter)
    tenfolds = max(0.0, math.log10(len(versions) / SMALL_CLASS))
    min_tokens = MIN_TOKENS + round(EXTRA_TOKENS_PER_TENFOLD * tenfolds)
    matches = [match for version in versions for match in _matches_within(version, min_tokens)]
    matches += _matches_between(versions, min_tokens)
    return sorted(
        matches,
        key=lambda match: (-match.first_share - match.second_share, match.first, match.second),
    )


def _read_versions(works: Sequence[Work], starter: Sequence[CodeFile]) -> list[_Version]:
    """Return the different versions among the works, in the order of their students' names."""
    fingerprinter = Fingerprinter()
    students_by_symbols = defaultdict(list)
    for work in sorted(works, key=lambda work: work.student):
        document = fingerprinter.document(work.files)
        students_by_symbols[document.symbols].append(_Student(work.student, document))
    groups = list(students_by_symbols.values())

    # Each version counts once, so that many copies of one file do not pass for a skeleton.
    documents = [students[0].document for students in groups]
    left_out = set(_common_fingerprints(documents).tolist())
    for file in starter:
        # One at a time, as no student's file runs on from one starter file into the next.
        left_out.update(fingerprinter.document([file]).fingerprints.tolist())

    versions = []
    for students, document in zip(groups, documents, strict=True):
        is_left_out = np.array([each in left_out for each in document.fingerprints.tolist()])
        versions.append(_Version(students, ~document.covered_by(is_left_out)))
    return versions


def _common_fingerprints(documents: list[Document]) -> Integers:
    """Return the fingerprints that much of a large class has."""
    held = np.concatenate([np.unique(document.fingerprints) for document in documents])
    fingerprints, holders = np.unique(held, return_counts=True)
    return fingerprints[holders >= max(MIN_COMMON_VERSIONS, COMMON_SHARE * len(documents))]


def _matches_within(version: _Version, min_tokens: int) -> Iterator[Match]:
    """Yield a match between the first student who has a version and each of the others."""
    if len(version.students) < 2 or version.size < MIN_VERBATIM_TOKENS:
        return
    groups = [version.students]
    if version.size < min_tokens:
        # So little code can agree by chance, unless its names and comments do too.
        students_by_words = defaultdict(list)
        for student in version.students:
            words = tuple(word for file in student.document.files for word in file.text.split())
            students_by_words[words].append(student)
        groups = list(students_by_words.values())
    for first, *others in groups:
        for other in others:
            chains = align(first.document, other.document)
            passages = _passages(chains, first.document, other.document, version.own, version.own)
            yield Match(first.name, other.name, 1.0, 1.0, passages)


def _matches_between(versions: list[_Version], min_tokens: int) -> Iterator[Match]:
    """Yield matches that connect the versions that are alike, by Kruskal's algorithm."""
    group_of = np.arange(len(versions))
    for first, second in _likely_pairs(versions):
        if group_of[first] == group_of[second]:
            continue
        match = _compare(versions[first], versions[second], min_tokens)
        if match is not None:
            group_of[group_of == group_of[second]] = group_of[first]
            yield match


def _likely_pairs(versions: list[_Version]) -> list[tuple[int, int]]:
    """Return the pairs of indexes that are worth aligning, with the likeliest first."""
    held = [version.document.fingerprints_within(version.own) for version in versions]
    holder_lists = defaultdict(list)
    for index, fingerprints in enumerate(held):
        for fingerprint in fingerprints:
            holder_lists[fingerprint].append(index)
    holders = {key: np.array(indexes) for key, indexes in holder_lists.items() if len(indexes) > 1}

    scores = {}
    for index, fingerprints in enumerate(held):
        shared = [holders[fingerprint] for fingerprint in fingerprints if fingerprint in holders]
        if not shared:
            continue
        # Rare fingerprints weigh more, so that idioms do not crowd out one copied function.
        sizes = np.array([len(indexes) for indexes in shared])
        totals = np.bincount(np.concatenate(shared), weights=np.repeat(1 / sizes, sizes))
        totals[index] = 0
        for other in np.argsort(-totals, kind="stable")[:_PARTNERS].tolist():
            if totals[other] > 0:
                scores[min(index, other), max(index, other)] = totals[other]
    return sorted(scores, key=lambda pair: (-scores[pair], pair))


def _compare(first: _Version, second: _Version, min_tokens: int) -> Match | None:
    """Return the match between two versions, or None if they share too little."""
    chains = align(first.document, second.document)
    first_total, second_total = _sizes([tile for chain in chains for tile in chain], first, second)
    if min(first_total, second_total) < min_tokens:
        return None
    first_share = first_total / first.size
    second_share = second_total / second.size
    has_long_passage = any(min(_sizes(chain, first, second)) >= min_tokens for chain in chains)
    if not has_long_passage and max(first_share, second_share) < MIN_SHARE:
        return None
    passages = _passages(chains, first.document, second.document, first.own, second.own)
    return Match(
        first.students[0].name, second.students[0].name, first_share, second_share, passages
    )


def _sizes(tiles: list[Tile], first: _Version, second: _Version) -> tuple[int, int]:
    """Return how much of each side's own code is in these tiles."""
    return (
        first.size_within([tile.first for tile in tiles]),
        second.size_within([tile.second for tile in tiles]),
    )


def _passages(
    chains: list[list[Tile]], first: Document, second: Document, first_own: Mask, second_own: Mask
) -> tuple[Passage, ...]:
    """Return the chains as passages, largest first, without any starter code at their ends."""
    sized = []
    for chain in chains:
        pairs = np.concatenate(
            [np.column_stack((np.r_[tile.first], np.r_[tile.second])) for tile in chain]
        )
        own_pairs = pairs[first_own[pairs[:, 0]] & second_own[pairs[:, 1]]]
        if len(own_pairs) > 0:
            passage = Passage(_excerpt(first, own_pairs[:, 0]), _excerpt(second, own_pairs[:, 1]))
            sized.append((len(own_pairs), passage))
    return tuple(passage for _, passage in sorted(sized, key=lambda item: -item[0]))


def _excerpt(document: Document, positions: Integers) -> Excerpt:
    """Return the lines from the first of these tokens to the last."""
    file = document.files[document.file_indexes[positions[0]]]
    first_line = int(document.lines[positions[0]])
    last_line = int(document.lines[positions[-1]])
    text = "\n".join(split_lines(file.text)[first_line - 1 : last_line])
    return Excerpt(file.name, first_line, last_line, text)
