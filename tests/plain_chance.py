"""Plain Python versions of the sums behind clues by chance, and small games that have them."""

import math
import random
from collections import defaultdict
from functools import cache

import unriddle

FAMILY = [
    "bills",
    "fills",
    "hills",
    "kills",
    "mills",
    "pills",
    "balls",
    "bells",
    "bulls",
    "tills",
    "sills",
    "sells",
    "tells",
]


def fibble_chances(guess, secret):
    """Return the chance of each row that Fibble may show, straight from the rules."""
    if guess == secret:
        return {"win": 1.0}
    true = str(unriddle.game("wordle", length=len(guess)).score(guess, secret))
    lies = [
        true[:place] + colour + true[place + 1 :]
        for place in range(len(true))
        for colour in "-YG"
        if colour != true[place]
    ]
    return dict.fromkeys(lies, 1 / len(lies))


def random_game(seed, secrets=6, **options):
    """Return a game with random weights and random chances, and its function of chances."""
    draw = random.Random(seed)
    weights = {f"s{number}": draw.choice([1, 1, 2, 7]) for number in range(secrets)}
    guesses = [*weights, "p0", "p1"]
    table = {}
    for guess in guesses:
        for secret in weights:
            shares = {clue: draw.randint(1, 4) for clue in draw.sample("abcd", draw.randint(1, 3))}
            table[guess, secret] = {clue: n / sum(shares.values()) for clue, n in shares.items()}

    def chances(guess, secret):
        return {"win": 1.0} if guess == secret else table[guess, secret]

    game = unriddle.define_game("dice", secrets=weights, guesses=guesses, clue=chances, **options)
    return game, chances, normalized(weights)


def normalized(weights):
    total = sum(weights.values())
    return {secret: weight / total for secret, weight in weights.items()}


def parts_of(chances, guess, weights):
    """Return, for each clue that may be shown, each secret's chance together with that clue."""
    parts = defaultdict(dict)
    for secret, weight in weights.items():
        for clue, chance in chances(guess, secret).items():
            parts[clue][secret] = weight * chance
    return parts


def entropy(weights):
    return -sum(chance * math.log2(chance) for chance in normalized(weights).values())


def best_play(chances, guesses, weights, left):
    """Return each guess's chance of losing and expected guesses, by trying every way to go on.

    A lost game counts as one guess more than the limit.
    """

    @cache
    def after_guess(guess, items, left):
        lost, expected = 0, 1
        for clue, part in parts_of(chances, guess, dict(items)).items():
            if clue != "win":
                part_lost, further = best(tuple(normalized(part).items()), left - 1)
                lost += sum(part.values()) * part_lost
                expected += sum(part.values()) * further
        return round(lost, 12), expected

    def best(items, left):
        return min(after_guess(guess, items, left) for guess in guesses) if left else (1, 1)

    return {guess: after_guess(guess, tuple(weights.items()), left) for guess in guesses}
