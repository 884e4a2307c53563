"""Tallies that keep every deal apart, for fitting what a histogram could not hold."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from simulator.compiler.lanes import Words
from simulator.games.troika.state import TroikaState
from simulator.running.job import Job
from simulator.running.tally import MOST_BATCHES, Case, Locate, Tally
from simulator.studies.core.runner import Played


def keeping(job: Job, *tallies: Tally) -> Job:
    """Make a job count its hands, and these tallies in place of its own."""
    return replace(job, tallies=(Tally("hands", {}, _was_played), *tallies), batches=MOST_BATCHES)


def tally(
    job: Job,
    name: str,
    locate: Locate,
    amounts: tuple[str, ...],
    arguments: Sequence[object] = (),
    slots: int = 1,
    decision: str | None = None,
) -> Tally:
    """Make a tally with a cell for each deal of a batch, each seating and each of some slots.

    `locate` is given the size of a batch less 1, before its `arguments`, to mask the deal's index.
    """
    size = 1 << ((job.deals - 1) // MOST_BATCHES).bit_length()
    axes = {"deal": range(size), "seating": range(len(job.lineup.seatings)), "slot": range(slots)}
    return Tally(name, axes, locate, [(size - 1, *arguments)], amounts, decision=decision)


def read(played: Played, name: str) -> Words:
    """Give the count and then each amount, by deal, seating and slot."""
    cells = played.counts[name]
    return cells.reshape(-1, *cells.shape[2:])[: played.deals].transpose(3, 0, 1, 2)


def packed(numbers: tuple[int, int, int, int]) -> int:
    """Put four numbers of 16 bits in one amount, which saves memory. The last is not negative."""
    first, second, third, fourth = numbers
    return first & 0xFFFF | (second & 0xFFFF) << 16 | (third & 0xFFFF) << 32 | fourth << 48


def unpacked(amounts: Words) -> list[NDArray[np.int16]]:
    return [(amounts >> shift).astype(np.int16) for shift in (0, 16, 32, 48)]


def _was_played(state: TroikaState) -> Case:
    return (state.acting != 0,)
