"""Charts and sentences that show an effect bucket by bucket."""

import math
from dataclasses import replace

from simulator.reports import Chart, Panels, Point, Series
from simulator.stats.intervals import Estimate
from simulator.stats.verdicts import Verdict
from simulator.studies.core.figure import WIN_SHARE
from simulator.studies.core.wording import listed
from simulator.studies.effects.arms import Comparison
from simulator.studies.effects.buckets import Axis

GLOSSARY = {
    "Effect": "The change in a player's results when they alone play differently, with the same "
    "deals and opponents.",
    "Applied": "The share of hands in which the tactic cut the player's choice at least once.",
}
VAGUEST_DRAWN = 15  # A figure whose interval is more margins wide than this is left to the table.


def along(comparison: Comparison, axis: Axis) -> list[Point]:
    """Give the effect on the main figure at each label of an axis."""
    figure = comparison.arm.buckets.main
    every = [Point(label, *comparison.gap(figure, {axis.key: label})) for label in axis.labels]
    every = [point for point in every if not math.isnan(point.value)]
    return [x for x in every if x.high - x.low <= VAGUEST_DRAWN * figure.margin] or every


def panels(name: str, title: str, caption: str, comparison: Comparison) -> Panels:
    buckets = comparison.arm.buckets
    lines = {axis.heading: along(comparison, axis) for axis in buckets.live_axes}
    charts = [
        Chart("", heading, "", "", [Series("", 0, line)], par=0, scale=buckets.main.scale)
        for heading, line in lines.items()
    ]
    return Panels(name, title, caption, charts, f"Effect, in {buckets.main.unit}", same_scale=True)


def in_all(comparison: Comparison) -> str:
    """Say what the player gains over all hands, telling a game's points from those of win share."""
    main, share = comparison.arm.buckets.main, comparison.gap(WIN_SHARE)
    if main is WIN_SHARE:
        return WIN_SHARE.gain_words(share)
    wins = replace(WIN_SHARE, unit="points of win share")
    return f"{wins.gain_words(share)}, and {main.gain_words(comparison.gap(main))}"


def when_it_pays(subject: str, comparison: Comparison) -> tuple[str, str]:
    """Say where it pays, in short and in full, allowing for having looked at every bucket."""
    figure, axes = comparison.arm.buckets.main, comparison.arm.buckets.live_axes
    every = [(axis, label) for axis in axes for label in axis.labels]
    gaps = [(comparison.gap(figure, {x.key: y}, len(every)), x.phrase(y)) for x, y in every]
    gaps = sorted((each for each in gaps if not math.isnan(each[0].value)), reverse=True)
    paying, costly = (
        [x for x in gaps if figure.verdict(x[0]) is v] for v in (Verdict.BETTER, Verdict.WORSE)
    )

    def cases(chosen: list[tuple[Estimate, str]]) -> str:
        units = f" {figure.unit}", "", ""
        return listed(
            f"{phrase} ({figure.gap_text(gap.value)}{unit})"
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
