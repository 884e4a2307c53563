"""A table and a chart for each figure, and for the seats and the contracts."""

import math
from collections.abc import Sequence
from itertools import product

from simulator.reports import (
    AnyChart,
    Chart,
    Column,
    HeatMap,
    Panels,
    Point,
    Row,
    Scale,
    Series,
    Table,
)
from simulator.stats import replicates
from simulator.stats.intervals import UNDEFINED, Estimate
from simulator.studies.balance import verdicts
from simulator.studies.balance.figures import Figure
from simulator.studies.balance.outcome import HIGHER, LOWER, UNDECIDED, Outcome
from simulator.studies.matchup.section import Section
from simulator.studies.vetting import NO_VERDICT
from simulator.studies.wording import as_row, listed, points

NAMES = ("seats", "contracts")
VARIANT, PLAYERS = Column("variant", "Variant"), Column("players", "Players")
MOST_PANELS, MOST_DOTS = 8, 24
RAREST_DRAWN = 0.005
UNITS = {"percent": "", "gap": ", points", "number": ""}

Axes = dict[str, list[str]]


def sections(outcome: Outcome, axes: Axes) -> list[Section]:
    is_whole = len(outcome.variants) == math.prod(map(len, axes.values()))
    by_figure = [_of_figure(outcome, each, axes if is_whole else {}) for each in outcome.figures]
    has_contracts = bool(outcome.measured[0][outcome.casts[0]].contracts)
    return [*by_figure, _seats(outcome), *([_contracts(outcome)] if has_contracts else [])]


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
        *([] if outcome.moves(figure, 0) is None else [Column("moves", "Moves at double")]),
    ]
    levels = [outcome.level(figure, n).value for n in range(len(outcome.variants))]
    charts = [] if all(map(math.isnan, levels)) else [_chart(outcome, figure, axes)]
    return Section(Table(figure.key, figure.heading, columns, rows), charts)


def _title(outcome: Outcome, figure: Figure) -> str:
    changes = {n: outcome.change(figure, n) for n in outcome.others}
    verdicts_given = {change.verdict for change in changes.values()}
    heading = f"{figure.heading}, with {outcome.casts[0]}"
    if verdicts_given == {NO_VERDICT} or outcome.flaw(0):
        return f"{heading}: {NO_VERDICT}"
    baseline = figure.amount(outcome.level(figure, 0).value)
    picked = {n: outcome.change(figure, n, None, len(changes)) for n in changes}
    slight = [n for n, x in picked.items() if x.verdict == UNDECIDED and x.gap.is_clear]
    material = outcome.furthest(figure, (HIGHER, LOWER))
    if most := material or max(slight, key=lambda n: abs(changes[n].gap.value), default=None):
        changed, label = figure.amount(outcome.level(figure, most).value), outcome.quoted(most)
        doubt = ", which may be too small to matter"
        caveat = verdicts.caveats(outcome, figure, most) if material else doubt
        return f"{heading}: from {baseline} to {changed} in {label}{caveat}"
    if verdicts_given & {UNDECIDED, HIGHER, LOWER}:
        return f"{heading}: {baseline}; whether a variant changes it is too close to call"
    judged = " with a verdict" if NO_VERDICT in verdicts_given else ""
    return f"{heading}: {baseline}, and no variant{judged} changes it materially"


def _chart(outcome: Outcome, figure: Figure, axes: Axes) -> AnyChart:
    """A curve for one numeric option, a heat map for two options, and otherwise dots."""
    title, caption = _title(outcome, figure), f"{figure.meaning} With 95% intervals."
    measure, zero = figure.heading + UNITS[figure.scale], 0 if figure.is_signed else None
    # An edge with no sign is drawn as a plain number of points.
    is_size = figure.scale == "gap" and not figure.is_signed
    scale: Scale = "number" if is_size else figure.scale
    factor = 100 if is_size else 1

    def series(cast: str, places: Sequence[float | str]) -> Series:
        levels = (outcome.level(figure, n, cast) for n in range(len(places)))
        dots = [Point(x, *(factor * end for end in y)) for x, y in zip(places, levels, strict=True)]
        return Series(cast, outcome.casts.index(cast), [x for x in dots if not math.isnan(x.value)])

    if len(axes) == 2:
        return _heat_map(outcome, figure, axes, title)
    if len(axes) == 1 and all(x.lstrip("-").isdigit() for values in axes.values() for x in values):
        ((key, values),) = axes.items()
        lines = [series(cast, list(map(int, values))) for cast in outcome.casts]
        lines = [each._replace(points=sorted(each.points)) for each in lines]
        return Chart(figure.key, title, caption, measure, lines, key, zero, scale, par_label="zero")
    labels = outcome.short_labels
    casts = outcome.casts if len(labels) <= MOST_DOTS else outcome.casts[:1]
    panels = [Chart("", x, "", "", [series(x, labels)], par=zero, scale=scale) for x in casts]
    return Panels(figure.key, title, caption, panels, measure, same_scale=True)


