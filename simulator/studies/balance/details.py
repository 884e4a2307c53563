"""Makes a table and a chart for each figure and for the seats, which are saved but not shown."""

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
from simulator.stats.intervals import UNDEFINED
from simulator.studies.balance import effects
from simulator.studies.balance.groups import MASTER
from simulator.studies.balance.playing import Runs
from simulator.studies.balance.ranking import Place
from simulator.studies.balance.results import HIGHER, LOWER, UNDECIDED, Results
from simulator.studies.core.figure import Figure
from simulator.studies.core.runner import Section
from simulator.studies.core.vetting import NO_VERDICT
from simulator.studies.core.wording import as_row, capitalised, listed, points

VARIANT, PLAYERS = Column("variant", "Variant"), Column("players", "Players")
MOST_PANELS, MOST_DOTS = 8, 24
UNITS = {"percent": "", "gap": ", points", "number": ""}

Axes = dict[str, list[str]]


def sections(results: Results, places: list[Place], axes: Axes) -> list[Section]:
    is_whole = len(results.variants) == math.prod(map(len, axes.values()))
    in_order = sorted(places, key=lambda each: each.variant)
    by_figure = [
        _of_figure(results, x, in_order, axes if is_whole else {}) for x in results.figures
    ]
    tables = effects.summary_table(results), _variants(results)
    return [*map(Section, tables), *by_figure, _seats(results)]


def _variants(results: Results) -> Table:
    rows: list[Row] = []
    for number, (label, options) in enumerate(results.variants):
        changes = (x for x in options.as_texts() if x not in results.variants[0].options.as_texts())
        rows.append({"number": number, "variant": label, "changes": ", ".join(changes) or None})
    changed = Column("changes", "Changes from the baseline")
    return Table(
        "variants", "The variants", [Column("number", "No.", "count"), VARIANT, changed], rows
    )


def _groups(results: Results, figure: Figure[Runs]) -> list[str]:
    return [each for each in results.groups if results.has(figure, each)]


def _of_figure(results: Results, figure: Figure[Runs], places: list[Place], axes: Axes) -> Section:
    rows: list[Row] = []
    for (number, variant), group in product(enumerate(results.variants), _groups(results, figure)):
        change = results.change(figure, number, group)
        is_judged = bool(number) and group == results.groups[0]
        rows.append(
            {"variant": variant.label, "players": group}
            | as_row("value", results.level(figure, number, group))
            | as_row("change", change.gap if number else UNDEFINED)
            | {
                "verdict": change.verdict if number else "baseline",
                "not_for": ", ".join(results.dissenters(figure, number)) if is_judged else None,
                "moves": results.moves(figure, number) if is_judged else None,
                "firmness": results.firmness(figure, number) if is_judged else None,
            }
        )
    columns = [
        VARIANT,
        PLAYERS,
        Column("value", figure.heading, figure.scale),
        Column("change", "Change", "number" if figure.scale == "number" else "gap"),
        Column("verdict", "Verdict"),
        Column("not_for", "Not for"),
        *([Column("firmness", "Firmness")] if MASTER in results.groups else []),
        *([] if results.moves(figure, 0) is None else [Column("moves", "Moves at double")]),
    ]
    levels = [results.level(figure, n).value for n in range(len(results.variants))]
    charts = [] if all(map(math.isnan, levels)) else [_chart(results, figure, places, axes)]
    return Section(Table(figure.key, figure.heading, columns, rows), unshown_charts=charts)


def _title(results: Results, figure: Figure[Runs]) -> str:
    changes = {n: results.change(figure, n) for n in results.others}
    verdicts_given = {change.verdict for change in changes.values()}
    heading = f"{figure.heading}, with {results.groups[0]}"
    if verdicts_given == {NO_VERDICT} or results.flaw(0):
        return f"{heading}: {NO_VERDICT}"
    baseline = figure.amount(results.level(figure, 0).value)
    picked = {n: results.change(figure, n, None, len(changes)) for n in changes}
    slight = [n for n, x in picked.items() if x.verdict == UNDECIDED and x.gap.is_clear]
    material = results.furthest(figure, (HIGHER, LOWER))
    if most := material or max(slight, key=lambda n: abs(changes[n].gap.value), default=None):
        changed, label = figure.amount(results.level(figure, most).value), results.mention(most)
        doubt = ", which may be too small to matter"
        caveat = _caveat(results, figure, most) if material else doubt
        return f"{heading}: from {baseline} to {changed} in {label}{caveat}"
    if verdicts_given & {UNDECIDED, HIGHER, LOWER}:
        return f"{heading}: {baseline}; whether a variant changes it is too close to call"
    judged = " with a verdict" if NO_VERDICT in verdicts_given else ""
    return f"{heading}: {baseline}, and no variant{judged} changes it materially"


