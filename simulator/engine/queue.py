"""Keeps the lanes full. Contests end at different times, and each lane then takes the next."""

from collections.abc import Sequence

import numpy as np

from simulator.compiler.lanes import Block, Words
from simulator.compiler.program import Step, step
from simulator.engine.seats import at_seat, from_seat, pack
from simulator.engine.state import Hand

REMAINING, NEXT_INDEX, NEXT_SEATING, STOP = range(4)  # STOP counts in seatings of deals.
NUMBER_SHIFT = 8  # A seat's entry in `lineup` has its strategy's number, above that number's bit.
BOTH, BY_DEAL, BY_SEATING = range(3)  # Ways to pick from two partners.


class Queue:
    """A range of deals, each to be played in every seating."""

    def __init__(self, seatings: Sequence[Sequence[int]]) -> None:
        entries = [[each << NUMBER_SHIFT | 1 << each for each in seating] for seating in seatings]
        self._lineups = np.array([pack(seating) for seating in entries], np.int64)
        self.state = np.zeros(4, np.int64)

    def load(self, deals: range, block: Block[Hand]) -> None:
        seatings = len(self._lineups)
        self.state[:] = len(deals) * seatings, deals.start, 0, deals.stop * seatings
        block["live"][:], block["champions"][:] = 0, 1

    def load_one(self, index: int, seating: int, block: Block[Hand]) -> None:
        """One contest, in the first lane."""
        self.load(range(index, index + 1), block)
        self.state[REMAINING], self.state[NEXT_SEATING] = 1, seating
        self.state[STOP] = index * len(self._lineups) + seating + 1

    def refill(self) -> Step:
        return step(next_hand, self.state, self._lineups, len(self._lineups))


def next_hand(hand: Hand, queue: Words, lineups: Words, seatings: int) -> int:
    index, seating = queue[NEXT_INDEX], queue[NEXT_SEATING]
    over, live = hand.champions != 0, index * seatings + seating < queue[STOP]
    lineup = lineups[seating] if live else 0  # Nobody plays in an idle lane.
    queue[REMAINING] -= over * hand.live
    queue[NEXT_INDEX] += over & (seating + 1 == seatings)
    queue[NEXT_SEATING] = 0 if seating + over == seatings else seating + over
    hand.hand_number = 0 if over else hand.hand_number + 1
    hand.index = index if over else hand.index
    hand.seating = seating if over else hand.seating
    hand.lineup = lineup if over else hand.lineup
    hand.live = live if over else hand.live
    return 0


def strategy_at(hand: Hand, seat: int) -> int:
    """The number of the strategy in a seat."""
    return at_seat(hand.lineup, seat) >> NUMBER_SHIFT


def is_turn_of(hand: Hand, strategies: int) -> bool:
    """Whether one of these strategies, given as a bit each, is to move."""
    return from_seat(hand.acting, hand.seat) & strategies != 0


def is_partner(hand: Hand, seat: int, way: int) -> bool:
    """Whether a seat is the one picked. By seating, that is whoever has the holding."""
    turn = hand.seating if way == BY_SEATING else hand.index
    return (way == BOTH) | ((seat >> 1 ^ turn) & 1 == 0)
