"""Draws charts. They are narrow, with large type, so that they can be read on a phone."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import matplotlib as mpl
from matplotlib.figure import Figure

from ..content import AnyChart, HeatMap, Panels
from . import dots, heat_maps, lines
from .style import EDGE, STYLE, WIDTH, Frame

TITLE_LINE, TITLE_LETTERS = 0.23, 50
DPI = 180


def image(chart: AnyChart, kind: str) -> bytes:
    """Render a chart in the format `kind`, which is "png" or "svg"."""
    out = io.BytesIO()
    with _styled():
        figure = Figure()
        draw([chart], figure)
        if kind == "png":
            figure.savefig(out, format=kind, dpi=DPI, pil_kwargs={"compress_level": 3})
        else:
            figure.savefig(out, format=kind, metadata={"Date": None, "Creator": None})
    return out.getvalue()


def draw(charts: Sequence[AnyChart], figure: Figure) -> None:
    """Draw the charts on the figure, one under another."""
    titles = [textwrap.fill(chart.title, TITLE_LETTERS) for chart in charts]
    title_heights = [2 * EDGE + TITLE_LINE * len(title.splitlines()) for title in titles]
    frames = [_frames(chart) for chart in charts]
    top = total = sum(title_heights) + sum(frame.whole_height for each in frames for frame in each)
    figure.set_size_inches(WIDTH, total)
    with _styled():
        for title, title_height, own in zip(titles, title_heights, frames, strict=True):
            figure.text(EDGE / WIDTH, (top - EDGE) / total, title, size=12, weight="bold", va="top")
            top -= title_height
            for frame in own:
                top -= frame.whole_height
                bottom, width = top + frame.below, WIDTH - frame.left - frame.right
                box = frame.left / WIDTH, bottom / total, width / WIDTH, frame.height / total
                frame.fill(figure.add_axes(box))


def _frames(chart: AnyChart) -> list[Frame]:
    if isinstance(chart, HeatMap):
        return [heat_maps.frame(chart)]
    if isinstance(chart, Panels):
        return dots.panels(chart)
    return [lines.frame(chart) if chart.across else dots.frame(chart)]


@contextmanager
def _styled() -> Iterator[None]:
    with mpl.rc_context(STYLE), warnings.catch_warnings():
        # A user's name for a strategy may have a character that the font lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield
