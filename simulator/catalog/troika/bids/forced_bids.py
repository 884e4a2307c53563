"""Reports the net points of each call in the bidding experiment, by the rough count of the hand."""

import math
from typing import Any, NamedTuple

import numpy as np

from simulator import auction
from simulator.auction import PASS, STRAINS
from simulator.catalog.troika import counting
from simulator.catalog.troika.bids.forcing import STANDINGS, Turns, line_in_words
from simulator.catalog.troika.counting import PLACES
from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.stats.histogram import Histogram
from simulator.stats.intervals import Estimate, bounded_mean, difference
from simulator.studies.core.runner import Section
from simulator.studies.core.wording import as_row

NAMES = ("forced_bids", *(f"bidding_{place}" for place in PLACES))
GLOSSARY = {"Rough count": counting.GLOSSARY["Count"]}
PLACE, STANDING = Column("seat", "Place"), Column("standing", "Standing bid")
AXES = {"place": range(len(PLACES)), "standing": range(STANDINGS), "count": range(counting.COUNTS)}
BATCHES = 64  # There are many calls, each with many cells.
FEWEST_LISTED = 100  # A situation with fewer hands is left out.
SUIT_BIDS_DRAWN = 4


class ForcedBids(NamedTuple):
    """What each call earned, when a seat was made to make it."""

    by_call: dict[int, Histogram]
    stake: float

    @property
    def calls(self) -> list[int]:
        return list(self.by_call)

    def hands(self, call: int, place: int, high: int, count: int) -> Histogram:
        return self.by_call[call].where(place=place, standing=high, count=count)

    def net(self, call: int, place: int, high: int, count: int) -> tuple[int, Estimate]:
        hands = self.hands(call, place, high, count)
        return hands.count, bounded_mean(hands.mean("net"), self.stake)


def _histograms(turns: Turns) -> dict[int, Histogram]:
    batches = min(BATCHES, turns.deals)
    shape = batches, *map(len, AXES.values())
    places = turns.deal * batches // turns.deals, *np.divmod(turns.line, STANDINGS)
    cell = np.ravel_multi_index((*places, turns.rough_count), shape)

    def histogram(tried: Any, net: Any) -> Histogram:
        sums = [np.bincount(cell, each, math.prod(shape)) for each in (tried, tried * net)]
        cells = np.stack(sums, axis=-1).astype(np.int64).reshape(*shape, 2)
        return Histogram(AXES, ("net",), cells, turns.deals)

    return dict(zip(turns.calls, map(histogram, turns.tried, turns.net, strict=True), strict=True))


def section(turns: Turns, stake: float) -> Section:
    """Make the table and its charts. No hand's net points are further from 0 than `stake`."""
    results = ForcedBids(_histograms(turns), stake)
    seen = np.stack([each.totals(*AXES) for each in results.by_call.values()], axis=-1)
    rows: list[Row] = []
    for place, high, count, number in np.argwhere(
        seen >= min(FEWEST_LISTED, seen.max() or 1)
    ).tolist():
        hands, net = results.net(results.calls[number], place, high, count)
        situation = *line_in_words(place * STANDINGS + high), counting.LABELS[count]
        row = dict(zip(("seat", "standing", "count"), situation, strict=True))
        call = call_name(results.calls[number])
        rows.append(row | {"bid": call, "hands": hands} | as_row("net_points", net))
    columns = [
        PLACE,
        STANDING,
        Column("count", "Rough count"),
        Column("bid", "Made to bid"),
        Column("hands", "Hands", "count"),
        Column("net_points", "Net points", "number"),
    ]
    # For each place, the commonest standing bid that leaves a real choice.
    hands_by_standing = seen.sum(axis=2).max(axis=2)
    hands_by_standing[-1, 0] = 0
    charts = [
        _by_count(results, place, int(hands.argmax()))
        for place, hands in enumerate(hands_by_standing)
        if hands.any()
    ]
    return Section(
        Table("forced_bids", "Net points when a seat is made to bid", columns, rows), charts
    )


def _by_count(results: ForcedBids, place: int, high: int) -> Chart:
    """Draw the best calls in one situation. A call keeps its colour from chart to chart."""
    lines = {call: _line(results, call, place, high) for call in results.calls}
    lines = {call: line for call, line in lines.items() if line}
    best = {end: max(lines, key=lambda call: lines[call][end].value) for end in (0, -1)}
    in_suit, no_trump, low = ([x for x in lines if x & strain.bids] for strain in STRAINS)
    drawn = {min(lines), *in_suit[:SUIT_BIDS_DRAWN], *no_trump[:1], *low[:1], *best.values()}
    least = auction.level_of(results.calls[1])

    def colour(call: int) -> int | None:
        level = auction.level_of(call) - least
        return None if call == PASS else level + SUIT_BIDS_DRAWN * (call in low)

    series = [Series(call_name(x), colour(x), lines[x], x in no_trump + low) for x in sorted(drawn)]
    who = "the dealer" if PLACES[place] == "dealer" else f"the {PLACES[place]} bidder"
    standing = f"over {line_in_words(high)[1]}" if high else "with no bid yet"
    lowest, tries = min(lines), len(lines) * counting.COUNTS

    def is_beaten(count: int) -> bool:
        usual, *others = (results.hands(x, place, high, count).mean("net") for x in sorted(lines))
        return any(difference(x, usual, tries, 2 * results.stake).low > 0 for x in others)

    first = next(filter(is_beaten, range(counting.COUNTS)), None)
    alternative = "passing" if lowest == PASS else f"bidding {call_name(lowest)}"
    advice = f"no bid is shown to beat {alternative}"
    if first is not None:
        advice = f"a bid first clearly beats {alternative} with a count of {counting.LABELS[first]}"
    return Chart(
        f"bidding_{PLACES[place]}",
        f"For {who}, {standing}, {advice}",
        "The team's score less the other's, when this seat is made to pass or to bid and play goes "
        "on, with 95% intervals. Poor bids and rare counts are left out.",
        "Net points a hand",
        series,
        "Rough count of the hand",
        scale="number",
    )


def _line(results: ForcedBids, call: int, place: int, high: int) -> list[Point]:
    nets = [results.net(call, place, high, n) for n in range(counting.COUNTS)]
    fewest = min(FEWEST_LISTED, max(hands for hands, _ in nets) or 1)
    return [
        Point(counting.LEAST + n, *net) for n, (hands, net) in enumerate(nets) if hands >= fewest
    ]


def call_name(call: int) -> str:
    return auction.names(call)[0]
