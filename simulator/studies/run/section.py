"""A report is made of sections. Each answers one question with a table, a chart and findings."""

from dataclasses import dataclass, field

from reports.content import Chart, Table
from simulator.compiler.lanes import Words
from simulator.running.job import Job
from simulator.studies.run.outcomes import Outcomes


@dataclass(frozen=True)
class Played:
    job: Job
    deals: int
    counts: dict[str, Words]

    @property
    def names(self) -> list[str]:
        return self.job.lineup.names

    @property
    def par(self) -> float:
        return 1 / self.job.options.players

    def outcomes(self, tally: str) -> Outcomes:
        return Outcomes(self.counts[tally], self.deals)


@dataclass(frozen=True)
class Section:
    table: Table
    chart: Chart | None = None
    findings: list[str] = field(default_factory=list)
