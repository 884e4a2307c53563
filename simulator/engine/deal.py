"""Deals the cards uniformly at random, without shuffling them.

Each card in turn goes to a random one of the places still free, so a hand gets it with odds
equal to the room left in that hand. One word does this for all the hands at once, a byte each:
the byte counts the free places in that pile and the piles before it.
"""

from itertools import accumulate
from typing import NamedTuple

from simulator.compiler.bits import LOW_HALF, shift_right
from simulator.engine.randomness import draw
from simulator.engine.seats import MOST_SEATS
from simulator.engine.state import State

PILES = 1 + MOST_SEATS  # The turned card, then the seats.
EACH_PILE = int.from_bytes(b"\1" * PILES)


class Pack(NamedTuple):
    """A pack says what a game deals, and which deals it throws in."""

    cards: int
    seats: int
    hand_size: int
    turned: int  # How many cards are turned up: 1 or 0.
    turns_trumps: bool = False
    never_turned: int = 0
    worth_playing: int = -1  # Every hand must have one of these cards.
    shows_leftover: bool = False  # Whether all see the cards that are dealt to nobody.


def must_redeal(state: State, pack: Pack) -> bool:
    found = state.turned & pack.never_turned != 0
    for seat in range(MOST_SEATS):
        found |= (seat < pack.seats) & (state.dealt[seat] & pack.worth_playing == 0)
    return found


def places(turned: int, players: int, hand_size: int) -> int:
    """Count the free places before a deal. With 127 added, a byte's top bit makes a comparison."""
    sizes = [turned] + [hand_size] * players + [0] * (MOST_SEATS - players)
    return int.from_bytes(bytes(127 + total for total in accumulate(sizes)), "little")


def deal(state: State, key: int, free: int, pack_size: int) -> None:
    """Deal the cards numbered below `pack_size`, an even number, into the `free` places."""
    state.turned = 0
    for seat in range(MOST_SEATS):
        state.dealt[seat] = 0
    for first in range(0, pack_size, 8):
        free, taken = _deal_four(draw(key, first), free, pack_size - first)
        if first + 4 < pack_size:
            free, more = _deal_four(draw(key, first + 4), free, pack_size - first - 4)
            taken |= more << 4
        taken ^= taken << 8  # From "this pile or one before it" to "this pile".
        state.turned |= (taken & 255) << first
        for seat in range(MOST_SEATS):
            state.dealt[seat] |= (taken >> 8 * (1 + seat) & 255) << first


def _deal_four(noise: int, free: int, cards_left: int) -> tuple[int, int]:
    """Each half of the noise places two cards: odds are even to within one part in a million."""
    taken, fraction = 0, noise
    for card in range(4):
        fraction = shift_right(noise, 32) if card == 2 else fraction & LOW_HALF
        fraction *= cards_left - card
        reached = (free - (fraction >> 32) * EACH_PILE) >> 7 & EACH_PILE
        free -= reached
        taken |= reached << card
    return free, taken
