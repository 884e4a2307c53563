"""Arranges a study's sections as the parts of its report."""

from collections.abc import Sequence
from dataclasses import replace

from simulator.reports import AnyChart, Part
from simulator.studies.core.runner import Section


def parts_of(sections: Sequence[Section]) -> list[Part]:
    groups: list[list[Section]] = []
    for section in sections:
        if section.question or not groups:
            groups.append([])
        groups[-1].append(section)
    parts = [
        Part(
            group[0].question,
            [finding for each in group for finding in each.findings],
            [chart for each in group for chart in each.charts],
            [each.table for each in group if each.table.headline],
        )
        for group in groups
    ]
    # If a study was cut short of its answer, the first thing that it has to say takes that place.
    return [part for part in parts if part.findings or part.charts or part.tables] or parts[:1]


def unshown(section: Section) -> Section:
    """Keep a section's table and charts to be saved, but take it off the page."""
    table, charts = (
        replace(section.table, headline=False),
        [*section.charts, *section.unshown_charts],
    )
    return Section(table, unshown_charts=charts, is_about_players=section.is_about_players)


def with_note(section: Section, note: str) -> Section:
    """Add a note to the caption of each of a section's charts."""

    def noted(charts: Sequence[AnyChart]) -> list[AnyChart]:
        return [replace(chart, caption=f"{chart.caption} {note}".strip()) for chart in charts]

    return replace(
        section, charts=noted(section.charts), unshown_charts=noted(section.unshown_charts)
    )
