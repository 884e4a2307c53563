"""Turns a study's tables, charts and findings into text, files and pages. It knows no game.

It is imported as `simulator.reports`, so its own imports are relative.
"""

from typing import TYPE_CHECKING

from . import beside, folder
from .content import (
    Aim,
    AnyChart,
    Card,
    Chart,
    Colour,
    Column,
    Content,
    Grid,
    HeatMap,
    Panels,
    Part,
    Point,
    Row,
    Scale,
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
    "Card",
    "Chart",
    "Colour",
    "Column",
    "Content",
    "Grid",
    "HeatMap",
    "Panels",
    "Part",
    "Point",
    "Result",
    "Row",
    "Scale",
    "Series",
    "Table",
    "Tile",
    "beside",
    "folder",
    "printable",
    "terminal",
]
