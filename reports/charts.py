"""Draws charts. They are narrow, with large type, so that they can be read on a phone."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from reports.content import Chart, Series

# Okabe and Ito's colours, which stay distinct with colour blindness. Shapes do so in black ink.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#B88100")
MARKERS = "os^Dv"
INK, MUTED, GRID = "#222222", "#666666", "#E6E6E6"
STYLE: dict[Any, Any] = {
    "font.size": 11,
    "text.parse_math": False,
    "text.color": INK,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": GRID,
}

# Inches. Margins are fixed because automatic layout doubles the drawing time.
WIDTH, EDGE, FOOT, TITLE_LINE, LABEL_LINE = 5.6, 0.15, 0.62, 0.23, 0.18
LINES_HEIGHT, DOT_HEIGHT = 2.5, 0.5
TITLE_LETTERS, LABEL_LETTERS, DOT_LABEL_LETTERS = 50, 12, 60
DPI = 180
LEAST_SPAN = 0.06  # So that a gap of a fraction of a point does not fill the chart.


def png(chart: Chart) -> bytes:
    out = io.BytesIO()
    with _styled():
        figure = Figure()
        draw([chart], figure)
        figure.savefig(out, format="png", dpi=DPI, pil_kwargs={"compress_level": 3})
    return out.getvalue()


def draw(charts: Sequence[Chart], figure: Figure) -> None:
    """One chart under another."""
    heights = [_head(chart) + _body(chart) + FOOT for chart in charts]
    figure.set_size_inches(WIDTH, total := sum(heights))
    top = total
    with _styled():
        for chart, height in zip(charts, heights, strict=True):
            title = _title(chart)
            figure.text(EDGE / WIDTH, (top - EDGE) / total, title, size=12, weight="bold", va="top")
            left, right = (0.85, 1.25) if chart.across else (0.3, 0.3)
            bottom, width = top - height + FOOT, WIDTH - left - right
            box = left / WIDTH, bottom / total, width / WIDTH, _body(chart) / total
            (_lines if chart.across else _dots)(chart, figure.add_axes(box))
            top -= height


@contextmanager
def _styled() -> Iterator[None]:
    with mpl.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # In a user's name for a strategy.
        yield


def _title(chart: Chart) -> str:
    return textwrap.fill(chart.title, TITLE_LETTERS)


def _head(chart: Chart) -> float:
    return 2 * EDGE + TITLE_LINE * len(_title(chart).splitlines()) + (0 if chart.across else 0.15)


def _body(chart: Chart) -> float:
    dots = sum(len(series.points) for series in chart.series)
    return LINES_HEIGHT if chart.across else DOT_HEIGHT * (dots + 0.3)


def _look(series: Series) -> dict[str, Any]:
    if series.colour is None:
        return {"color": INK, "marker": "o"}
    return {"color": PALETTE[series.colour], "marker": MARKERS[series.colour]}


def _span(chart: Chart) -> tuple[float, float]:
    ends = [end for series in chart.series for point in series.points for end in point[2:]]
    ends.append(chart.par or 0)
    low, high = min(ends), max(ends)
    spare = max((high - low) * 0.08, (LEAST_SPAN - (high - low)) / 2)
    low, high = low - spare, high + spare
    return (max(low, 0), min(high, 1.02)) if chart.percent else (low, high)


def _dots(chart: Chart, axes: Axes) -> None:
    rows = [(series, point) for series in chart.series for point in series.points]
    for row, (series, (label, value, low, high)) in enumerate(rows):
        look = _look(series)
        axes.plot([low, high], [row, row], color=look["color"], lw=2.5, solid_capstyle="butt")
        axes.plot(value, row, markersize=6, clip_on=False, **look)
        name = f"{_shorten(str(label), DOT_LABEL_LETTERS - 8)}: {value:.1%}"
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        place = axes.get_yaxis_transform()
        axes.text(0, row - 0.25, name, color=look["color"], transform=place, bbox=backing)
    axes.set(xlim=_span(chart), ylim=(len(rows) - 0.55, -0.75), yticks=[], xlabel=chart.measure)
    axes.xaxis.set(major_formatter=PercentFormatter(1, decimals=0), major_locator=_round_steps())
    axes.spines.left.set_visible(False)
    axes.hlines(range(len(rows)), *_span(chart), color=GRID, lw=1, zorder=0)
    if chart.par is not None:
        axes.axvline(chart.par, color=MUTED, ls=":", lw=1.2, zorder=1)
        place = axes.get_xaxis_transform()
        axes.text(
            chart.par, 1.02, f"par {chart.par:.1%}", color=MUTED, ha="center", transform=place
        )


def _lines(chart: Chart, axes: Axes) -> None:
    labels = []
    for number, series in enumerate(chart.series):
        if not series.points:
            continue
        places, values, lows, highs = zip(*series.points, strict=True)
        look: dict[str, Any] = {"ls": "-", "markersize": 4, **_look(series)}
        if series.dashed:
            look |= {"ls": "--", "markerfacecolor": "white"}
        if chart.categories:  # Side by side, and not joined, since they are in no order.
            aside = (number - (len(chart.series) - 1) / 2) * 0.14
            places = tuple(chart.categories.index(place) + aside for place in places)
            look |= {"ls": "", "markersize": 7}
        axes.vlines(places, lows, highs, color=look["color"], lw=1.2)
        axes.plot(places, values, lw=1.5, clip_on=False, **look)
        name = textwrap.fill(_shorten(series.label, 3 * LABEL_LETTERS), LABEL_LETTERS)
        labels += [(values[-1], name, look["color"])] if name else []
    if chart.par is not None:
        axes.axhline(chart.par, color=MUTED, ls=":", lw=1.2, zorder=1)
        labels.append((chart.par, f"par {chart.par:.1%}" if chart.percent else "break even", MUTED))
    axes.set(ylim=_span(chart), xlabel=chart.across, ylabel=chart.measure)
    if chart.categories:
        axes.set_xticks(range(len(chart.categories)), chart.categories)
        axes.set_xlim(-0.5, len(chart.categories) - 0.5)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(9, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(_round_steps())
    if chart.percent:
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")
    _label_ends(labels, axes)


def _label_ends(labels: list[tuple[float, str, str]], axes: Axes) -> None:
    """Name each line at its right-hand end, moving names apart where they would overlap."""
    bottom, top = axes.get_ylim()
    labels = sorted(labels)
    halves = [len(name.splitlines()) * LABEL_LINE / LINES_HEIGHT / 2 for _, name, _ in labels]
    floor = 0.0
    for number, ((value, name, colour), half) in enumerate(zip(labels, halves, strict=True)):
        ceiling = 1 - half - 2 * sum(halves[number + 1 :])
        height = min(max((value - bottom) / (top - bottom), floor + half), ceiling)
        axes.text(1.02, height, name, color=colour, va="center", transform=axes.transAxes)
        floor = height + half


def _round_steps() -> MaxNLocator:
    return MaxNLocator(6, steps=[1, 2, 5, 10])


def _shorten(text: str, letters: int) -> str:
    """Cut from the middle, since names differ at either end."""
    half = (letters - 1) // 2
    return text if len(text) <= letters else f"{text[:half]}…{text[-half:]}"
