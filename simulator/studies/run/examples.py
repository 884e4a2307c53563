"""Example deals for a reader to replay, picked from the sample of hands that every run keeps."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from simulator.compiler.lanes import Words
from simulator.engine.seats import unpack
from simulator.studies.core.profile import profile_of
from simulator.studies.core.runner import Played


class ExampleDeal(NamedTuple):
    row: int  # Its place in the sample.
    text: str


def of(played: Played) -> list[ExampleDeal]:
    return (profile_of(played.job.game).example_deals or _won_and_lost)(played)


def best(merit: Words, eligible: ArrayLike, describe: Callable[[int], str]) -> list[ExampleDeal]:
    """Pick the first hand with the most merit, if any is eligible, and describe it by its row."""
    if not len(rows := np.flatnonzero(eligible)):
        return []
    row = int(rows[merit[rows].argmax()])
    return [ExampleDeal(row, describe(row))]


def _won_and_lost(played: Played) -> list[ExampleDeal]:
    won = unpack(played.sample["contest_winners"], played.job.options.sides)
    own, others, name = won[:, 0], won[:, 1:].max(axis=1), played.names[0]
    return [
        *best(own, own > others, lambda _: f"{name} wins the {played.job.unit}."),
        *best(others, others > own, lambda _: f"{name} loses the {played.job.unit}."),
    ]
