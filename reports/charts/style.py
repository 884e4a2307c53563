"""Defines the colours, sizes and number formats that all the charts share."""

from collections.abc import Callable
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ..content import Aim, Chart, Colour, Point, Scale, Series

# The colours that tell things apart leave out green and red, which mean that an aim is met or
# missed. The markers do the same work in black ink.
PALETTE = ("#0072B2", "#B87A00", "#B3568A", "#3E9FD6", "#5B4A9E", "#6B6B47")
VERDICT_COLOURS = {"met": "#00875F", "missed": "#D55E00"}
MARKERS = "os^DvPX"
INK, MUTED, NEUTRAL, GRID = "#222222", "#5C5C5C", "#A3A9B0", "#E6E6E6"
STYLE: dict[Any, Any] = {
    "font.size": 11,
    "text.parse_math": False,
    "text.usetex": False,
    "text.color": INK,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": GRID,
    "svg.hashsalt": "simulate",
}

# Sizes are in inches. Margins are fixed because automatic layout doubles the drawing time.
WIDTH, EDGE, FOOT = 5.6, 0.15, 0.62
LEAST_SPAN = 0.06  # This stops a gap of a fraction of a point from filling the chart.


class Frame(NamedTuple):
    """A frame is one pair of axes, with the margins round it."""

    fill: Callable[[Axes], None]
    height: float
    left: float
    right: float
    above: float = 0.0
    below: float = FOOT

    @property
    def whole_height(self) -> float:
        return self.above + self.height + self.below


def colour(given: Colour) -> str:
    if isinstance(given, str):
        return VERDICT_COLOURS[given]
    return INK if given is None else PALETTE[given % len(PALETTE)]


def fill_colour(given: Colour) -> str:
    return NEUTRAL if given is None else colour(given)


def appearance(series: Series) -> dict[str, Any]:
    number = series.colour if isinstance(series.colour, int) else 0
    return {"color": colour(series.colour), "marker": MARKERS[number % len(MARKERS)]}


def rows(chart: Chart) -> list[tuple[Series, Point]]:
    return [(series, point) for series in chart.series for point in series.points]


def shade(
    aim: Aim, limits: tuple[float, float], band: Callable[..., object]
) -> tuple[float, float]:
    """Shade the range that meets an aim, as far as the axis's limits, and give its ends."""
    ends = limits[0] if aim.low is None else aim.low, limits[1] if aim.high is None else aim.high
    band(*ends, color=colour("met"), alpha=0.12, lw=0, zorder=0)
    return ends


def span(chart: Chart) -> tuple[float, float]:
    """Choose limits for the axis of values that take in the intervals, any aim, and par or zero."""
    points = [point for series in chart.series for point in series.points]
    ends = [end for point in points for end in point[1:] if end == end]  # This drops NaN.
    ends += [chart.par or 0, *(end for end in (chart.aim or ())[1:] if end is not None)]
    low, high = min(ends), max(ends)
    spare = max((high - low) * 0.08, (LEAST_SPAN - (high - low)) / 2)
    low, high = low - spare, high + spare
    return (max(low, 0), min(high, 1.02)) if chart.scale == "percent" else (low, high)


def figure_text(value: float, scale: Scale) -> str:
    if scale == "number":
        return f"{value:z.2f}"
    return f"{value:.1%}" if scale == "percent" else f"{100 * value:+z.1f}"


def par_text(chart: Chart) -> str:
    return chart.par_label or f"equal share, {chart.par:.1%}"


def mark_scale(axis: Axis, scale: Scale, most: int = 6) -> None:
    axis.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10]))
    if scale != "number":
        sign, unit = ("", "%") if scale == "percent" else ("+", "")
        ticks = FuncFormatter(
            lambda x, _: f"{round(100 * x, 6):{sign if abs(x) > 1e-9 else ''}zg}{unit}"
        )
        axis.set_major_formatter(ticks)


def shorten(text: str, letters: int) -> str:
    """Cut a long text from the middle, since names differ at either end."""
    half = (letters - 1) // 2
    return text if len(text) <= letters else f"{text[:half]}…{text[-half:]}"
