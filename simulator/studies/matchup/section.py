"""A report is made of sections. Each answers one question with a table, charts and findings."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from reports.content import Chart, Table
from simulator.compiler.lanes import Columns, Words
from simulator.running.job import Job
from simulator.running.tally import Tally
from simulator.studies.matchup.outcomes import Outcomes


@dataclass(frozen=True)
class Played:
    job: Job
    deals: int
    counts: dict[str, Words]
    sample: Columns[Any]  # The player under study is in seat 0.

    @property
    def names(self) -> list[str]:
        return self.job.lineup.names

    @property
    def par(self) -> float:
        return 1 / self.job.options.sides

    @property
    def hands(self) -> Words:
        """By batch."""
        return np.asarray(self.counts["hands"].sum(axis=(1, 2)))

    def outcomes(self, tally: str) -> Outcomes:
        return Outcomes(self.counts[tally], self.deals)


@dataclass(frozen=True)
class Section:
    table: Table
    charts: list[Chart] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)


class Telling(NamedTuple):
    row: int  # Of the sample.
    story: str


@dataclass(frozen=True)
class Design:
    """What one study counts and reports, for one game."""

    study: str
    tallies: Callable[[Any, int, str], tuple[Tally, ...]]  # From the options, strategies and unit.
    sections: Callable[[Played], list[Section]]
    names: tuple[str, ...]  # Of every table and chart that it may have.
    glossary: dict[str, str]
    telling: Callable[[Played], list[Telling]]
