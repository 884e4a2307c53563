"""A crib says what to bid, by place in the bidding, standing bid and the count of the hand."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from simulator import auction
from simulator.auction import PASS
from simulator.cards import lowest
from simulator.catalog.troika.bids.forcing import BITS, SITUATIONS, STANDINGS, standing, totals
from simulator.catalog.troika.counting import COUNTS, LEAST, hand_count
from simulator.compiler.bits import count_bits
from simulator.compiler.fingerprint import fingerprint
from simulator.compiler.lanes import Words
from simulator.games.troika.view import AuctionView
from simulator.players.player import Link, Player
from simulator.stats.histogram import Histogram

# A standing bid gets no line with fewer hands than this, or a smaller share of its place's hands.
FEWEST_HANDS, RAREST = 200, 0.01
STEP_COST = (
    0.02  # Each change along a line must earn these net points a hand, to be worth recalling.
)
DOUBT = (
    6  # This is about the scatter of a hand's net points. It keeps a thin case to the least call.
)


def work_out(results: dict[int, Histogram]) -> Words:
    """Choose the call for each place, standing bid and count, or 0 where the crib has no line."""
    seen, net, calls = totals(results), totals(results, "net"), list(results)
    hands, crib = seen.sum(axis=-1), np.zeros(SITUATIONS, np.int64)
    most = hands.max(axis=0)
    enough = np.maximum(RAREST * most.sum(axis=1, keepdims=True), FEWEST_HANDS)
    for place, high in np.argwhere(most >= enough).tolist():
        legal = np.flatnonzero(hands[:, place, high] == most[place, high])
        points = net[legal, place, high].astype(float)
        points[1:] -= DOUBT * np.sqrt(seen[legal[1:], place, high])
        line = rising_line(points, STEP_COST * most[place, high])
        crib[place, high] = [calls[legal[n]] for n in line]
    return crib


def rising_line(points: NDArray[np.float64], step_cost: float) -> list[int]:
    """Pick a row for each column, never an earlier one, so that together they score most."""
    best = [(float(row[0]), [n]) for n, row in enumerate(points)]
    for column in points.T[1:]:
        starts = [
            max(
                ((score - step_cost * (line[-1] != n), line) for score, line in best[: n + 1]),
                key=lambda x: x[0],
            )
            for n in range(len(points))
        ]
        best = [(score + column[n], [*line, n]) for n, (score, line) in enumerate(starts)]
    return max(best, key=lambda each: each[0])[1]


def lines(crib: Words) -> Iterator[tuple[int, int]]:
    """Give the place and standing bid of each line of the crib."""
    return ((place, high) for place, high in np.argwhere(crib[:, :, 0]).tolist())


def standing_in_words(high: int) -> str:
    whose = "partner's" if high >= BITS else "their"
    return f"{whose} {auction.NAMES[high % BITS]}" if high else "none"


def line_in_words(line: Words) -> str:
    runs = [
        (auction.names(call)[0], next(own))
        for call, own in groupby(range(COUNTS), lambda n: int(line[n]))
    ]
    steps = [f"{name} from {LEAST + first}" for name, first in runs[1:]]
    return "; ".join([runs[0][0], *steps]) if steps else f"always {runs[0][0]}"


def by_the_crib(view: AuctionView, crib: Words) -> int:
    """Bid by the crib. Where it has no line, pass if that is allowed, or else bid the least."""
    high = standing(count_bits(view.high_bid - 1) if view.high_bid else 0, view.high_bidder == 2)
    call = crib[(view.position * STANDINGS + high) * COUNTS + hand_count(view.hand)]
    return int(call & view.legal or view.legal & PASS or lowest(view.legal))


def follower(crib: Words, partner: Player) -> Player:
    """Make a player who bids by the crib, and names trumps and plays as `partner` does."""
    link = Link(by_the_crib, (crib.ravel(),), compiled=True, digest=fingerprint(crib))
    return replace(partner, name="the crib", chains=partner.chains | {"bid": (link,)})
