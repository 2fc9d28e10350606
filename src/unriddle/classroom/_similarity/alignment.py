"""Finds which stretches of two documents match, by a form of greedy string tiling.

A tile is a run of at least `K` tokens that is the same in both documents. A chain is a series of
tiles with only small edits between them, and is shown to the teacher as one passage.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from unriddle.classroom._similarity.fingerprints import Document, K

# The most tokens between two tiles of a chain: about two lines.
MAX_GAP = 12
# How many places of one fingerprint are tried. All of them would take quadratic time on a table.
_MAX_PLACES = 16


class Tile(NamedTuple):
    """The positions of the matching tokens in the first document, and in the second."""

    first: slice
    second: slice


def align(first: Document, second: Document) -> list[list[Tile]]:
    """Return the chains of tiles that two documents share. No token is in two tiles."""
    chains: list[list[Tile]] = []
    for tile in _without_overlaps(_longest_runs(first, second), len(second.symbols)):
        if chains and _continues(chains[-1][-1], tile, first, second):
            chains[-1].append(tile)
        else:
            chains.append([tile])
    return chains


def _longest_runs(first: Document, second: Document) -> list[Tile]:
    """Go through the first document, and take at each point the longest run that the second has."""
    places = defaultdict(list)
    for place, fingerprint in enumerate(second.fingerprints.tolist()):
        places[fingerprint].append(place)
    tiles = []
    reached = 0
    for start, fingerprint in enumerate(first.fingerprints.tolist()):
        if start < reached or fingerprint not in places:
            continue
        lengths = {
            place: _run_length(first, start, second, place)
            for place in places[fingerprint][:_MAX_PLACES]
        }
        place, length = max(lengths.items(), key=lambda item: item[1])
        if length >= K:
            tiles.append(Tile(slice(start, start + length), slice(place, place + length)))
            reached = start + length
    return tiles


def _run_length(first: Document, start: int, second: Document, place: int) -> int:
    """Return how many tokens agree from these positions on, within one file on each side."""
    limit = min(_file_end(first, start) - start, _file_end(second, place) - place)
    length = 0
    while length < limit and first.symbols[start + length] == second.symbols[place + length]:
        length += 1
    return length


def _file_end(document: Document, position: int) -> int:
    """Return the position just after the file that holds this token."""
    return int(document.file_indexes.searchsorted(document.file_indexes[position], side="right"))


def _without_overlaps(tiles: list[Tile], second_length: int) -> list[Tile]:
    """Give each token of the second document to the longest tile that has it, and trim the rest."""
    taken = np.zeros(second_length, dtype=np.bool_)
    kept = []
    for tile in sorted(tiles, key=lambda tile: tile.first.start - tile.first.stop):
        # A longer tile can cover an end of this one, but not just its middle.
        free = np.flatnonzero(~taken[tile.second])
        if len(free) >= K:
            start, stop = int(free[0]), int(free[-1]) + 1
            first = slice(tile.first.start + start, tile.first.start + stop)
            second = slice(tile.second.start + start, tile.second.start + stop)
            taken[second] = True
            kept.append(Tile(first, second))
    return sorted(kept, key=lambda tile: tile.first.start)


def _continues(last: Tile, tile: Tile, first: Document, second: Document) -> bool:
    """Return whether a tile closely follows the last one in both documents."""
    return all(
        0 <= after.start - before.stop <= MAX_GAP
        and document.file_indexes[before.start] == document.file_indexes[after.start]
        for document, before, after in (
            (first, last.first, tile.first),
            (second, last.second, tile.second),
        )
    )
