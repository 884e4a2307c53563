"""A table and a chart for each figure; and for the seats and the contracts."""

import math
from itertools import product

from reports.content import (
    AnyChart,
    Chart,
    Column,
    HeatMap,
    Panels,
    Point,
    Row,
    Series,
    Table,
    Tile,
)
from simulator.stats import replicates
from simulator.stats.intervals import UNDEFINED, Estimate
from simulator.studies.balance.figures import Figure
from simulator.studies.balance.outcome import Outcome
from simulator.studies.matchup.section import Section
from simulator.studies.wording import as_row, listed

NAMES = ("seats", "contracts")
VARIANT, PLAYERS = Column("variant", "Variant"), Column("players", "Players")
MOST_LINES, MOST_DOTS = 6, 24
UNITS = {"percent": "", "gap": ", points", "number": ""}

Axes = dict[str, list[str]]


def sections(outcome: Outcome, axes: Axes) -> list[Section]:
    is_whole = len(outcome.variants) == math.prod(map(len, axes.values()))
    by_figure = [_of_figure(outcome, x, axes if is_whole else {}) for x in outcome.figures]
    has_contracts = bool(next(iter(outcome.measured[0].values())).contracts)
    return [
        *by_figure,
        _seats(outcome),
        *([_contracts(outcome)] if has_contracts else []),
    ]


def _of_figure(outcome: Outcome, figure: Figure, axes: Axes) -> Section:
    rows: list[Row] = []
    for (number, variant), cast in product(enumerate(outcome.variants), outcome.casts):
        change = outcome.change(figure, number, cast)
        is_judged = bool(number) and cast == outcome.casts[0]
        rows.append(
            {"variant": variant.label, "players": cast}
            | as_row("value", outcome.level(figure, number, cast))
            | as_row("change", change.gap if number else UNDEFINED)
            | {
                "verdict": change.verdict if number else "baseline",
                "not_for": ", ".join(outcome.dissenters(figure, number)) if is_judged else None,
                "moves": outcome.moves(figure, number) if is_judged else None,
            }
        )
    columns = [
        VARIANT,
        PLAYERS,
        Column("value", figure.heading, figure.scale),
        Column("change", "Change", "number" if figure.scale == "number" else "gap"),
        Column("verdict", "Verdict"),
        Column("not_for", "Not for"),
    ]
    columns += (
        [Column("moves", "Moves at double")]
        if rows[-len(outcome.casts)]["moves"] is not None
        else []
    )
    levels = [outcome.level(figure, n).value for n in range(len(outcome.variants))]
    charts = [] if all(map(math.isnan, levels)) else [_chart(outcome, figure, axes)]
    return Section(Table(figure.key, figure.heading, columns, rows), charts)


def _title(outcome: Outcome, figure: Figure) -> str:
    material = [n for n in outcome.others if outcome.change(figure, n).is_material]
    baseline = figure.amount(outcome.level(figure, 0).value)
    if not material:
        return f"{figure.heading}: {baseline}, and no variant clearly makes a material change"
    most = max(material, key=lambda n: abs(outcome.change(figure, n).gap.value))
    changed = figure.amount(outcome.level(figure, most).value)
    return f"{figure.heading}: from {baseline} to {changed} with {outcome.variants[most].label}"


def _chart(outcome: Outcome, figure: Figure, axes: Axes) -> AnyChart:
    """A curve for one numeric option, a heat map for two options, and otherwise dots."""
    title, caption = _title(outcome, figure), f"{figure.meaning} With 95% intervals."
    measure, zero = figure.heading + UNITS[figure.scale], 0 if figure.scale == "gap" else None
    numbers = range(len(outcome.variants))

    def series(cast: str, places: list[float | str]) -> Series:
        points = [Point(places[n], *outcome.level(figure, n, cast)) for n in numbers]
        return Series(
            cast, outcome.casts.index(cast), [x for x in points if not math.isnan(x.value)]
        )

    if len(axes) == 2:
        return _heat_map(outcome, figure, axes, title)
    if len(axes) == 1 and all(x.lstrip("-").isdigit() for values in axes.values() for x in values):
        ((key, values),) = axes.items()
        lines = [series(cast, list(map(int, values))) for cast in outcome.casts]
        lines = [each._replace(points=sorted(each.points)) for each in lines]
        return Chart(
            figure.key, title, caption, measure, lines, key, zero, figure.scale, par_label="zero"
        )
    labels: list[float | str] = [each.label for each in outcome.variants]
    casts = outcome.casts if len(labels) <= MOST_DOTS else outcome.casts[:1]
    panels = [
        Chart("", x, "", "", [series(x, labels)], par=zero, scale=figure.scale) for x in casts
    ]
    return Panels(figure.key, title, caption, panels, measure, same_scale=True)


