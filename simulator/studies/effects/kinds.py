"""An effect, kind of hand by kind of hand."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from simulator.reports import Chart, Column, Panels, Point, Series
from simulator.stats.intervals import Estimate
from simulator.stats.verdicts import Verdict
from simulator.studies.effects.arms import Comparison, Where
from simulator.studies.effects.hands import Axis, Sorting
from simulator.studies.effects.measures import WIN_SHARE
from simulator.studies.wording import listed

GLOSSARY = {
    "Effect": "The change in a player's results when they alone play differently, with the same "
    "deals and opponents.",
    "Applied": "The share of hands in which the tactic cut the player's choice at least once.",
}
TREASON_GLOSSARY = {
    "Tricks lost": "The tricks that a player took in a hand, less those held at the end."
}
VAGUEST_DRAWN = 15  # Times the margin, from end to end. A vaguer figure is left to the table.


class Kind(NamedTuple):
    axis: Axis
    label: str
    phrase: str
    where: Where


def columns(sorting: Sorting) -> list[Column]:
    return [WIN_SHARE.column, sorting.other.column, Column("applied", "Applied", "percent")]


def kinds(axes: Sequence[Axis]) -> Iterator[Kind]:
    for axis in axes:
        for value, (label, phrase) in enumerate(zip(axis.labels, axis.phrases, strict=True)):
            yield Kind(axis, label, phrase, {axis.key: value})


def points(comparison: Comparison, axis: Axis) -> list[Point]:
    measure = comparison.arm.sorting.main
    every = [Point(kind.label, *comparison.gap(measure, kind.where)) for kind in kinds([axis])]
    every = [point for point in every if not math.isnan(point.value)]
    return [x for x in every if x.high - x.low <= VAGUEST_DRAWN * measure.margin] or every


def panels(name: str, title: str, caption: str, comparison: Comparison) -> Panels:
    sorting = comparison.arm.sorting
    lines = {axis.heading: points(comparison, axis) for axis in [*sorting.live_axes, sorting.seats]}
    charts = [
        Chart("", heading, "", "", [Series("", 0, line)], par=0, scale=sorting.main.scale)
        for heading, line in lines.items()
    ]
    return Panels(name, title, caption, charts, f"Effect, in {sorting.main.unit}", same_scale=True)


def in_all(comparison: Comparison) -> str:
    """What the player does over all hands. In Troika, "points" could be of either kind."""
    main, share = comparison.arm.sorting.main, comparison.gap(WIN_SHARE)
    if main is WIN_SHARE:
        return WIN_SHARE.change(share)
    wins = WIN_SHARE._replace(unit="points of win share")
    return f"{wins.change(share)}, and {main.change(comparison.gap(main))}"


def when_it_pays(subject: str, comparison: Comparison) -> tuple[str, str]:
    """In short and in full, allowing for having looked at every kind."""
    sorting = comparison.arm.sorting
    measure, every = sorting.main, list(kinds([*sorting.live_axes, sorting.seats]))
    gaps = [(comparison.gap(measure, kind.where, len(every)), kind.phrase) for kind in every]
    gaps = sorted((each for each in gaps if not math.isnan(each[0].value)), reverse=True)
    paying, costly = (
        [x for x in gaps if measure.verdict(x[0]) is v] for v in (Verdict.BETTER, Verdict.WORSE)
    )

    def cases(chosen: list[tuple[Estimate, str]]) -> str:
        units = f" {measure.unit}", "", ""
        return listed(
            f"{phrase} ({measure.figure(gap.value)}{unit})"
            for (gap, phrase), unit in zip(chosen, units, strict=False)
        )

    if paying:
        short = f"{subject} pays most {paying[0][1]}"
        full = f"{subject} pays most {cases(paying)}"
    else:
        short = full = f"{subject} does not clearly pay with any kind of hand"
    if costly:
        full += f". It costs most {cases(costly[::-1])}"
    return short, f"{full}."
