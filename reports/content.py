"""Defines the tables, charts and findings that a study returns for display, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

FORMAT = 1

# An estimate `x` comes with `x_low` and `x_high`. What is undefined is None.
Row = dict[str, Any]


# A percent and a gap are held as fractions. A gap is shown in percentage points, with its sign.
Scale = Literal["percent", "gap", "number"]


class Column(NamedTuple):
    key: str
    heading: str
    style: Literal["text", "count"] | Scale = "text"


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    columns: Sequence[Column]
    rows: list[Row]
    headline: bool = False  # A headline table is printed on the terminal, and open in the page.


class Point(NamedTuple):
    place: float | str  # This is a position along a line chart's axis, or the label of a dot.
    value: float
    low: float
    high: float


class Series(NamedTuple):
    label: str
    colour: int | None  # A strategy keeps one number, and so one colour. None is neutral.
    points: list[Point]
    dashed: bool = False


@dataclass(frozen=True)
class Chart:
    """A chart draws figures and intervals as lines along `across`, or else as one dot a row."""

    name: str
    title: str
    caption: str
    measure: str
    series: list[Series]
    across: str | None = None
    par: float | None = None
    scale: Scale = "percent"
    categories: Sequence[str] = ()  # These are the places along the axis, if they are names.
    ordered: bool = False  # Categories are joined by a line only if they have an order.
    par_label: str = ""  # This labels the par line in place of its value.
    logarithmic: bool = False


class Tile(NamedTuple):
    text: str
    note: str = ""  # The note is in small type, under the text.
    colour: int = 0
    strength: float = 0.0  # The colour's strength runs from 0 to 1.


@dataclass(frozen=True)
class HeatMap:
    name: str
    title: str
    caption: str
    down: str
    rows: Sequence[str]
    across: str
    columns: Sequence[str]
    tiles: Sequence[Sequence[Tile]]
    compact: bool = False  # A compact map has one line of text in each row.
    footnote: str = ""  # The footnote is drawn within the picture.


@dataclass(frozen=True)
class Panels:
    """Panels are several small dot charts under one title."""

    name: str
    title: str
    caption: str
    panels: Sequence[Chart]
    measure: str = ""
    same_scale: bool = False


AnyChart = Chart | HeatMap | Panels


@dataclass(frozen=True)
class Content:
    title: str
    setup: dict[str, str]  # This gives the settings in words.
    settings: dict[str, Any]
    hands: int
    tables: list[Table]
    findings: list[str]
    charts: list[AnyChart]
    glossary: dict[str, str] = field(default_factory=dict)
    examples: list[Row] = field(default_factory=list)  # Each has a `story` and a `command`.
    command: str = ""
    partial: bool = False
    log: Path | None = None  # This is where the study's log really went.
    with_svg: bool = False
    charts_first: bool = False  # The page can put the charts before the headline tables.