def _heat_map(outcome: Outcome, figure: Figure, axes: Axes, title: str) -> HeatMap:
    (down, rows), (across, columns) = axes.items()
    gaps = [
        abs(x.gap.value) for n in outcome.others if (x := outcome.change(figure, n)).is_material
    ]

    def tile(number: int) -> Tile:
        level, change = outcome.level(figure, number), outcome.change(figure, number)
        if math.isnan(level.value):
            return Tile("-")
        strength = (
            0.25 + 0.75 * abs(change.gap.value) / max(gaps) if number and change.is_material else 0
        )
        reach = figure.change((level.high - level.low) / 2)[1:]
        return Tile(figure.text(level.value), f"±{reach}", int(change.gap.value < 0), strength)

    tiles = [[tile(y * len(columns) + x) for x in range(len(columns))] for y in range(len(rows))]
    caption = (
        f"{figure.meaning} For {outcome.casts[0]}, with 95% intervals. Blue is materially above "
        "the baseline, at the top left, and orange below."
    )
    return HeatMap(figure.key, title, caption, down, rows, across, columns, tiles)


def _seats(outcome: Outcome) -> Section:
    rows, series = [], []
    for (number, variant), cast in product(enumerate(outcome.variants), outcome.casts):
        seats, par = outcome.measured[number][cast].seats, 1 / variant.options.sides
        names = ["first lead", *(f"seat {n}" for n in range(1, len(seats) - 1)), "dealer"]
        names = ["first bidder's team", "dealer's team"] if len(seats) == 2 else names
        edges = dict(zip(names, map(replicates.estimate, seats), strict=True))
        for name, edge in edges.items():
            row = {"variant": variant.label, "players": cast, "seat": name, "par": par}
            rows.append(row | as_row("win_share", edge.minus(-par)) | as_row("edge", edge))
        if cast == outcome.casts[0] and number < MOST_LINES:
            series.append(Series(variant.label, number, [Point(x, *y) for x, y in edges.items()]))
    best = max(series[0].points, key=lambda point: abs(point.value))
    title = f"In the baseline, {best.place} is furthest from par, at {100 * best.value:+z.1f}"
    chart = Panels(
        "seats",
        f"{title} points",
        f"Each seat's win share in a hand, less par, for {outcome.casts[0]}, with 95% intervals.",
        [Chart("", each.label, "", "", [each], par=0, scale="gap") for each in series],
        "Win share less par, points",
        same_scale=True,
    )
    columns = [
        VARIANT,
        PLAYERS,
        Column("seat", "Seat"),
        Column("win_share", "Win share", "percent"),
        Column("edge", "Less par", "gap"),
    ]
    return Section(Table("seats", "Hands won, by seat", columns, rows), [chart])


def _contracts(outcome: Outcome) -> Section:
    rows, series = [], []
    for (number, variant), cast in product(enumerate(outcome.variants), outcome.casts):
        readings = outcome.measured[number][cast].contracts
        shares = {bid: _as_rate(replicates.estimate(each)) for bid, each in readings.items()}
        for bid, share in shares.items():
            if share.value > 0:
                rows.append(
                    {"variant": variant.label, "players": cast, "bid": bid} | as_row("rate", share)
                )
        if cast == outcome.casts[0] and number < MOST_LINES:
            common = [Point(bid, *share) for bid, share in shares.items() if share.value >= 0.005]
            series += [Series(variant.label, number, common)] if common else []
    columns = [
        VARIANT,
        PLAYERS,
        Column("bid", "Bid"),
        Column("rate", "Of the contracts", "percent"),
    ]
    usual = dict.fromkeys(str(max(x.points, key=lambda point: point.value).place) for x in series)
    chart = Panels(
        "contracts",
        f"The commonest contract is {listed(usual or ['none'], 'or')}"
        + (", by variant" if len(usual) > 1 else ""),
        f"How {outcome.casts[0]}'s contracts are spread over the bids, with 95% intervals.",
        [Chart("", each.label, "", "", [each]) for each in series],
        "Share of contracts",
        same_scale=True,
    )
    return Section(
        Table("contracts", "Contracts, by bid", columns, rows), [chart] if series else []
    )


def _as_rate(estimate: Estimate) -> Estimate:
    return Estimate(estimate.value, max(estimate.low, 0.0), min(estimate.high, 1.0))
