"""Draws heat maps: grids of coloured tiles, each with its figure written in it."""

import re
import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from ..content import HeatMap, Tile
from .style import EDGE, FOOT, INK, MUTED, WIDTH, Frame, fill_colour, shorten

ROW_HEIGHT, LETTER_WIDTH, LABEL_LINE = 0.44, 0.08, 0.16  # These sizes are in inches.
ROW_LETTERS, MOST_LINES = 14, 4
BACKGROUND, STRONGEST_TINT = 0.96, 0.62  # Text is hard to read on a stronger tint.
NARROWEST_WITH_NOTES, NARROWEST_WITH_TEXT = 0.45, 0.15
FOOTNOTE_LETTERS, FOOTNOTE_LINE = 90, 0.14


def frame(chart: HeatMap) -> Frame:
    rows = [shorten(row, 2 * ROW_LETTERS) for row in chart.rows]
    rows = rows if chart.compact else [textwrap.fill(row, ROW_LETTERS) for row in rows]
    left = (0.55 if chart.down else 0.25) + LETTER_WIDTH * max(
        len(line) for row in rows for line in row.splitlines()
    )
    tile = (WIDTH - left - EDGE) / len(chart.columns)
    columns, upright = _column_labels(chart, tile)
    lines = max(len(column.splitlines()) for column in columns)
    labels = max(map(len, columns)) * LETTER_WIDTH if upright else lines * LABEL_LINE
    above, below = (0.0, FOOT - LABEL_LINE + labels) if chart.across else (labels, EDGE)
    footnote = textwrap.fill(chart.footnote, FOOTNOTE_LETTERS)
    foot = len(footnote.splitlines()) * FOOTNOTE_LINE + (EDGE if footnote else 0)
    height = max(len(rows) * min(ROW_HEIGHT / 2 if chart.compact else ROW_HEIGHT, 1.5 * tile), 1.3)

    def fill(axes: Axes) -> None:
        _draw(chart, rows, columns, tile, upright, axes)
        offset = 72 * (EDGE - left), -72 * below
        corner: dict[str, Any] = {"xycoords": "axes fraction", "textcoords": "offset points"}
        axes.annotate(footnote, (0, 0), offset, size=8, color=MUTED, va="top", **corner)

    return Frame(fill, height, left, EDGE, above, below + foot)


def _column_labels(chart: HeatMap, tile: float) -> tuple[list[str], bool]:
    """Wrap the labels to fit their tiles, and say whether they must be turned upright instead."""
    letters = int(tile / (0.9 * LETTER_WIDTH))
    broken = [re.sub(r"(?<=[=:])(?=\S)", "\0 ", column) for column in chart.columns]
    wrapped = [
        textwrap.wrap(x, letters + ("\0" in x), break_long_words=False) if letters else [x]
        for x in broken
    ]
    lines = [[line.replace("\0 ", "").replace("\0", "") for line in own] for own in wrapped]
    if all(len(own) <= MOST_LINES and all(len(x) <= letters for x in own) for own in lines):
        return ["\n".join(own) for own in lines], False
    return [shorten(column, 2 * ROW_LETTERS + 6) for column in chart.columns], True


def _tint(tile: Tile) -> list[float]:
    strength = STRONGEST_TINT * min(tile.strength, 1)
    return [
        BACKGROUND * (1 - strength) + part * strength for part in to_rgb(fill_colour(tile.colour))
    ]


def _draw(
    chart: HeatMap, rows: list[str], columns: list[str], width: float, upright: bool, axes: Axes
) -> None:
    tints = np.array([[_tint(tile) for tile in row] for row in chart.tiles])
    edges = np.arange(len(columns) + 1) - 0.5, np.arange(len(rows) + 1) - 0.5
    axes.pcolormesh(*edges, tints, edgecolors="white", linewidth=1.5)
    size = min(10.0, max(25 * width, 6 + 2 * chart.compact))
    for y, row in enumerate(chart.tiles if width >= NARROWEST_WITH_TEXT else ()):
        for x, tile in enumerate(row):
            note = tile.note if width >= NARROWEST_WITH_NOTES else ""
            axes.text(x, y - 0.12 * bool(note), tile.text, size=size, ha="center", va="center")
            if note:
                axes.text(x, y + 0.25, note, size=7.5, color=INK, ha="center", va="center")
    axes.set_xticks(range(len(columns)), columns, size=min(9, 60 * width), rotation=90 * upright)
    axes.set_yticks(range(len(rows)), rows, size=size if width < ROW_HEIGHT else 10)
    axes.set(xlabel=chart.across, ylabel=chart.down, ylim=(len(rows) - 0.5, -0.5))
    axes.tick_params(length=0, labeltop=not chart.across, labelbottom=bool(chart.across))
    axes.spines[:].set_visible(False)
