"""A few telling deals, picked from the sample of hands that every run keeps."""

import numpy as np

from simulator import auction
from simulator.compiler.lanes import Words
from simulator.engine.seats import unpack
from simulator.engine.trace import TAKER_SHIFT
from simulator.studies.matchup.section import Played, Telling
from simulator.studies.wording import counted


def _best(merit: Words, eligible: Words) -> list[int]:
    """The first hand with the most merit, if any is eligible."""
    rows = np.flatnonzero(eligible)
    return [int(rows[merit[rows].argmax()])] if len(rows) else []


def in_treason(played: Played) -> list[Telling]:
    hands, name = played.sample, played.names[0]
    tricks, won = (unpack(hands[key], played.job.options.sides) for key in ("tricks", "winners"))
    own, rival = tricks[:, 0], tricks[:, 1:].max(axis=1)
    taken = ((hands["trace"] != 0) & (hands["trace"] >> TAKER_SHIFT == 0)).sum(axis=1)
    return [
        *(
            Telling(row, f"{name} wins with {counted(own[row], 'trick')} to {rival[row]}.")
            for row in _best(own - rival, won[:, 0])
        ),
        *(
            Telling(row, f"{name} takes {counted(taken[row], 'trick')}, but keeps {own[row]}.")
            for row in _best(taken - own, taken > own)
        ),
        *(
            Telling(row, f"{name} ties on {counted(own[row], 'trick')}.")
            for row in _best(own, own == rival)
        ),
    ]


def in_troika(played: Played) -> list[Telling]:
    hands, name = played.sample, played.names[0]
    contract, made, points = hands["contract"], hands["made"] != 0, hands["points"]
    ours, theirs = ((contract != 0) & (hands["declarer"] & 1 == team) for team in range(2))

    def bid(row: int) -> str:
        return auction.names(int(contract[row]))[0]

    return [
        *(Telling(x, f"{name} bids {bid(x)} and makes it.") for x in _best(contract, ours & made)),
        *(
            Telling(row, f"{name} bids {bid(row)} and takes only {points[row, 0]}.")
            for row in _best(-points[:, 0], ours & ~made)
        ),
        *(
            Telling(row, f"{name} defeats a contract of {bid(row)}.")
            for row in _best(contract, theirs & ~made)
        ),
    ]
