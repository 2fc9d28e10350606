"""Primel: Wordle on five-digit primes. Try: unriddle solve examples/primel.py:game 12347:-Y--G"""

from math import isqrt

import unriddle


def is_prime(number):
    return all(number % divisor for divisor in range(2, isqrt(number) + 1))


primes = [str(number) for number in range(10_000, 100_000) if is_prime(number)]

game = unriddle.define_game("Primel", secrets=primes, clue="tiles", max_guesses=6)
