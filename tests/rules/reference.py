"""The clue rules and a full search in plain Python, sharing no code with the engine."""

import zlib
from collections import defaultdict
from functools import cache
from math import inf
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
EIGHT = ["crane", "trace", "react", "caner", "slate", "plant", "brine", "crate"]
ANAGRAMS = [
    *("least", "slate", "stale", "steal", "tales", "teals"),
    *("crane", "react", "trace", "cater", "mound", "pound"),
]


def tiles(guess, secret):
    marks = ["G" if g == s else "-" for g, s in zip(guess, secret, strict=True)]
    spare = [s for s, mark in zip(secret, marks, strict=True) if mark != "G"]
    for place, symbol in enumerate(guess):
        if marks[place] != "G" and symbol in spare:
            spare.remove(symbol)
            marks[place] = "Y"
    return "".join(marks)


def common(guess, secret):
    return sum(min(guess.count(symbol), secret.count(symbol)) for symbol in set(guess))


def exact(guess, secret):
    return sum(g == s for g, s in zip(guess, secret, strict=True))


def counts(guess, secret):
    return f"{exact(guess, secret)},{common(guess, secret) - exact(guess, secret)}"


def peaks(guess, secret):
    pairs = zip(guess, secret, strict=True)
    return "".join("G" if g == s else "L" if s > g else "E" for g, s in pairs)


def silent(guess, secret):
    return "no"


def scrambled(seed, clues):
    """A rule with no pattern: the two orders of a pair differ, and the win's clue is shared."""
    return lambda guess, secret: zlib.crc32(f"{seed} {guess} {secret}".encode()) // 7 % clues


NAMED = {"tiles": tiles, "counts": counts, "common": common, "exact": exact}


def parts(rule, guess, secrets):
    """The other secrets, by the clue that they give."""
    found = defaultdict(list)
    for secret in secrets:
        if secret != guess:
            found[rule(guess, secret)].append(secret)
    return found


def fitting(rule, secrets, moves):
    """The secrets that are left by these moves, none of which won."""
    return sorted(s for s in secrets if all(s != g and str(rule(g, s)) == str(c) for g, c in moves))


def best_total(rule, secrets, extra=(), *, strict=False, limit=inf, first=None):
    """The fewest guesses over all the secrets, by trying every guess everywhere."""
    rule = cache(rule)

    def total(guess, left, turns):
        below = (best(tuple(part), turns - 1) for part in parts(rule, guess, left).values())
        return len(left) + sum(below)

    @cache
    def best(left, turns):
        if not turns:
            return inf
        pool = left if strict else (*secrets, *extra)
        useful = (g for g in pool if g in left or len(parts(rule, g, left)) > 1)
        return min(total(guess, left, turns) for guess in useful)

    return total(first, tuple(secrets), limit) if first else best(tuple(secrets), limit)


def played_out(rule, node, secrets):
    """The guesses that a JSON tree takes for each secret."""
    lines = {}
    for secret in secrets:
        at, line = node, [node["guess"]]
        while at["guess"] != secret:
            at = at["after"][str(rule(at["guess"], secret))]
            line.append(at["guess"])
        lines[secret] = line
    return lines
