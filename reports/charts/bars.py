"""Draws bar charts. A bar runs from par, or else from zero, between its name and its figure."""

import math
import textwrap
from functools import partial
from typing import Any

from matplotlib.axes import Axes

from ..content import Chart
from . import style
from .style import EDGE, INK, MUTED, Frame, figure_text, shorten

LABEL_LETTERS, MOST_LINES = 25, 3
LETTER_WIDTH, LABEL_LINE, ROW_GAP = 0.087, 0.18, 0.16  # These sizes are in inches.
BAR, GROUP_GAP, FIGURE_WIDTH = 0.22, 0.15, 0.75


def frame(chart: Chart) -> Frame:
    names = [shorten(str(x.place), MOST_LINES * LABEL_LETTERS) for _, x in style.rows(chart)]
    labels = [textwrap.wrap(name, LABEL_LETTERS) or [""] for name in names]
    left = 2 * EDGE + LETTER_WIDTH * max((len(x) for label in labels for x in label), default=0)
    heights = [ROW_GAP + LABEL_LINE * len(label) for label in labels]
    middles: list[float] = []
    depth = 0.0
    for series in (each for each in chart.series if each.points):
        depth += GROUP_GAP * (len(series.points) > 1 and bool(middles))
        for height in heights[len(middles) :][: len(series.points)]:
            middles.append(depth + height / 2)
            depth += height
    fill = partial(_draw, chart, ["\n".join(label) for label in labels], middles, depth)
    is_marked = chart.par is not None or chart.aim is not None
    return Frame(fill, depth + ROW_GAP, left, FIGURE_WIDTH, 0.22 * is_marked)


def _draw(chart: Chart, labels: list[str], middles: list[float], depth: float, axes: Axes) -> None:
    start = chart.par or 0
    beside: dict[str, Any] = {"va": "center", "transform": axes.get_yaxis_transform()}
    for row, (series, (_, value, low, high)) in enumerate(style.rows(chart)):
        middle, colour = middles[row], style.fill_colour(series.colour)
        axes.text(-0.03, middle, labels[row], ha="right", **beside)
        if math.isnan(value):
            continue
        axes.barh(
            middle, value - start, BAR, start, color=colour, alpha=0.45 if series.dashed else 1
        )
        axes.plot([low, high], [middle, middle], color=INK, lw=1, solid_capstyle="butt")
        axes.text(1.02, middle, figure_text(value, chart.scale), weight="bold", **beside)
    axes.set(xlim=style.span(chart), ylim=(depth + ROW_GAP / 2, -ROW_GAP / 2), yticks=[])
    axes.set_xlabel(chart.measure)
    style.mark_scale(axes.xaxis, chart.scale, most=4)
    axes.spines.left.set_visible(False)
    axes.grid(axis="x")
    axes.axvline(start, color=MUTED, lw=1.2)
    above: dict[str, Any] = {"xycoords": axes.get_xaxis_transform(), "textcoords": "offset points"}
    above |= {"ha": "center", "size": 10}
    if chart.aim:
        ends = style.shade(chart.aim, axes.get_xlim(), axes.axvspan)
        axes.annotate(
            chart.aim.label, (sum(ends) / 2, 1), (0, 4), color=style.colour("met"), **above
        )
    elif chart.par is not None:
        axes.annotate(style.par_text(chart), (chart.par, 1), (0, 4), color=MUTED, **above)
