"""An arm is one way of playing a seat. Any two arms of a study can be compared deal for deal."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from simulator.engine.queue import BOTH, BY_DEAL, BY_SEATING
from simulator.players.player import Player
from simulator.reports import Row
from simulator.running.job import Job
from simulator.stats.histogram import Histogram
from simulator.stats.intervals import Estimate, Reading, interval, rate
from simulator.studies.core.figure import WIN_SHARE, Figure
from simulator.studies.core.runner import Played
from simulator.studies.core.setting import Setting
from simulator.studies.core.wording import as_row
from simulator.studies.effects.buckets import HandBuckets, Where, buckets_for


@dataclass
class Arm:
    job: Job
    buckets: HandBuckets
    played: Played = field(init=False)
    _readings: dict[object, Reading] = field(default_factory=dict)

    @classmethod
    def of(cls, job: Job, tactics: int = 1) -> Arm:
        """Make the job count its hands by bucket, and note when its outermost `tactics` apply."""
        studied, buckets = job.lineup.players[0], buckets_for(job.game, job.options)
        height = len(studied.chains[studied.tactic]) if studied.tactic else 0
        mark = (1 << height) - (1 << max(height - tactics, 0))
        more = buckets.tallies(mark, sole_partner(job))
        return cls(replace(job, tallies=job.tallies + more), buckets)

    def hands(self, where: Where | None = None) -> Histogram:
        where = where or {}
        return self.played["seats" if "seat" in where else "buckets"].where(**where)

    def read(self, figure: Figure[Histogram], where: Where | None = None) -> Reading:
        """Read a figure for one hand. But with no `where`, a win share is of the unit played."""
        if (key := (figure, repr(where))) not in self._readings:
            is_whole = figure is WIN_SHARE and where is None
            reading = self.played.win_share if is_whole else figure.read(self.hands(where))
            self._readings[key] = reading
        return self._readings[key]


class Comparison(NamedTuple):
    name: str
    arm: Arm
    control: Arm

    def read(self, figure: Figure[Histogram], where: Where | None = None) -> Reading:
        return self.arm.read(figure, where) - self.control.read(figure, where)

    def gap(
        self, figure: Figure[Histogram], where: Where | None = None, among: int = 1
    ) -> Estimate:
        """Estimate the effect on a figure, allowing for its being picked from `among` effects."""
        return interval([self.read(figure, where)], comparisons=among, bound=figure.bound)

    @property
    def applied(self) -> float:
        """This is the share of hands in which the tactic cut the player's choice."""
        return self.arm.hands().mean("applied").value

    def row(self, where: Where | None = None) -> Row:
        hands = self.arm.hands(where)
        row: Row = {"comparison": self.name, "hands": hands.count}
        for figure in (WIN_SHARE, self.arm.buckets.other):
            row |= as_row(figure.key, self.gap(figure, where))
        return row | as_row("applied", rate(hands.mean("applied")))


def sole_partner(table: Setting | Job) -> int:
    """Say how to pick the one player of a team for whom an effect is measured."""
    return BOTH if table.game.team_size == 1 else BY_SEATING if table.holding else BY_DEAL


class Arms:
    """The arms that a study plays. One that is asked for twice is played once."""

    def __init__(self) -> None:
        self._arms: dict[object, Arm] = {}

    def add(
        self, setting: Setting, studied: Player, field: Sequence[Player], tactics: int = 1
    ) -> Arm:
        key = setting.options, studied.digest, *(each.digest for each in field)
        if key not in self._arms:
            self._arms[key] = Arm.of(setting.job(studied, field), tactics)
        return self._arms[key]

    @property
    def jobs(self) -> list[Job]:
        return [arm.job for arm in self._arms.values()]

    def take(self, played: list[Played]) -> None:
        for arm, result in zip(self._arms.values(), played, strict=True):
            arm.played = result
