"""The runner plays a study's jobs, and gathers the sections of its report as they are made."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from simulator.compiler.lanes import Columns, Words
from simulator.learning.experts import origins
from simulator.players.player import Player
from simulator.reports import AnyChart, Card, Row, Table
from simulator.running import dispatch
from simulator.running.dispatch import Log
from simulator.running.executor import Executor
from simulator.running.job import Job
from simulator.stats.histogram import Histogram
from simulator.stats.intervals import Reading
from simulator.studies.core.outcomes import win_share
from simulator.studies.core.wording import contest_name, counted, listed


@dataclass(frozen=True)
class Played:
    """A job, with what was counted in the deals that it finished."""

    job: Job
    deals: int
    counts: dict[str, Words]
    sample: Columns[Any]  # A few finished hands, with the player under study in seat 0.
    control: Played | None = None  # If that is a tactic, its base plays alone in its place.
    experts: Played | None = None  # The shipped expert plays every seat, under the same rules.

    def __getitem__(self, name: str) -> Histogram:
        (tally,) = (each for each in self.job.tallies if each.name == name)
        return Histogram(tally.axes, tally.amounts, self.counts[name], self.deals)

    @property
    def names(self) -> list[str]:
        return self.job.lineup.names

    @property
    def whom(self) -> str:
        """This says whom the figures are about, as in "with kirby against steady"."""
        studied, *others = self.names
        return f"with {studied} " + (f"against {listed(others)}" if others else "in every seat")

    @property
    def par(self) -> float:
        return 1 / self.job.options.sides

    @property
    def hands(self) -> int:
        return self["hands"].count

    @property
    def win_share(self) -> Reading:
        """This is the share of the contests that the player under study won."""
        return win_share(self["contests"].where(strategy=0))

    @property
    def lengths(self) -> Histogram:
        """This counts each contest by the `number` of its last hand."""
        return self["hands"].where(is_last=True)

    @property
    def mean_length(self) -> Reading:
        return self.lengths.per_case(self["hands"].by_batch())


def play_all(jobs: Sequence[Job], executor: Executor, log: Log | None = None) -> list[Played]:
    """Play jobs side by side. After Ctrl-C, the results cover the deals that were finished."""
    totals = dispatch.play(jobs, executor, log)
    return [Played(job, *own) for job, own in zip(jobs, totals, strict=True)]


def whole(played: list[Played]) -> list[Played]:
    """For a caller with no use for part of a run, pass on the Ctrl-C that cut it short."""
    if played[0].deals < played[0].job.deals:
        raise KeyboardInterrupt
    return played


@dataclass(frozen=True)
class Section:
    """A table, with what it shows. A study's first section is its answer.

    The answer has at most three findings, one chart and one headline table. A later section opens
    a new heading if it has a `question`, and otherwise adds to what is before it.
    """

    table: Table
    charts: Sequence[AnyChart] = ()
    findings: Sequence[str] = ()
    question: str = ""
    unshown_charts: Sequence[AnyChart] = ()  # These are saved, but left off the page.
    is_about_players: bool = False  # It only says who beats whom, which holds however they play.
    card: Card | None = None  # This is saved as a page of its own.


@dataclass
class Runner:
    """A study plays its jobs through this, and leaves here all that its report is to say."""

    executor: Executor
    log: Log | None = None
    sections: list[Section] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)  # These limit what may be concluded.
    terms: dict[str, str] = field(default_factory=dict)  # Each is explained where it first appears.
    glossary: dict[str, str] = field(default_factory=dict)  # These are explained at the end.
    players: list[Player] = field(default_factory=list)  # These have played, and are explained too.
    setup: dict[str, str] = field(default_factory=dict)  # It says what was played.
    settings: dict[str, Any] = field(default_factory=dict)  # These are known only after play.
    experts: list[dict[str, Any]] = field(default_factory=list)  # Each is where one came from.
    examples: list[Row] = field(default_factory=list)
    hands: int = 0
    shortfall: str = ""  # It says what Ctrl-C left undone.

    def play_main(self, jobs: Sequence[Job]) -> list[Played]:
        """Play the jobs that the study is about. If Ctrl-C cuts them short, the report says so."""
        played = self.count(play_all(jobs, self.executor, self.log))
        self.note_experts(each for job in jobs for each in job.sides)
        if (done := played[0].deals) < jobs[0].deals:
            planned = counted(jobs[0].deals, contest_name(jobs[0].unit))
            self.shortfall = f"Interrupted after {done:,} of {planned}."
        return played

    def play(self, jobs: Sequence[Job], executor: Executor | None = None) -> list[Played]:
        """Play jobs that are of no use unless they are finished."""
        return self.count(whole(play_all(jobs, executor or self.executor)))

    def count(self, played: list[Played]) -> list[Played]:
        self.hands += sum(each.hands for each in played)
        self.players += [player for each in played for player in each.job.sides]
        return played

    def note_experts(self, players: Iterable[Player]) -> None:
        self.experts += [x._asdict() for x in origins(players) if x._asdict() not in self.experts]

    @contextmanager
    def unless_interrupted(self, shortfall: str) -> Iterator[None]:
        """Let Ctrl-C skip the rest of a block, and leave a partial report that says `shortfall`."""
        try:
            yield
        except KeyboardInterrupt:
            self.shortfall = self.shortfall or shortfall
