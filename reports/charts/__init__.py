"""Draws charts. They are narrow, with large type, so that they can be read on a phone."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import matplotlib as mpl
from matplotlib.figure import Figure

from ..content import AnyChart, HeatMap, Panels, Scatter
from . import bars, columns, dots, heat_maps, lines, scatter
from .style import EDGE, MUTED, STYLE, WIDTH, Frame

TITLE_LINE, TITLE_LETTERS = 0.25, 46
CAPTION_LINE, CAPTION_LETTERS = 0.19, 70
DPI = 180


class Images(NamedTuple):
    png: bytes
    svg: bytes


def images(chart: AnyChart) -> Images:
    png, svg = io.BytesIO(), io.BytesIO()
    with _styled():
        figure = Figure()
        draw([chart], figure)
        figure.savefig(png, format="png", dpi=DPI, pil_kwargs={"compress_level": 3})
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return Images(png.getvalue(), svg.getvalue())


def draw(charts: Sequence[AnyChart], figure: Figure) -> None:
    """Draw the charts on the figure, one under another."""
    titles = [textwrap.wrap(chart.title, TITLE_LETTERS) for chart in charts]
    captions = [textwrap.wrap(chart.caption, CAPTION_LETTERS) for chart in charts]
    frames = [_frames(chart) for chart in charts]
    total = sum(2 * EDGE + TITLE_LINE * len(title) for title in titles)
    total += sum(CAPTION_LINE * len(caption) for caption in captions)
    top = total = total + sum(frame.whole_height for each in frames for frame in each)
    figure.set_size_inches(WIDTH, total)
    with _styled():
        for title, caption, own in zip(titles, captions, frames, strict=True):
            top -= EDGE
            figure.text(
                EDGE / WIDTH, top / total, "\n".join(title), size=13, weight="bold", va="top"
            )
            top -= TITLE_LINE * len(title)
            figure.text(
                EDGE / WIDTH, top / total, "\n".join(caption), size=10, color=MUTED, va="top"
            )
            top -= CAPTION_LINE * len(caption) + EDGE
            for frame in own:
                top -= frame.whole_height
                bottom, width = top + frame.below, WIDTH - frame.left - frame.right
                box = frame.left / WIDTH, bottom / total, width / WIDTH, frame.height / total
                frame.fill(figure.add_axes(box))


def _frames(chart: AnyChart) -> list[Frame]:
    if isinstance(chart, HeatMap):
        return [heat_maps.frame(chart)]
    if isinstance(chart, Scatter):
        return scatter.frames(chart)
    if isinstance(chart, Panels):
        return [columns.frame(chart)] if chart.side_by_side else dots.panels(chart)
    return [lines.frame(chart) if chart.across else bars.frame(chart)]


@contextmanager
def _styled() -> Iterator[None]:
    with mpl.rc_context(STYLE), warnings.catch_warnings():
        # A user's name for a strategy may have a character that the font lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield
