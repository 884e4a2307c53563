"""What a study hands over to be shown."""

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
    headline: bool = False  # Printed on the terminal, and open in the page.


class Point(NamedTuple):
    place: float | str  # Along the axis of a line chart, or the label of a dot.
    value: float
    low: float
    high: float


class Series(NamedTuple):
    label: str
    colour: int | None  # A strategy's number, so that it keeps its colour. None for no one's.
    points: list[Point]
    dashed: bool = False


@dataclass(frozen=True)
class Chart:
    """Figures with their intervals, as lines along `across`, or else as a dot a row."""

    name: str
    title: str
    caption: str
    measure: str
    series: list[Series]
    across: str | None = None
    par: float | None = None
    scale: Scale = "percent"
    categories: Sequence[str] = ()  # The places along the axis, if they are names.
    ordered: bool = False  # Whether those come in an order, and so can be joined.
    par_label: str = ""  # In place of its value.
    logarithmic: bool = False


class Tile(NamedTuple):
    text: str
    note: str = ""  # In small type.
    colour: int = 0
    strength: float = 0.0  # Of the colour, up to 1.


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
    compact: bool = False  # One line of text a row.
    footnote: str = ""  # Within the picture.


@dataclass(frozen=True)
class Panels:
    """Several small dot charts under one title."""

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
    setup: dict[str, str]  # The settings, in words.
    settings: dict[str, Any]
    hands: int
    tables: list[Table]
    findings: list[str]
    charts: list[AnyChart]
    glossary: dict[str, str] = field(default_factory=dict)
    examples: list[Row] = field(default_factory=list)  # Each has a `story` and a `command`.
    command: str = ""
    partial: bool = False
    log: Path | None = None  # Where the study's log went.
    with_svg: bool = False
    charts_first: bool = False  # In the page, before the headline tables.
