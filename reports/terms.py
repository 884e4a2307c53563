"""Finds where each of a report's terms first appears, so that it can be explained there."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .content import AnyChart, Content, HeatMap, Panels, Part, Scatter, Table


class Explained(NamedTuple):
    """A part of a report, with the terms that it is the first to use."""

    part: Part
    in_words: dict[str, str]  # These are in its question or findings, or in the report's title.
    in_figures: dict[str, str]  # These are only in its tables or charts.


def explained(content: Content, with_charts: bool) -> Iterator[Explained]:
    waiting = dict(content.terms)

    def take(texts: list[str]) -> dict[str, str]:
        whole = "\n".join(texts)
        uses = ((re.search(rf"(?i)(?<!\w){re.escape(x)}s?(?!\w)", whole), x) for x in waiting)
        in_order = sorted((use.start(), term) for use, term in uses if use)
        return {term: waiting.pop(term) for _, term in in_order}

    for part in content.parts:
        figures = [text for table in part.tables for text in _in_table(table)]
        figures += [text for chart in part.charts if with_charts for text in _in_chart(chart)]
        yield Explained(part, take([content.title, part.question, *part.findings]), take(figures))


def _in_table(table: Table) -> Iterator[str]:
    yield table.title
    for key, heading, style in table.columns:
        yield heading
        yield from (str(row.get(key)) for row in table.rows if style == "text")


def _in_chart(chart: AnyChart) -> Iterator[str]:
    yield from (chart.title, chart.caption)
    if isinstance(chart, HeatMap):
        yield from (*chart.rows, *chart.columns)
    elif isinstance(chart, Panels):
        yield from (text for panel in chart.panels for text in _in_chart(panel))
    elif isinstance(chart, Scatter):
        yield from (chart.up.label, *(each.across.label for each in chart.clouds))
    else:
        for series in chart.series:
            yield from (series.label, *(str(point.place) for point in series.points))
