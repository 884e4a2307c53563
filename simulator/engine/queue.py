"""Gives each lane its next contest when its last one ends, and says who sits where in it."""

from collections.abc import Sequence

import numpy as np

from simulator.compiler.lanes import Block, Words
from simulator.compiler.program import Step, step
from simulator.engine.seats import at_seat, for_seat, from_seat
from simulator.engine.state import State

REMAINING, NEXT_INDEX, NEXT_SEATING, STOP = range(4)  # STOP counts in seatings of deals.
NUMBER_SHIFT = 8  # A seat's entry in `lineup` has its strategy's number, above that number's bit.
BOTH, BY_DEAL, BY_SEATING = range(3)  # Ways to pick from two partners.


class Queue:
    """A queue holds a range of deals, each to be played in every seating."""

    def __init__(self, seatings: Sequence[Sequence[int]]) -> None:
        lineups = [
            sum(map(lineup_word, seating, range(len(seating)), strict=True)) for seating in seatings
        ]
        self._lineups = np.array(lineups, np.int64)
        self.progress = np.zeros(4, np.int64)

    def load(self, deals: range, block: Block[State]) -> None:
        seatings = len(self._lineups)
        self.progress[:] = len(deals) * seatings, deals.start, 0, deals.stop * seatings
        block["live"][:], block["contest_winners"][:] = 0, 1

    def load_one(self, index: int, seating: int, block: Block[State]) -> None:
        """Load one contest, into the first lane."""
        self.load(range(index, index + 1), block)
        self.progress[REMAINING], self.progress[NEXT_SEATING] = 1, seating
        self.progress[STOP] = index * len(self._lineups) + seating + 1

    def refill(self) -> Step:
        return step(next_hand, self.progress, self._lineups, len(self._lineups))


def lineup_word(strategy: int, seat: int) -> int:
    """Make one seat's part of `state.lineup`."""
    return for_seat(strategy << NUMBER_SHIFT | 1 << strategy, seat)


def next_hand(state: State, queue: Words, lineups: Words, seatings: int) -> int:
    index, seating = queue[NEXT_INDEX], queue[NEXT_SEATING]
    over, live = state.contest_winners != 0, index * seatings + seating < queue[STOP]
    lineup = lineups[seating] if live else 0  # Nobody plays in an idle lane.
    queue[REMAINING] -= over * state.live
    queue[NEXT_INDEX] += over & (seating + 1 == seatings)
    queue[NEXT_SEATING] = 0 if seating + over == seatings else seating + over
    state.hand_number = 0 if over else state.hand_number + 1
    state.index = index if over else state.index
    state.seating = seating if over else state.seating
    state.lineup = lineup if over else state.lineup
    state.live = live if over else state.live
    return 0


def strategy_at(state: State, seat: int) -> int:
    """Give the number of the strategy in a seat."""
    return at_seat(state.lineup, seat) >> NUMBER_SHIFT


def is_turn_of(state: State, strategies: int) -> bool:
    """Say whether one of these strategies, given as a bit each, is to move."""
    return from_seat(state.acting, state.seat) & strategies != 0


def is_partner(state: State, seat: int, way: int) -> bool:
    """Say whether a seat is the one picked. By seating, that is whoever has the holding."""
    turn = state.seating if way == BY_SEATING else state.index
    return (way == BOTH) | ((seat >> 1 ^ turn) & 1 == 0)
