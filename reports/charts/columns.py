"""Draws panels of bars side by side, so that each row is named once and has a bar in each."""

import math
import textwrap
from functools import partial
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes

from ..content import Chart, Panels
from . import style
from .style import EDGE, GRID, INK, MUTED, WIDTH, Frame, figure_text, shorten

LABEL_LETTERS, MOST_LINES = 26, 9
LETTER_WIDTH, LINE, ROW_GAP, LEAST_ROW = 0.077, 0.165, 0.16, 0.5  # These sizes are in inches.
BAR, GAP = 0.15, 0.14


def frame(chart: Panels) -> Frame:
    names = [str(point.place) for _, point in style.rows(chart.panels[0])]
    labels = [textwrap.wrap(shorten(x, MOST_LINES * LABEL_LETTERS), LABEL_LETTERS) for x in names]
    left = 2 * EDGE + LETTER_WIDTH * max((len(x) for label in labels for x in label), default=0)
    width = (WIDTH - left - EDGE + GAP) / len(chart.panels) - GAP
    letters = int(width / LETTER_WIDTH)
    headings = [textwrap.wrap(each.title, letters - 1) for each in chart.panels]
    notes = [textwrap.wrap(each.caption, letters + 1) for each in chart.panels]
    edges = [0.0]
    for label in labels:
        edges.append(edges[-1] + max(ROW_GAP + LINE * len(label), LEAST_ROW))
    middles = [(top + bottom) / 2 for top, bottom in pairwise(edges)]
    note_height = LINE * max(map(len, notes))

    def fill(axes: Axes) -> None:
        axes.set(xlim=(0, WIDTH - left - EDGE), ylim=(edges[-1], 0))
        axes.set_axis_off()
        axes.hlines(edges, EDGE - left, WIDTH - left - EDGE, color=GRID, lw=1, clip_on=False)
        for label, middle in zip(labels, middles, strict=True):
            axes.text(EDGE - left, middle, "\n".join(label), size=10, va="center")
        for number, panel in enumerate(chart.panels):
            start = number * (width + GAP)
            write = partial(axes.text, start, size=9.5)
            write(-note_height - 0.06, "\n".join(headings[number]), weight="bold", va="bottom")
            write(-note_height - 0.04, "\n".join(notes[number]), color=MUTED, va="top")
            inset = axes.inset_axes((start, 0, width, edges[-1]), transform=axes.transData)
            _bars(panel, middles, edges[-1], inset)

    above = LINE * max(map(len, headings)) + note_height + 0.1
    return Frame(fill, edges[-1], left, EDGE, above, EDGE)


def _bars(chart: Chart, middles: list[float], depth: float, axes: Axes) -> None:
    rows = style.rows(chart)
    ends = [0.0, *(end for _, point in rows for end in point[1:] if not math.isnan(end))]
    ends += [end for end in (chart.aim or ())[1:] if end is not None]
    limits = min(ends), max(ends) + 0.03 * (max(ends) - min(ends) or 1)
    axes.set(xlim=limits, ylim=(depth, 0))
    axes.set_axis_off()
    axes.axvline(0, color=MUTED, lw=1, clip_on=False)
    if chart.aim:
        style.shade(chart.aim, limits, axes.axvspan)
    above: dict[str, Any] = {"weight": "bold", "size": 10, "transform": axes.get_yaxis_transform()}
    for middle, (series, (_, value, low, high)) in zip(middles, rows, strict=True):
        if math.isnan(value):
            continue
        axes.barh(middle + 0.1, value, BAR, color=style.fill_colour(series.colour))
        axes.plot([low, high], [middle + 0.1] * 2, color=INK, lw=1, solid_capstyle="butt")
        text = figure_text(value, chart.scale)
        axes.text(0.04, middle - 0.03, text, color=style.colour(series.colour), **above)
