"""Does arithmetic on 64-bit ints and floats, with a flag for whether it got Python's answer.

Each function returns the result and that flag. Here `+`, `-`, `*` and `<<` wrap round, since these
functions are only ever compiled. The checks avoid branches, and vanish where LLVM can see that the
numbers are small.
"""

import math
import operator
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

LARGEST = (1 << 63) - 1
TOO_LARGE = 2.0**63 - 2.0**13  # A float estimate below this stands for an int that fits.
LARGEST_EXACT = (1 << 53) - 1  # A float holds every int up to this.

CheckedInt = tuple[int, bool]
Checked = Callable[..., tuple[Any, bool]]


def is_exact(number: float) -> bool:
    return (number <= LARGEST_EXACT) & (number >= -LARGEST_EXACT)


def stays_exact(result: float, first: float, second: float) -> bool:
    """Check a result whose operands may be ints in Python. One that was already huge cannot be."""
    return (abs(result) <= LARGEST_EXACT) | (max(abs(first), abs(second)) > LARGEST_EXACT)


def add(first: int, second: int) -> CheckedInt:
    return first + second, (first + second < first) == (second < 0)


def subtract(first: int, second: int) -> CheckedInt:
    return first - second, (first - second > first) == (second < 0)


def multiply(first: int, second: int) -> CheckedInt:
    both_short = (first + (1 << 31) | second + (1 << 31)) >> 32 == 0
    return first * second, both_short | (abs(float(first) * float(second)) < TOO_LARGE)


def multiply_by_constant(number: int, constant: int) -> CheckedInt:
    limit = LARGEST // max(abs(constant), 1)
    return number * constant, (number <= limit) & (number >= -limit)


def floor_divide(first: int, second: int) -> CheckedInt:
    return first // second, (first >= -LARGEST) | (second != -1)


def divide_with_remainder(first: int, second: int) -> tuple[tuple[int, int], bool]:
    return divmod(first, second), (first >= -LARGEST) | (second != -1)


def negate(number: int) -> CheckedInt:
    return -number, number >= -LARGEST


def absolute(number: int) -> CheckedInt:
    return abs(number), number >= -LARGEST


def shift_left(number: int, by: int) -> CheckedInt:
    result = number << (by & 63) if by < 64 else 0
    return result, (by >= 0) & (result >> (by & 63) == number)


def shift_left_wrapping(number: int, by: int) -> CheckedInt:
    return number << (by & 63) if by < 64 else 0, by >= 0


def shift_right(number: int, by: int) -> CheckedInt:
    return number >> (min(by, 63) & 63), by >= 0


def power(base: int, exponent: int) -> CheckedInt:
    exponent = 62 + (exponent & 1) if exponent > 63 and -1 <= base <= 1 else exponent
    result, estimate, square, estimated_square = 1, 1.0, base, abs(float(base))
    for bit in range(6):
        result *= square if exponent >> bit & 1 else 1
        estimate *= estimated_square if exponent >> bit & 1 else 1.0
        square, estimated_square = square * square, estimated_square * estimated_square
    return result, (exponent >> 6 == 0) & (estimate < TOO_LARGE)


def factorial(number: int) -> CheckedInt:
    product = 1
    for factor in range(2, 21):
        product *= factor if factor <= number else 1
    return product, 0 <= number <= 20


def permutations(items: int, chosen: int) -> CheckedInt:
    product, estimate = int(chosen <= items), 1.0
    for step in range(min(chosen, 22) if chosen <= items else 0):
        product, estimate = product * (items - step), estimate * (items - step)
    return product, min(items, chosen) >= 0 and estimate < TOO_LARGE


def combinations(items: int, chosen: int) -> CheckedInt:
    ways, fits = int(chosen <= items), min(items, chosen) >= 0
    for step in range(min(chosen, items - chosen, 64) if fits else 0):
        fits &= float(ways) * (items - step) < TOO_LARGE
        ways = ways * (items - step) // (step + 1)
    return ways, fits


def greatest_common_divisor(first: int, second: int) -> CheckedInt:
    return math.gcd(first, second), min(first, second) >= -LARGEST


def sum_of_ints(numbers: Iterable[int], total: int = 0) -> CheckedInt:
    fits = True
    for number in numbers:
        fits &= (total + number < total) == (number < 0)
        total += number
    return total, fits


def sum_of_floats(numbers: Iterable[float], total: float = 0.0) -> tuple[float, bool]:
    """From Python 3.12 on, a sum keeps what rounding loses, by Neumaier's method."""
    lost, exact, has_huge = 0.0, True, False
    for number in numbers:
        larger, smaller = (total, number) if abs(total) >= abs(number) else (number, total)
        total += number
        lost += larger - total + smaller
        has_huge |= abs(number) > LARGEST_EXACT
        exact &= has_huge | (abs(total) <= LARGEST_EXACT)  # Until then, they may be ints in Python.
    return total + lost if math.isfinite(lost) else total, exact


@cache
def to_int(rounding: Callable[[float], int]) -> Checked:
    def convert(number: float) -> CheckedInt:
        fits = abs(number) < 2.0**63
        return rounding(number if fits else 0.0), fits

    return convert


def is_in_range(result: float, argument: float) -> bool:
    """Python raises where `math` would give NaN, or infinity from a finite number."""
    return math.isfinite(result) | (math.isinf(result) & math.isinf(argument))


def is_number(number: float) -> bool:
    return not math.isnan(number)


ON_INTS: dict[object, Checked] = {
    operator.add: add,
    operator.sub: subtract,
    operator.mul: multiply,
    operator.floordiv: floor_divide,
    operator.neg: negate,
    operator.lshift: shift_left,
    operator.rshift: shift_right,
    operator.pow: power,
    pow: power,
    abs: absolute,
    divmod: divide_with_remainder,
    math.comb: combinations,
    math.factorial: factorial,
    math.gcd: greatest_common_divisor,
    math.perm: permutations,
}
ROUNDINGS = (int, round, math.ceil, math.floor, math.trunc)
