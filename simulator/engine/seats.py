"""Seats, and a small number for each seat packed into one word ("by seat").

Packing lets each lane reach its own seat's number with a shift, where an array would need a
slow gather.
"""

from collections.abc import Iterable

import numpy as np

from simulator.compiler.bits import shift_right
from simulator.compiler.lanes import Words

MOST_SEATS = 5
WIDTH = 12
LARGEST = (1 << WIDTH) - 1
ONE_EACH = sum(1 << WIDTH * seat for seat in range(MOST_SEATS))

BySeat = tuple[int, ...]


def left_of(seat: int, players: int) -> int:
    return 0 if seat + 1 == players else seat + 1


def seat_after(seat: int, places: int, players: int) -> int:
    """Find the seat so many places to the left, going round at most once."""
    return seat + places - (players if seat + places >= players else 0)


def of_seat(row: memoryview, seat: int) -> int:
    """Read `row[seat]` without a gather."""
    first, second, third, fourth, fifth = row[0], row[1], row[2], row[3], row[4]
    odd = seat & 1
    early, late = second if odd else first, fourth if odd else third
    return fifth if seat & 4 else late if seat & 2 else early


def row_from(row: memoryview, seat: int, players: int) -> BySeat:
    """List a row's words for this seat, the one on its left and so on. Cut it to the players."""
    return (
        of_seat(row, seat),
        of_seat(row, seat_after(seat, 1, players)),
        of_seat(row, seat_after(seat, 2, players)),
        of_seat(row, seat_after(seat, 3, players)),
        of_seat(row, seat_after(seat, 4, players)),
    )


def for_seat(number: int, seat: int) -> int:
    """Make a word that holds `number` for this seat and 0 for the others."""
    return number << WIDTH * (seat & 7)  # The mask allows a cheap 32-bit multiplication.


def from_seat(packed: int, seat: int) -> int:
    return shift_right(packed, WIDTH * (seat & 7))


def at_seat(packed: int, seat: int) -> int:
    return from_seat(packed, seat) & LARGEST


def pack(numbers: Iterable[int]) -> int:
    return sum(for_seat(number, seat) for seat, number in enumerate(numbers))


def unpack(packed: Words, seats: int) -> Words:
    """Unpack the numbers of many hands at once, with the seat as a new last axis."""
    return packed[:, None] >> WIDTH * np.arange(seats) & LARGEST


def everybody(players: int) -> int:
    return ONE_EACH & (for_seat(1, players) - 1)


def clockwise_from(packed: int, seat: int, players: int) -> BySeat:
    """List the numbers of this seat, the one on its left and so on, then 0 for empty seats."""
    earlier = packed & for_seat(1, seat) - 1
    turned = from_seat(packed, seat) | for_seat(earlier, players - seat)
    return (
        at_seat(turned, 0),
        at_seat(turned, 1),
        at_seat(turned, 2),
        at_seat(turned, 3),
        at_seat(turned, 4),
    )


def most(packed: int) -> int:
    """Find the largest of the numbers."""
    best = 0
    for seat in range(MOST_SEATS):
        best = max(best, at_seat(packed, seat))
    return best


def leaders(packed: int, players: int) -> int:
    """Make a word by seat, with 1 for each who has the most."""
    best, found = most(packed), 0
    for seat in range(MOST_SEATS):
        found |= for_seat(1, seat) if at_seat(packed, seat) == best else 0
    return found & everybody(players)


def most_in_row(row: memoryview, players: int) -> tuple[int, int]:
    """Find the largest number and its `leaders`, among numbers that cannot be packed."""
    best, found = row[0], 0
    for seat in range(MOST_SEATS):
        best = max(best, row[seat]) if seat < players else best
    for seat in range(MOST_SEATS):
        found |= for_seat(1, seat) if row[seat] == best else 0
    return best, found & everybody(players)
