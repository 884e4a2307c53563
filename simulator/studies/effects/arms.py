"""An arm is one way of playing a seat. Any two arms of a study can be compared deal for deal."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from simulator.compiler.lanes import Words
from simulator.engine.queue import BOTH, BY_DEAL, BY_SEATING
from simulator.players.player import Player
from simulator.reports import Row
from simulator.running.job import Job
from simulator.stats.intervals import Estimate, Ratio, difference, rate
from simulator.studies.effects.hands import Sorting, sorting_for
from simulator.studies.effects.measures import APPLIED, HANDS, SHARE, WIN_SHARE, Measure
from simulator.studies.matchup.outcomes import PARTS
from simulator.studies.matchup.section import Played
from simulator.studies.setting import Setting
from simulator.studies.wording import as_row

# Some kinds of hand: for any of the axes, by its key, one value or a run of them.
Where = dict[str, int | slice]


@dataclass
class Arm:
    job: Job
    sorting: Sorting
    played: Played = field(init=False)
    _sums: dict[str, Words] = field(default_factory=dict)

    def ratio(self, amount: int, where: Where | None = None) -> Ratio:
        """For one hand. With no `where`, though, a win share is of the unit played."""
        if amount == SHARE and where is None:
            return self.played.outcomes("contests")[0,].share
        sums = self._summed(where or {})
        parts = PARTS if amount == SHARE else 1
        return Ratio(sums[:, amount], sums[:, HANDS], self.played.deals, parts)

    def _summed(self, where: Where) -> Words:
        if (key := repr(where)) not in self._sums:
            if "seat" in where:
                chosen = self.played.counts["seats"][:, where["seat"]]
            else:
                cells = (where.get(axis.key, slice(None)) for axis in self.sorting.axes)
                chosen = self.played.counts["kinds"][:, *cells]
            self._sums[key] = np.einsum("bca->ba", chosen.reshape(len(chosen), -1, 1 + APPLIED))
        return self._sums[key]


class Comparison(NamedTuple):
    name: str
    arm: Arm
    control: Arm

    def gap(self, measure: Measure, where: Where | None = None, among: int = 1) -> Estimate:
        """`among` is how many gaps a finding is picked from."""
        changed, usual = (each.ratio(measure.amount, where) for each in (self.arm, self.control))
        return difference(changed, usual, among, measure.bound)

    def applied(self, where: Where | None = None) -> Estimate:
        return rate(self.arm.ratio(APPLIED, where))

    def row(self, where: Where | None = None) -> Row:
        row: Row = {"comparison": self.name, "hands": self.arm.ratio(HANDS, where).count}
        for measure in (WIN_SHARE, self.arm.sorting.other):
            row |= as_row(measure.key, self.gap(measure, where))
        return row | as_row("applied", self.applied(where))


def sole_partner(setting: Setting) -> int:
    """In a team, an effect is measured for one player."""
    return BOTH if setting.game.team_size == 1 else BY_SEATING if setting.holding else BY_DEAL


def arm_from(job: Job, tactics: int = 1) -> Arm:
    """It notes when the outermost of its player's `tactics` apply."""
    studied, sorting = job.lineup.players[0], sorting_for(job.options)
    height = len(studied.chains[studied.tactic]) if studied.tactic else 0
    mark = (1 << height) - (1 << max(height - tactics, 0))
    return Arm(
        replace(
            job, tallies=job.tallies + sorting.tallies(mark, BY_SEATING if job.holding else BY_DEAL)
        ),
        sorting,
    )


class Arms:
    """All that a study plays. One that is asked for twice is played once."""

    def __init__(self) -> None:
        self._arms: dict[object, Arm] = {}

    def add(
        self, setting: Setting, studied: Player, field: Sequence[Player], tactics: int = 1
    ) -> Arm:
        key = setting.options, studied.digest, *(each.digest for each in field)
        if key not in self._arms:
            self._arms[key] = arm_from(setting.job(studied, field), tactics)
        return self._arms[key]

    @property
    def jobs(self) -> list[Job]:
        return [arm.job for arm in self._arms.values()]

    def take(self, played: list[Played]) -> None:
        for arm, result in zip(self._arms.values(), played, strict=True):
            arm.played = result
