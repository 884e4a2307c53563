"""Turns a study's tables, charts and findings into text, files and pages. It knows no game.

It is imported as `simulator.reports`, so its own imports are relative.
"""

from typing import TYPE_CHECKING

from . import beside, folder
from .content import (
    Aim,
    AnyChart,
    Axis,
    Card,
    Chart,
    Cloud,
    Colour,
    Column,
    Content,
    Grid,
    HeatMap,
    Mark,
    Panels,
    Part,
    Point,
    Row,
    Scale,
    Scatter,
    Series,
    Table,
    Tile,
)
from .result import Result
from .text import printable

if TYPE_CHECKING:  # It is slow to import, so it waits until it is asked for by name.
    from . import terminal

__all__ = [
    "Aim",
    "AnyChart",
    "Axis",
    "Card",
    "Chart",
    "Cloud",
    "Colour",
    "Column",
    "Content",
    "Grid",
    "HeatMap",
    "Mark",
    "Panels",
    "Part",
    "Point",
    "Result",
    "Row",
    "Scale",
    "Scatter",
    "Series",
    "Table",
    "Tile",
    "beside",
    "folder",
    "printable",
    "terminal",
]
