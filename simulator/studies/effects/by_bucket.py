"""Measures what a change of play gains with each kind of hand, and says with which it pays."""

import math
from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from simulator.reports import Point
from simulator.stats.histogram import Histogram
from simulator.stats.intervals import Estimate
from simulator.stats.verdicts import Verdict
from simulator.studies.core.figure import WIN_SHARE, Figure
from simulator.studies.core.wording import listed
from simulator.studies.effects.arms import Comparison
from simulator.studies.effects.buckets import Axis, Where

GLOSSARY = {
    "Effect": "The change in a player's results when they alone play differently, with the same "
    "deals and opponents.",
    "Applied": "The share of hands in which the tactic cut the player's choice at least once.",
}
VAGUEST_DRAWN = 15  # A figure whose interval is more margins wide than this is left to the table.
MOST_CASES = 2


def along(comparison: Comparison, axis: Axis) -> list[Point]:
    """Give the effect on the main figure at each label of an axis."""
    figure = comparison.arm.buckets.main
    every = [Point(label, *comparison.gap(figure, {axis.key: label})) for label in axis.labels]
    every = [point for point in every if not math.isnan(point.value)]
    return [x for x in every if x.high - x.low <= VAGUEST_DRAWN * figure.margin] or every


def measure(figure: Figure[Histogram]) -> str:
    """Label an axis of effects on a figure."""
    return "Win share gained (points)" if figure is WIN_SHARE else f"Gain ({figure.unit})"


def unit(figure: Figure[Histogram]) -> str:
    """Tell points of win share from a game's own points."""
    return "points of win share" if figure is WIN_SHARE else figure.unit


def change(figure: Figure[Histogram], gap: Estimate) -> str:
    """Say what a player does, as in "gains 2.0 points of win share"."""
    size = figure.gap_text(gap.value)[1:]
    if not (gap.is_clear and float(size)):
        return f"shows no clear change in {'win share' if figure is WIN_SHARE else figure.name}"
    return f"{'gains' if gap.value > 0 else 'loses'} {size} {unit(figure)}"


def in_all(comparison: Comparison) -> str:
    """Say what the player gains over all hands, in win share and in the game's own points."""
    figures = dict.fromkeys([WIN_SHARE, comparison.arm.buckets.main])
    return listed(change(figure, comparison.gap(figure)) for figure in figures)


class Case(NamedTuple):
    """Some hands, with the effect on the main figure in them."""

    phrase: str  # It finishes "It pays ...".
    where: Where
    gap: Estimate


def every_hand(comparison: Comparison) -> Case:
    return Case("over all hands", {}, comparison.gap(comparison.arm.buckets.main, {}))


def cases(comparison: Comparison) -> tuple[list[Case], list[Case]]:
    """Find the kinds of hand where it pays most, and where it costs most.

    Each label must show a material effect alone, allowing for having looked at them all.
    Neighbours that do are pooled, so as to give advice such as "with 6 or more trumps".
    """
    figure, axes = comparison.arm.buckets.main, comparison.arm.buckets.live_axes
    among = sum(len(axis.labels) for axis in axes)
    found: dict[Verdict, list[Case]] = defaultdict(list)
    for axis in axes:
        verdicts = {
            x: figure.verdict(comparison.gap(figure, {axis.key: x}, among)) for x in axis.labels
        }
        for outcome, run in groupby(axis.labels, verdicts.__getitem__):
            labels = list(run)
            if len(labels) < len(axis.labels):  # Otherwise this axis tells no hands apart.
                where: Where = {axis.key: labels}
                gap = comparison.gap(figure, where, among)
                found[outcome].append(Case(axis.phrase_for(labels), where, gap))
    paying, costly = (
        sorted(found[outcome], key=lambda case: -abs(case.gap.value))[:MOST_CASES]
        for outcome in (Verdict.BETTER, Verdict.WORSE)
    )
    return paying, costly
