"""Draws panels of small dot charts, in which each row has one figure and its interval."""

from dataclasses import replace
from functools import partial
from typing import Any

from matplotlib.axes import Axes

from ..content import Chart, Panels
from . import style
from .style import EDGE, GRID, MUTED, Frame, figure_text, shorten

HEADING_LETTERS = 64
PANEL_ROW_HEIGHT, PANEL_LETTERS, LETTER_WIDTH = 0.21, 31, 0.073


def panels(chart: Panels) -> list[Frame]:
    longest = max(len(str(point.place)) for each in chart.panels for _, point in style.rows(each))
    left, frames = 2.3 * EDGE + LETTER_WIDTH * min(longest, PANEL_LETTERS), []
    lows, highs = zip(*map(style.span, chart.panels), strict=True)
    for each in chart.panels:
        span = (min(lows), max(highs)) if chart.same_scale else style.span(each)
        measure = chart.measure if each is chart.panels[-1] else ""
        fill = partial(_labelled_beside, replace(each, measure=measure), span, left)
        height = PANEL_ROW_HEIGHT * (len(style.rows(each)) + 0.3)
        frames.append(Frame(fill, height, left, 0.7, 0.27, style.FOOT if measure else 0.33))
    return frames


def _dots(chart: Chart, span: tuple[float, float], axes: Axes) -> None:
    rows = style.rows(chart)
    for row, (series, (_, value, low, high)) in enumerate(rows):
        appearance = style.appearance(series)
        axes.plot([low, high], [row, row], color=appearance["color"], lw=2.5, solid_capstyle="butt")
        face = "white" if series.dashed else appearance["color"]
        axes.plot(value, row, markersize=6, markerfacecolor=face, clip_on=False, **appearance)
    axes.set(xlim=span, yticks=[])
    style.mark_scale(axes.xaxis, chart.scale)
    axes.spines.left.set_visible(False)
    axes.hlines(range(len(rows)), *span, color=GRID, lw=1, zorder=0)
    if chart.par is not None:
        axes.axvline(chart.par, color=MUTED, ls=":", lw=1.2, zorder=1)
    if chart.aim:
        style.shade(chart.aim, span, axes.axvspan)


def _labelled_beside(chart: Chart, span: tuple[float, float], left: float, axes: Axes) -> None:
    _dots(chart, span, axes)
    place = axes.get_yaxis_transform()
    for row, (series, point) in enumerate(style.rows(chart)):
        colour = style.colour(series.colour)
        name, figure = (
            shorten(str(point.place), PANEL_LETTERS),
            figure_text(point.value, chart.scale),
        )
        axes.text(-0.035, row, name, color=colour, size=9, ha="right", va="center", transform=place)
        axes.text(1.02, row, figure, color=colour, size=9, va="center", transform=place)
    axes.set_ylim(len(style.rows(chart)) - 0.35, -0.65)
    axes.set_xlabel(chart.measure, size=10)
    axes.tick_params(labelsize=9)
    corner: dict[str, Any] = {"xycoords": "axes fraction", "textcoords": "offset points"}
    heading = shorten(chart.title, HEADING_LETTERS)
    axes.annotate(heading, (0, 1), (72 * (EDGE - left), 4), size=10, weight="bold", **corner)
