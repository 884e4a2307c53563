"""What makes a contract: its level and strain, who bid it and how, and the cards that matter."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from simulator.auction import STRAINS
from simulator.catalog.troika.contracts import COLUMNS, Contracts, common, level_named
from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.stats.intervals import ByBatch, difference, rate
from simulator.stats.verdicts import Verdict, verdict
from simulator.studies.core.layout import unshown
from simulator.studies.core.runner import Played, Section
from simulator.studies.core.wording import as_row


class Circumstance(NamedTuple):
    tally: str
    heading: str
    phrases: Sequence[str]  # One for each label finishes "It makes 60% of its contracts ...".


def _holder(tally: str, card: str) -> Circumstance:
    phrases = [f"when {who} holds {card}" for who in ("the declarer", "the partner", "a defender")]
    return Circumstance(tally, f"Who holds {card}", phrases)


CIRCUMSTANCES = (
    Circumstance(
        "seat",
        "Place in the bidding",
        ("bidding first", "bidding second", "bidding third", "as dealer"),
    ),
    Circumstance(
        "manner", "How the contract was taken", ("bid freely", "taken by equalling", "forced on it")
    ),
    Circumstance("trump_length", "Declarer's trumps", [f"with {n} in trumps" for n in range(9)]),
    _holder("five", "5H"),
    _holder("three", "3S"),
)
NAMES = ("by_level", "by_strain", "points_taken", *(f"by_{each.tally}" for each in CIRCUMSTANCES))
STRATEGY, BID = Column("strategy", "Strategy"), Column("bid", "Bid")


def sections(played: Played) -> list[Section]:
    contracts = Contracts.of(played)
    levels = {level: list(own) for level, own in groupby(contracts.bids, level_named)}
    strains = {name: bids for name, *_ in STRAINS if (bids := contracts.bids_in(name))}
    return [
        _pooling_bids(played, "level", "Level", levels),
        _pooling_bids(played, "strain", "Suit or no-trump", strains),
        *_by_circumstances(played),
        unshown(_points_taken(played)),
    ]


def _pooling_bids(played: Played, key: str, heading: str, pools: dict[Any, list[str]]) -> Section:
    contracts = Contracts.of(played)
    rows = [
        {"strategy": name, key: label} | group.row()
        for number, name in enumerate(played.names)
        for label, bids in pools.items()
        if (group := contracts.where(strategy=number, bid=bids)).count
    ]
    columns = [STRATEGY, Column(key, heading), *COLUMNS]
    return Section(Table(f"by_{key}", f"Contracts, by {heading.lower()}", columns, rows))


def _by_circumstances(played: Played) -> list[Section]:
    """The page shows the circumstance that makes the most difference, if any clearly does."""
    made = [_by_circumstance(played, each) for each in CIRCUMSTANCES]
    widest, shown = max(made, key=lambda each: each[0])
    return [section if widest and section is shown else unshown(section) for _, section in made]


def _by_circumstance(played: Played, circumstance: Circumstance) -> tuple[float, Section]:
    """Make its section, and give the clear gap in contracts made that it shows, or else 0."""
    tally, heading, _ = circumstance
    contracts = Contracts.of(played, tally)
    values, own = contracts.axes[tally], contracts.by("strategy")
    rows: list[Row] = [
        {"strategy": name, "bid": bid, tally: value} | group.row()
        for number, name in enumerate(played.names)
        for bid, of_bid in ({"all": own[number]} | own[number].by("bid")).items()
        for value, group in of_bid.seen(tally).items()
    ]
    drawn = [common(each.seen(tally)) for each in own.values()]
    series = [
        Series(name, n, [Point(value, *group.success) for value, group in drawn[n].items()])
        for n, name in enumerate(played.names)
    ]
    phrases = dict(zip(values, circumstance.phrases, strict=True))
    contrast = _contrast(played.names[0], {phrases[x]: group for x, group in drawn[0].items()})
    chart = Chart(
        f"by_{tally}",
        contrast
        or f"{heading}: no clear effect of more than 1 point on {played.names[0]}'s contracts",
        f"All bids together, {played.whom}. Rare cases are left out.",
        "Contracts made",
        series,
        heading,
        categories=[value for value in values if isinstance(value, str)],
    )
    columns = [STRATEGY, BID, Column(tally, heading), *COLUMNS]
    table = Table(f"by_{tally}", f"Contracts, by {heading[0].lower()}{heading[1:]}", columns, rows)
    rates = [point.value for point in series[0].points]
    gap = max(rates) - min(rates) if contrast else 0
    return gap, Section(table, [chart], [f"{contrast}."], "Which contracts are made most often?")


def _contrast(name: str, groups: dict[str, Contracts]) -> str | None:
    """Set the best case against the worst if the gap is material even for a picked pair."""
    if len(groups) < 2:
        return None
    worst, *_, best = sorted(groups, key=lambda phrase: groups[phrase].success.value)
    pairs = len(groups) * (len(groups) - 1) // 2
    made = groups[best].mean("made"), groups[worst].mean("made")
    if verdict(difference(*made, pairs * len(CIRCUMSTANCES))) is not Verdict.BETTER:
        return None
    most, least = (each.value for each in made)
    return f"{name} makes {most:.0%} of its contracts {best}, and {least:.0%} {worst}"


def _points_taken(played: Played) -> Section:
    rows: list[Row] = []
    series = []
    for number, name in enumerate(played.names):
        own = played["points"].where(strategy=number)
        by_margin = defaultdict[int, ByBatch](partial(np.zeros_like, own.by_batch()))
        for bid, of_bid in own.seen("bid").items():
            for taken, group in of_bid.seen("points").items():
                row = {"strategy": name, "bid": bid, "points": taken, "contracts": group.count}
                rows.append(row | as_row("rate", rate(of_bid.share(points=taken))))
                by_margin[taken - level_named(bid)] += group.by_batch()
        margins = range(min(by_margin), max(by_margin) + 1) if by_margin else ()
        line = [Point(margin, *rate(own.per_case(by_margin[margin]))) for margin in margins]
        series.append(Series(name, number, line))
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
        f"The declarers' points {played.whom}. A contract is made at 0 or more.",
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
