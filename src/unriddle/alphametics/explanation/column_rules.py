"""Three ways to narrow the values that one column of an alphametic sum allows.

- By *bounds*: in A + B = 10 + C, if B is at most 5, then A is at least 5.
- By *parity*: in 2 A = B + 10 c, B is even.
- By *trial*: go through every way to fill the column, where there are few.

Each rule takes the column's equation and the *domains* of its variables, in the equation's order,
and returns the domains that are left. A domain is a bit set of values, and an empty one is a
contradiction. A variable is *open* while it has several values. Values here are bit numbers, which
for a carry are shifted by its offset; see `addition`.

native/alphametics/column.hpp has the same rules, to grade a sum's difficulty. The two must agree.

The equation is `sum(weight * value) + constant = 0`. Its variables are the letters, then the blanks
(the puzzle's ?s), the carry in and last the carry out, whose weight is minus the base.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from operator import mul

from unriddle.alphametics.bitsets import highest, members
from unriddle.alphametics.explanation.addition import Addition, ColumnEquation
from unriddle.kernels.alphametics import usable_values

# As much as a person will go through. Past it they argue from the largest and smallest values.
MAX_WAYS = 6  # Ways that fill a column with three open digits.
_MAX_COMBINATIONS = 1000  # Choices of those three digits, whether or not they fill it.
_MAX_CARRY_VALUES = 12  # Values of the carry in.
# The size of a bit set in the native code.
NATIVE_SET_BITS = 64


def ways_to_fill(equation: ColumnEquation, domains: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Yield each choice of values that satisfies the equation, even if two letters are equal."""
    weights, constant = equation.weights, equation.constant
    base = -weights[-1]
    for values in product(*map(members, domains[:-1])):
        carry_out, remainder = divmod(sum(map(mul, weights, values)) + constant, base)
        if not remainder and carry_out >= 0 and domains[-1] >> carry_out & 1:
            yield (*values, carry_out)


def narrow_by_trial(equation: ColumnEquation, domains: Sequence[int], letters: int) -> list[int]:
    """Keep the values that some way of filling the column uses, if a person could try them all.

    They could with up to two open digits, or with three and at most MAX_WAYS ways. The first
    `letters` variables must differ. If there is too much to try, the domains come back unchanged.
    The native `usable_values` does the trying.
    """
    *digit_sizes, carry_in_size, _ = map(int.bit_count, domains)
    open_digits = len(digit_sizes) - digit_sizes.count(1)
    if open_digits > 3 or (open_digits == 3 and prod(digit_sizes) > _MAX_COMBINATIONS):
        return list(domains)
    if carry_in_size > _MAX_CARRY_VALUES or (domains[-2] | domains[-1]) >> NATIVE_SET_BITS:
        return list(domains)
    max_ways = MAX_WAYS if open_digits == 3 else 0  # 0 means no limit.
    return usable_values(equation.weights, equation.constant, domains, letters, max_ways)


def narrow_by_bounds(equation: ColumnEquation, domains: Sequence[int]) -> list[int]:
    """Keep the values that the other variables' largest and smallest values can balance."""
    narrowed = []
    for domain, (low, high) in zip(domains, implied_bounds(equation, domains), strict=True):
        up_to_high = (2 << high) - 1 if high >= 0 else 0
        from_low = -1 << max(0, low)
        narrowed.append(domain & up_to_high & from_low)
    return narrowed


def implied_bounds(equation: ColumnEquation, domains: Sequence[int]) -> list[tuple[int, int]]:
    """Return, for each variable, the least and the most that the others' extremes can balance."""
    terms = []  # Each variable's weight, with the least and the most that it adds to the total.
    least_total = most_total = equation.constant
    for weight, domain in zip(equation.weights, domains, strict=True):
        # These are `lowest` and `highest` of `bitsets`, written out since this loop is hot.
        least = weight * ((domain & -domain).bit_length() - 1)
        most = weight * (domain.bit_length() - 1)
        if weight < 0:
            least, most = most, least
        least_total += least
        most_total += most
        terms.append((weight, least, most))

    bounds = []
    for weight, least, most in terms:
        # The total is 0, so weight * value lies between minus these two.
        least_of_rest, most_of_rest = least_total - least, most_total - most
        if weight > 0:
            bounds.append((-(most_of_rest // weight), -least_of_rest // weight))
        else:
            bounds.append((-(least_of_rest // weight), -most_of_rest // weight))
    return bounds


def narrow_by_parity(equation: ColumnEquation, domains: Sequence[int]) -> list[int]:
    """Where only one open variable has an odd weight, keep only its odd or its even values.

    Where none has, and the rest of the column is odd, empty every domain.
    """
    known_total = equation.constant
    odd_weighted = []
    for index, (weight, domain) in enumerate(zip(equation.weights, domains, strict=True)):
        if domain.bit_count() == 1:
            known_total += weight * (domain.bit_length() - 1)
        elif weight % 2:
            odd_weighted.append(index)
    if not odd_weighted and known_total % 2:
        return [0] * len(domains)

    narrowed = list(domains)
    if len(odd_weighted) == 1:
        (index,) = odd_weighted
        even_values = 4 ** domains[index].bit_length() // 3  # In binary, ...010101.
        narrowed[index] &= even_values << (known_total % 2)
    return narrowed


def linked_equations(addition: Addition, domains: Sequence[int]) -> Iterator[ColumnEquation]:
    """Yield each equation made by substituting one column into another, to cancel two digits.

    For example, if one column says that N = E + 1, then N + R + c = E + 10 becomes R + c = 9.
    Here `domains` has every variable of the sum.
    """
    for link in addition.columns:
        pair = [variable for variable in link.variables if domains[variable].bit_count() > 1]
        if len(pair) != 2 or addition.is_carry(pair[1]):
            continue
        # The link says: first_weight * first + second_weight * second + link_constant = 0.
        first, second = pair
        link_weights = link.weight_by_variable()
        first_weight, second_weight = link_weights.pop(first), link_weights.pop(second)
        link_constant = link.constant + sum(
            weight * highest(domains[variable]) for variable, weight in link_weights.items()
        )
        for equation in addition.columns:
            weights = equation.weight_by_variable()
            factor, remainder = divmod(weights.pop(first, 0), first_weight)
            if not factor or remainder or equation == link:
                continue
            if weights.pop(second, 0) == factor * second_weight:
                constant = equation.constant - factor * link_constant
                yield ColumnEquation(
                    equation.column, tuple(weights), tuple(weights.values()), constant, link
                )
