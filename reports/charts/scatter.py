"""Draws one figure against others, with a dot for each case and a few of the cases named."""

import math
import textwrap
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from ..content import Axis, Cloud, Scatter
from . import style
from .lines import HEIGHT, LABEL_LETTERS, Label, label_ends
from .style import INK, NEUTRAL, Frame, shorten

FEW_DOTS = 200  # More than these are drawn smaller.


def frames(chart: Scatter) -> list[Frame]:
    return [Frame(partial(_draw, chart, each), HEIGHT, 0.85, 1.4, 0.22) for each in chart.clouds]


def _limits(axis: Axis, marked: list[tuple[float, float, float]]) -> tuple[float, float]:
    ends = [*axis.values, *(end for each in marked for end in each if not math.isnan(end))]
    ends += [end for end in (axis.aim or ())[1:] if end]
    spare = 0.06 * (max(ends) - min(ends) or 1)
    return min(ends) - spare, max(ends) + spare


def _draw(chart: Scatter, cloud: Cloud, axes: Axes) -> None:
    across, up = cloud.across, chart.up
    marks = [x for x in cloud.marks if not math.isnan(x.across[0] + x.up[0])]
    is_met = np.array(chart.meets)
    size = 22 if len(is_met) <= FEW_DOTS else 6
    for chosen, colour in (~is_met, NEUTRAL), (is_met, style.colour("met")):
        places = np.array(across.values)[chosen], np.array(up.values)[chosen]
        axes.scatter(*places, s=size, color=colour, alpha=0.6, lw=0, rasterized=True)
    labels = []
    for name, (x, left, right), (y, low, high) in marks:
        axes.plot([left, right, math.nan, x, x], [y, y, math.nan, low, high], color=INK, lw=1)
        axes.plot(x, y, "o", color=INK, markersize=7, markeredgecolor="white")
        text = textwrap.fill(shorten(name, 3 * LABEL_LETTERS), LABEL_LETTERS - 1)
        labels.append(Label(y, text, INK, x))
    axes.set(xlim=_limits(across, [each.across for each in marks]), xlabel=across.label)
    axes.set(ylim=_limits(up, [each.up for each in marks]))
    axes.set_ylabel(textwrap.fill(up.label, 2 * LABEL_LETTERS + 6), size=10)
    if across.aim:
        style.shade(across.aim, axes.get_xlim(), axes.axvspan)
        place = 0 if across.aim.high is not None else 1, 1.02
        side = "left" if across.aim.high is not None else "right"
        colour = style.colour("met")
        axes.text(*place, across.aim.label, color=colour, ha=side, transform=axes.transAxes)
    if up.aim:
        middle = np.clip(
            style.shade(up.aim, axes.get_ylim(), axes.axhspan), *axes.get_ylim()
        ).mean()
        labels.append(
            Label(middle, textwrap.fill(up.aim.label, LABEL_LETTERS), style.colour("met"))
        )
    style.mark_scale(axes.xaxis, across.scale)
    style.mark_scale(axes.yaxis, up.scale)
    label_ends(labels, axes)
