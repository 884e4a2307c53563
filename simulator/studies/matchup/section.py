"""A report is made of sections. Each answers one question with a table, charts and findings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from simulator.compiler.lanes import Columns, Words
from simulator.reports import AnyChart, Content, Table
from simulator.running.dispatch import play
from simulator.running.executor import Executor
from simulator.running.job import Job
from simulator.running.tally import Tally
from simulator.studies.matchup.outcomes import Outcomes
from simulator.studies.setting import Setting
from simulator.studies.wording import experts_in_words, listed

GLOSSARY = {
    "Interval": "The range in brackets, or the bar on a chart. The true figure lies within it 95 "
    "times in 100. More deals make it narrower.",
    "Seating": "One arrangement of the strategies round the table. Every deal is played in each, "
    "so no strategy gets a better seat, or better cards unless it is given a holding.",
}


@dataclass(frozen=True)
class Played:
    job: Job
    deals: int
    counts: dict[str, Words]
    sample: Columns[Any]  # The player under study is in seat 0.
    control: "Played | None" = None  # If that is a tactic: its base alone, in the same place.
    experts: "Played | None" = None  # The same rules, with the shipped expert in every seat.

    @property
    def names(self) -> list[str]:
        return self.job.lineup.names

    @property
    def whom(self) -> str:
        """Whom its figures are about, as in "with kirby against steady"."""
        studied, *others = self.names
        return f"with {studied} " + (f"against {listed(others)}" if others else "in every seat")

    @property
    def par(self) -> float:
        return 1 / self.job.options.sides

    @property
    def hands(self) -> Words:
        """By batch."""
        return np.asarray(self.counts["hands"].sum(axis=(1, 2)))

    def outcomes(self, tally: str) -> Outcomes:
        return Outcomes(self.counts[tally], self.deals)


def play_all(jobs: Sequence[Job], executor: Executor) -> list[Played]:
    return [Played(job, *totals) for job, totals in zip(jobs, play(jobs, executor), strict=True)]


def whole(played: list[Played]) -> list[Played]:
    """For a caller with no use for part of a run, pass on the Ctrl-C that cut it short."""
    if played[0].deals < played[0].job.deals:
        raise KeyboardInterrupt
    return played


def hands_in(played: Sequence[Played]) -> int:
    return sum(int(each.hands.sum()) for each in played)


@dataclass(frozen=True)
class Section:
    table: Table
    charts: Sequence[AnyChart] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)


def assemble(
    title: str,
    sections: list[Section],
    shortfall: str,
    glossary: dict[str, str],
    setup: dict[str, str],
    settings: dict[str, Any],
    remarks: Sequence[str] = (),
    **rest: Any,
) -> Content:
    """`shortfall` says what was left undone, if anything was."""
    findings = [finding for section in sections for finding in section.findings] + list(remarks)
    return Content(
        title=f"{title} (partial)" if shortfall else title,
        setup=setup | experts_in_words(settings),
        settings=settings,
        tables=[section.table for section in sections],
        findings=[shortfall, *findings] if shortfall else findings,
        charts=[chart for section in sections for chart in section.charts],
        glossary=glossary | GLOSSARY,
        partial=bool(shortfall),
        **rest,
    )


@dataclass(frozen=True)
class Extra:
    """What an experiment adds to the report on a line-up."""

    sections: Sequence[Section] = ()
    hands: int = 0
    purpose: str = ""  # Finishes "and 1,000 ...".
    glossary: dict[str, str] = field(default_factory=dict)
    shortfall: str = ""
    remarks: Sequence[str] = ()
    control: Played | None = None


# The line-up's job, with any more that it must count; and what follows, once it is all played.
Experiment = tuple[Job, Callable[[Played], Extra]]


def no_experiment(setting: Setting, job: Job) -> Experiment:
    return job, lambda _: Extra()


Tallies = Callable[[Any, int, str], tuple[Tally, ...]]  # From the options, strategies and unit.


class Telling(NamedTuple):
    row: int  # Of the sample.
    story: str


@dataclass(frozen=True)
class Design:
    """What one study counts and reports, for one game."""

    study: str
    tallies: Tallies
    sections: Callable[[Played], list[Section]]
    names: tuple[str, ...]  # Of every table and chart that it may have.
    glossary: dict[str, str]
    telling: Callable[[Played], list[Telling]]
    experiment: Callable[[Setting, Job], Experiment] = no_experiment
