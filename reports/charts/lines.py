"""Draws line charts, in which each line is named at its end."""

import textwrap
from functools import partial
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import ConnectionPatch
from matplotlib.ticker import EngFormatter, MaxNLocator, NullFormatter

from ..content import Chart
from . import style
from .style import MUTED, Frame, shorten

HEIGHT, LABEL_LINE, LABEL_LETTERS = 2.5, 0.18, 14
TICK_LETTERS = 36  # This many letters fit in one line along the whole axis.


class Label(NamedTuple):
    value: float
    text: str
    colour: str
    place: float | None = None  # Where its line ends along the axis, if it names a series.


def frame(chart: Chart) -> Frame:
    lines = max((len(name.splitlines()) for name in _tick_names(chart)), default=1)
    return Frame(
        partial(_draw, chart), HEIGHT, 0.85, 1.45, 0, style.FOOT + LABEL_LINE * (lines - 1)
    )


def _tick_names(chart: Chart) -> list[str]:
    letters = max(TICK_LETTERS // max(len(chart.categories), 1), 8)
    return [textwrap.fill(shorten(name, 3 * letters), letters) for name in chart.categories]


def _draw(chart: Chart, axes: Axes) -> None:
    labels: list[Label] = []
    for number, series in enumerate(chart.series):
        if not series.points:
            continue
        places, values, lows, highs = zip(*series.points, strict=True)
        appearance: dict[str, Any] = {"ls": "-", "markersize": 4, **style.appearance(series)}
        if series.dashed:
            appearance |= {"ls": "--", "markerfacecolor": "white"}
        if chart.categories:
            offset = 0 if chart.ordered else (number - (len(chart.series) - 1) / 2) * 0.14
            places = tuple(chart.categories.index(place) + offset for place in places)
            appearance |= {} if chart.ordered else {"ls": "", "markersize": 7}
        axes.vlines(places, lows, highs, color=appearance["color"], lw=1.2)
        axes.plot(places, values, lw=1.5, clip_on=False, **appearance)
        name = textwrap.fill(
            shorten(series.label, 3 * LABEL_LETTERS), LABEL_LETTERS, break_on_hyphens=False
        )
        labels += [Label(values[-1], name, appearance["color"], places[-1])] if name else []
    if chart.par is not None:
        axes.axhline(chart.par, color=MUTED, ls=":", lw=1.2, zorder=1)
        labels.append(Label(chart.par, textwrap.fill(style.par_text(chart), LABEL_LETTERS), MUTED))
    axes.set(ylim=style.span(chart), xlabel=chart.across, ylabel=chart.measure)
    if chart.aim:
        middle = sum(style.shade(chart.aim, axes.get_ylim(), axes.axhspan)) / 2
        labels.append(
            Label(middle, textwrap.fill(chart.aim.label, LABEL_LETTERS), style.colour("met"))
        )
    _mark_places(chart, axes)
    style.mark_scale(axes.yaxis, chart.scale)
    axes.grid(axis="y")
    label_ends(labels, axes)


def _mark_places(chart: Chart, axes: Axes) -> None:
    if chart.categories:
        axes.set_xticks(range(len(chart.categories)), _tick_names(chart))
        axes.set_xlim(-0.5, len(chart.categories) - 0.5)
    elif chart.logarithmic:
        axes.set_xscale("log")
        axes.xaxis.set(major_formatter=EngFormatter(sep=""), minor_formatter=NullFormatter())
    else:
        whole = all(isinstance(x.place, int) for series in chart.series for x in series.points)
        axes.xaxis.set_major_locator(MaxNLocator(9 if whole else 5, integer=whole, min_n_ticks=1))


def label_ends(labels: list[Label], axes: Axes) -> None:
    """Write each line's name at its end, moving names apart where they would overlap."""
    bottom, top = axes.get_ylim()
    labels = sorted(labels, key=lambda label: label.value)
    halves = [len(label.text.splitlines()) * LABEL_LINE / HEIGHT / 2 for label in labels]
    floor = 0.0
    for number, ((value, name, colour, place), half) in enumerate(zip(labels, halves, strict=True)):
        ceiling = 1 - half - 2 * sum(halves[number + 1 :])
        height = min(max((value - bottom) / (top - bottom), floor + half), ceiling)
        axes.text(1.04, height, name, color=colour, va="center", transform=axes.transAxes)
        if place is not None:  # A faint line leads from the last point to the name.
            ends = (place, value), (1.03, height), axes.transData, axes.transAxes
            axes.add_artist(ConnectionPatch(*ends, color=colour, lw=0.6, ls=":", clip_on=False))
        floor = height + half
