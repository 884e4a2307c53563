"""What makes a contract: its level and strain, who bid it and how, and the cards that matter."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from simulator.games.troika.trick import possible_points
from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.stats.intervals import Ratio, difference, rate
from simulator.stats.verdicts import Verdict, verdict
from simulator.studies.bids.ledger import COLUMNS, Ledger, common, rules_of
from simulator.studies.bids.tallies import bid_names
from simulator.studies.matchup.section import Played, Section
from simulator.studies.wording import as_row


class Circumstance(NamedTuple):
    tally: str
    heading: str
    values: Sequence[str | int]
    phrases: Sequence[str]  # Each finishes "It makes 60% of its contracts ...".


def _holder(tally: str, card: str) -> Circumstance:
    holders = "declarer", "partner", "defender"
    phrases = [f"when {who} holds {card}" for who in ("the declarer", "the partner", "a defender")]
    return Circumstance(tally, f"Who holds {card}", holders, phrases)


CIRCUMSTANCES = (
    Circumstance(
        "seat",
        "Place in the bidding",
        ("first", "second", "third", "dealer"),
        ("bidding first", "bidding second", "bidding third", "as dealer"),
    ),
    Circumstance(
        "manner",
        "How the contract was taken",
        ("free", "equalled", "forced"),
        ("bid freely", "taken by equalling", "forced on it"),
    ),
    Circumstance(
        "trump_length", "Declarer's trumps", range(9), [f"with {n} in trumps" for n in range(9)]
    ),
    _holder("five", "5H"),
    _holder("three", "3S"),
)
NAMES = ("by_level", "by_strain", "points_taken", *(f"by_{each.tally}" for each in CIRCUMSTANCES))
STRATEGY, BID = Column("strategy", "Strategy"), Column("bid", "Bid")


def sections(played: Played) -> list[Section]:
    bids = bid_names(rules_of(played))
    levels = {int(bids[place]): slice(place, place + 2) for place in range(0, len(bids), 2)}
    strains = {"suit": slice(0, None, 2), "no-trump": slice(1, None, 2)}
    return [
        _pooling_bids(played, "level", "Level", levels),
        _pooling_bids(played, "strain", "Suit or no-trump", strains),
        *(_by_circumstance(played, each) for each in CIRCUMSTANCES),
        _points_taken(played),
    ]


def _pooling_bids(played: Played, key: str, heading: str, pools: dict[Any, slice]) -> Section:
    ledger = Ledger.of(played, "manner")
    rows = [
        {"strategy": name, key: label} | group.row()
        for number, name in enumerate(played.names)
        for label, bids in pools.items()
        if (group := ledger[number, bids]).contracts
    ]
    columns = [STRATEGY, Column(key, heading), *COLUMNS]
    return Section(Table(f"by_{key}", f"Contracts, by {heading.lower()}", columns, rows))


def _by_circumstance(played: Played, circumstance: Circumstance) -> Section:
    tally, heading, values, _ = circumstance
    ledger = Ledger.of(played, tally)
    bids = {"all": slice(None)} | {bid: n for n, bid in enumerate(bid_names(rules_of(played)))}
    rows: list[Row] = [
        {"strategy": name, "bid": bid, tally: value} | group.row()
        for number, name in enumerate(played.names)
        for bid, place in bids.items()
        for index, value in enumerate(values)
        if (group := ledger[number, place, index]).contracts
    ]
    drawn = [
        common({index: ledger[number, :, index] for index in range(len(values))})
        for number in range(len(played.names))
    ]
    series = [
        Series(name, n, [Point(values[index], *group.success) for index, group in drawn[n].items()])
        for n, name in enumerate(played.names)
    ]
    contrast = _contrast(played.names[0], circumstance, drawn[0])
    chart = Chart(
        f"by_{tally}",
        contrast
        or f"{heading}: no clear effect of more than 1 point on {played.names[0]}'s contracts",
        "How often contracts are made, all bids together, with 95% intervals. Better hands are bid "
        "higher, so see the table for each bid alone. Rare cases may be left out.",
        "Contracts made",
        series,
        heading,
        categories=[value for value in values if isinstance(value, str)],
    )
    columns = [STRATEGY, BID, Column(tally, heading), *COLUMNS]
    table = Table(f"by_{tally}", f"Contracts, by {heading[0].lower()}{heading[1:]}", columns, rows)
    return Section(table, [chart], [f"{contrast}."] if contrast else [])


def _contrast(name: str, circumstance: Circumstance, groups: dict[int, Ledger]) -> str | None:
    """The best case against the worst, if the gap is material, allowing for having picked them."""
    if len(groups) < 2:
        return None
    worst, *_, best = sorted(groups, key=lambda index: groups[index].success.value)
    pairs = len(groups) * (len(groups) - 1) // 2
    gap = difference(groups[best].made, groups[worst].made, pairs * len(CIRCUMSTANCES))
    if verdict(gap) is not Verdict.BETTER:
        return None
    return (
        f"{name} makes {groups[best].success.value:.0%} of its contracts "
        f"{circumstance.phrases[best]}, and {groups[worst].success.value:.0%} "
        f"{circumstance.phrases[worst]}"
    )


def _points_taken(played: Played) -> Section:
    rules = rules_of(played)
    bids, points = bid_names(rules), possible_points(rules)
    margins = np.array([[taken - int(bid.removesuffix("NT")) for taken in points] for bid in bids])
    rows: list[Row] = []
    series = []
    for number, name in enumerate(played.names):
        counts = played.counts["points"][:, number]
        totals, by_bid = counts.sum(axis=0), counts.sum(axis=2)
        for bid, taken in np.argwhere(totals).tolist():
            share = rate(Ratio(counts[:, bid, taken], by_bid[:, bid], played.deals))
            row = {"strategy": name, "bid": bids[bid], "points": points[taken]}
            rows.append(row | {"contracts": int(totals[bid, taken])} | as_row("rate", share))
        seen, contracts = margins[totals > 0].tolist(), by_bid.sum(axis=1)
        ratios = {
            margin: Ratio(counts[:, margins == margin].sum(axis=1), contracts, played.deals)
            for margin in (range(min(seen), max(seen) + 1) if seen else ())
        }
        series.append(Series(name, number, [Point(x, *rate(each)) for x, each in ratios.items()]))
    columns = [
        STRATEGY,
        BID,
        Column("points", "Points taken", "count"),
        Column("contracts", "Contracts", "count"),
        Column("rate", "Of that bid", "percent"),
    ]
    chart = Chart(
        "points_taken",
        _typical_margins(series[0]),
        "The points that the declarers took, less their bid, with 95% intervals. A contract is "
        "made at 0 or more.",
        "Share of its contracts",
        series,
        "Points taken, less the bid",
    )
    return Section(Table("points_taken", "Points taken, by bid", columns, rows), [chart])


def _typical_margins(series: Series) -> str:
    def average(made: bool) -> float | None:
        side = [point for point in series.points if (int(point.place) >= 0) == made]
        weight = sum(point.value for point in side)
        return sum(abs(int(p.place)) * p.value for p in side) / weight if weight else None

    spare, short = average(made=True), average(made=False)
    parts = [f"makes its contracts with {spare:.1f} points to spare"] if spare is not None else []
    parts += [f"fails by {short:.1f} points"] if short is not None else []
    return f"{series.label} {' and '.join(parts) or 'has no contracts'}, on average"