def _caveat(results: Results, figure: Figure[Runs], number: int) -> str:
    others = results.dissenters(figure, number)
    notes = [f"not when {listed(others, 'or')} plays"] if others else []
    notes += ["not confirmed at double the budget"] if results.moves(figure, number) else []
    return f" ({'; '.join(notes)})" if notes else ""


def _chart(results: Results, figure: Figure[Runs], places: list[Place], axes: Axes) -> AnyChart:
    """Draw a curve for one numeric option, a heat map for two options, and otherwise dots."""
    title, caption = _title(results, figure), f"{figure.meaning} With 95% intervals."
    measure, zero = figure.heading + UNITS[figure.scale], 0 if figure.is_signed else None
    # An edge with no sign is drawn as a plain number of points.
    is_size = figure.scale == "gap" and not figure.is_signed
    scale: Scale = "number" if is_size else figure.scale
    factor = 100 if is_size else 1

    def series(group: str, along: Sequence[float | str]) -> Series:
        levels = (results.level(figure, n, group) for n in range(len(along)))
        dots = [Point(x, *(factor * end for end in y)) for x, y in zip(along, levels, strict=True)]
        return Series(
            group, results.groups.index(group), [x for x in dots if not math.isnan(x.value)]
        )

    if len(axes) == 2:
        return _heat_map(results, figure, places, axes, title)
    if len(axes) == 1 and all(x.lstrip("-").isdigit() for values in axes.values() for x in values):
        ((key, values),) = axes.items()
        lines = [series(group, list(map(int, values))) for group in _groups(results, figure)]
        lines = [each._replace(points=sorted(each.points)) for each in lines]
        return Chart(figure.key, title, caption, measure, lines, key, zero, scale, par_label="zero")
    labels = results.short_labels
    groups = _groups(results, figure) if len(labels) <= MOST_DOTS else results.groups[:1]
    panels = [Chart("", x, "", "", [series(x, labels)], par=zero, scale=scale) for x in groups]
    panels = [each for each in panels if each.series[0].points]
    return Panels(figure.key, title, caption, panels, measure, same_scale=True)


def _heat_map(
    results: Results, figure: Figure[Runs], places: list[Place], axes: Axes, title: str
) -> HeatMap:
    (down, rows), (across, columns) = axes.items()
    tiles = [effects.tile(results, figure, each) for each in places]
    grid = [tiles[start : start + len(columns)] for start in range(0, len(tiles), len(columns))]
    caption = f"{figure.meaning} Grey marks a clear change from the top left."
    return HeatMap(figure.key, title, caption, down, rows, across, columns, grid)


def by_variant(name: str, title: str, caption: str, charts: list[Chart], measure: str) -> Panels:
    if len(charts) > MOST_PANELS:
        caption += f" These are the first {MOST_PANELS} of {len(charts)} variants."
    return Panels(name, title, caption, charts[:MOST_PANELS], measure, same_scale=True)


def _seats(results: Results) -> Section:
    rows, panels = [], []
    for (number, variant), group in product(enumerate(results.variants), results.groups):
        edges, par = results.seats(number, group), 1 / variant.options.sides
        for name, edge in edges.items():
            row = {"variant": variant.label, "players": group, "seat": name, "par": par}
            rows.append(row | as_row("win_share", edge.minus(-par)) | as_row("edge", edge))
        if group == results.groups[0]:
            series = Series("", number, [Point(name, *edge) for name, edge in edges.items()])
            panels.append(Chart("", variant.label, "", "", [series], par=0, scale="gap"))
    title = f"{capitalised(results.whom)}, no seat is clearly ahead in the baseline"
    if results.flaw(0):
        title = f"{capitalised(results.whom)}, there is no verdict on the seats"
    elif favoured := results.favoured(0):
        lead = points(results.seats(0)[favoured].value)
        title = f"{capitalised(results.whom)}, the baseline favours {favoured}, by {lead}"
    caption = f"Win share in a hand, less par, for {results.groups[0]}, with 95% intervals."
    chart = by_variant("seats", title, caption, panels, "Win share less par, points")
    columns = [
        VARIANT,
        PLAYERS,
        Column("seat", "Seat"),
        Column("win_share", "Win share", "percent"),
        Column("edge", "Less par", "gap"),
    ]
    return Section(Table("seats", "Hands won, by seat", columns, rows), unshown_charts=[chart])
