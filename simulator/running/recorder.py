"""Keeps finished hands: all of them for a log, and otherwise a small sample for the report."""

from typing import Any

import numpy as np

from simulator.compiler.lanes import Block, Columns, Words
from simulator.compiler.program import Step
from simulator.engine.state import Flagged, State
from simulator.errors import BadInput

# The sample is the first few hands of the first few deals, in the first seating.
SAMPLED_DEALS, SAMPLED_HANDS = 400, 8
MOST_HANDS = 200_000  # No more are kept at once. Only a chunk of a single deal comes near it.


def in_sample(index: Any, seating: Any, hand_number: Any) -> Any:
    """Say whether a hand is in the sample. Given arrays, answer for each hand."""
    return (index < SAMPLED_DEALS) & (seating == 0) & (hand_number < SAMPLED_HANDS)


def sample_of(states: Columns[State]) -> Words:
    return states.memory[:, in_sample(states["index"], states["seating"], states["hand_number"])]


class Recorder:
    def __init__(self, layout: type[State], everything: bool) -> None:
        self._layout, self._hands = layout, 0
        self._kept = [np.zeros((layout.width, 0), np.int64)]
        self.step = Step(_mark, (everything, Flagged), then=self._keep)

    def _keep(self, block: Block[State]) -> None:
        self._kept.append(block.memory[:, block.scratch(Flagged)["is_set"] != 0])
        self._hands += self._kept[-1].shape[1]
        if self._hands > MOST_HANDS:
            raise BadInput(
                f"A log can have {MOST_HANDS:,} hands for each match, over its seatings."
            )

    def take(self) -> Columns[State]:
        """Return the hands kept since the last call, in order of deal, seating and hand."""
        hands = Columns(self._layout, np.concatenate(self._kept, axis=1))
        self._kept, self._hands = self._kept[:1], 0
        order = np.lexsort([hands["hand_number"], hands["seating"], hands["index"]])
        return Columns(self._layout, hands.memory[:, order])


def _mark(state: State, everything: bool, flag: Flagged) -> int:
    flag.is_set = state.live & (
        everything | in_sample(state.index, state.seating, state.hand_number)
    )
    return int(flag.is_set)