def _heat_map(outcome: Outcome, figure: Figure, axes: Axes, title: str) -> HeatMap:
    (down, rows), (across, columns) = axes.items()
    levels = [outcome.level(figure, n) for n in range(len(outcome.variants))]
    tiles = [
        verdicts.tile(outcome, figure, n, figure.text(x.value), x) for n, x in enumerate(levels)
    ]
    grid = [tiles[start : start + len(columns)] for start in range(0, len(tiles), len(columns))]
    caption = f"{figure.meaning} With 95% intervals."
    footnote = f"For {outcome.casts[0]}. Against the top left, {verdicts.key(outcome)}."
    return HeatMap(figure.key, title, caption, down, rows, across, columns, grid, False, footnote)


def _by_variant(name: str, title: str, caption: str, charts: list[Chart], measure: str) -> Panels:
    if len(charts) > MOST_PANELS:
        caption += f" These are the first {MOST_PANELS} of {len(charts)} variants."
    return Panels(name, title, caption, charts[:MOST_PANELS], measure, same_scale=True)


def _seats(outcome: Outcome) -> Section:
    rows, panels = [], []
    for (number, variant), cast in product(enumerate(outcome.variants), outcome.casts):
        edges, par = outcome.seats(number, cast), 1 / variant.options.sides
        for name, edge in edges.items():
            row = {"variant": variant.label, "players": cast, "seat": name, "par": par}
            rows.append(row | as_row("win_share", edge.minus(-par)) | as_row("edge", edge))
        if cast == outcome.casts[0]:
            series = Series("", number, [Point(name, *edge) for name, edge in edges.items()])
            panels.append(Chart("", variant.label, "", "", [series], par=0, scale="gap"))
    title = f"{outcome.whom}, no seat is clearly ahead in the baseline"
    if outcome.flaw(0):
        title = f"{outcome.whom}, there is no verdict on the seats"
    elif favoured := outcome.favoured(0):
        lead = points(outcome.seats(0)[favoured].value)
        title = f"{outcome.whom}, the baseline favours {favoured}, by {lead}"
    caption = f"Win share in a hand, less par, for {outcome.casts[0]}, with 95% intervals."
    chart = _by_variant("seats", title, caption, panels, "Win share less par, points")
    columns = [
        VARIANT,
        PLAYERS,
        Column("seat", "Seat"),
        Column("win_share", "Win share", "percent"),
        Column("edge", "Less par", "gap"),
    ]
    return Section(Table("seats", "Hands won, by seat", columns, rows), [chart])


def _contracts(outcome: Outcome) -> Section:
    rows, panels = [], []
    for (number, variant), cast in product(enumerate(outcome.variants), outcome.casts):
        readings = outcome.measured[number][cast].contracts
        shares = {bid: _as_rate(replicates.estimate(each)) for bid, each in readings.items()}
        for bid, share in shares.items():
            row = {"variant": variant.label, "players": cast, "bid": bid}
            rows += [row | as_row("rate", share)] if share.value > 0 else []
        common = [
            Point(bid, *share) for bid, share in shares.items() if share.value >= RAREST_DRAWN
        ]
        if cast == outcome.casts[0] and common:
            panels.append(Chart("", variant.label, "", "", [Series("", number, common)]))
    usual = {str(max(x.series[0].points, key=lambda point: point.value).place): 0 for x in panels}
    title = f"{outcome.whom}, the commonest contract is {listed(usual or ['none'], 'or')}"
    title += ", depending on the variant" if len(usual) > 1 else ""
    if any(map(outcome.flaw, range(len(outcome.variants)))):
        title = f"How the contracts are spread, with {outcome.casts[0]} in every seat"
    caption = f"How {outcome.casts[0]}'s contracts are spread over the bids, with 95% intervals."
    charts = (
        [_by_variant("contracts", title, caption, panels, "Share of contracts")] if panels else []
    )
    columns = [VARIANT, PLAYERS, Column("bid", "Bid"), Column("rate", "Of contracts", "percent")]
    return Section(Table("contracts", "Contracts, by bid", columns, rows), charts)


def _as_rate(estimate: Estimate) -> Estimate:
    return Estimate(estimate.value, max(estimate.low, 0.0), min(estimate.high, 1.0))
