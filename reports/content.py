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
    headline: bool = False  # It is shown with its findings. Others are folded away at the end.


class Point(NamedTuple):
    place: float | str  # This is a position along a line chart's axis, or the label of a bar.
    value: float
    low: float
    high: float


# A number only tells things apart, and a strategy keeps its own. None is neutral. Only "met" and
# "missed" mean better and worse, so they are for figures that an aim is about.
Colour = int | Literal["met", "missed"] | None


class Series(NamedTuple):
    label: str
    colour: Colour
    points: list[Point]
    dashed: bool = False


class Aim(NamedTuple):
    """An aim is the range that a figure should be in, which a chart shades. None is an open end."""

    label: str
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Chart:
    """A chart draws figures and intervals as lines along `across`, or else as one bar a row.

    Its title makes its one point. Its caption is drawn under that, and says what was measured and
    for whom, so that the picture stands alone.
    """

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
    aim: Aim | None = None


class Tile(NamedTuple):
    text: str
    note: str = ""  # The note is in small type, under the text.
    colour: Colour = 0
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
    """Panels are several small dot charts under one title, or bar charts side by side."""

    name: str
    title: str
    caption: str
    panels: Sequence[Chart]
    measure: str = ""
    same_scale: bool = False
    side_by_side: bool = False  # They then share their rows, and each has its caption over it.


class Axis(NamedTuple):
    label: str
    scale: Scale
    values: Sequence[float]  # There is one for each case.
    aim: Aim | None = None


class Mark(NamedTuple):
    """A mark is a case that is named. It has a value and the ends of an interval on each axis."""

    label: str
    across: tuple[float, float, float]
    up: tuple[float, float, float]


class Cloud(NamedTuple):
    across: Axis
    marks: Sequence[Mark]


@dataclass(frozen=True)
class Scatter:
    """A scatter chart draws many cases as dots, in a panel for each figure that goes across."""

    name: str
    title: str
    caption: str
    up: Axis
    clouds: Sequence[Cloud]
    meets: Sequence[bool]  # It says of each case whether it meets the aims.


AnyChart = Chart | HeatMap | Panels | Scatter


class Grid(NamedTuple):
    heading: str
    columns: Sequence[str]
    tiles: Sequence[Sequence[Tile]]


@dataclass(frozen=True)
class Card:
    """A card is advice to take to the table, which prints on one page."""

    title: str
    rules: str
    steps: Sequence[str]  # These say how to use it.
    tables: Sequence[Table]  # They are small, and stand side by side.
    row_headings: tuple[str, str]
    rows: Sequence[tuple[str, str]]  # Each is a group and a label. The grids share these rows.
    grids: Sequence[Grid]
    notes: Sequence[str]
    examples: Sequence[tuple[str, str]]  # Each is a case and its working.
    source: str  # It says whom the card was made for, and how well it does.


@dataclass(frozen=True)
class Part:
    """A part of a report is a question, with the sentences, charts and tables that answer it."""

    question: str
    findings: Sequence[str]
    charts: Sequence[AnyChart] = ()
    tables: Sequence[Table] = ()


@dataclass(frozen=True)
class Content:
    """A report gives its answer, then the detail, and last the method and settings."""

    title: str
    # The first part is the answer: at most three sentences, one chart and one table.
    parts: list[Part]
    tables: list[Table]  # These are all that are saved, whether or not a part shows them.
    charts: list[AnyChart]  # So are these.
    setup: dict[str, str]  # This gives the method and settings in words.
    settings: dict[str, Any]
    hands: int
    rules: str = ""  # This says in words what differs from the published game.
    shortfall: str = ""  # This says what was left undone, if the report is partial.
    cautions: Sequence[str] = ()  # These limit what may be concluded, and go beside the answer.
    terms: dict[str, str] = field(default_factory=dict)  # Each is explained where it first appears.
    glossary: dict[str, str] = field(default_factory=dict)  # These are explained at the end.
    examples: list[Row] = field(default_factory=list)  # Each has a `story` and a `command`.
    command: str = ""
    log: Path | None = None  # This is where the study's log really went.
    card: Card | None = None

    @property
    def partial(self) -> bool:
        return bool(self.shortfall)

    @property
    def findings(self) -> list[str]:
        answer, *details = self.parts
        first = [self.shortfall] if self.shortfall else []
        rest = (finding for part in details for finding in part.findings)
        return [*first, *answer.findings, *self.cautions, *rest]
