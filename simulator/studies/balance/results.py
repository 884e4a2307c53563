"""Every figure, for every variant and kind of player, and how it differs from the baseline's."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from simulator.games.game import Game
from simulator.games.probing import examine
from simulator.stats import replicates
from simulator.stats.intervals import UNDEFINED, Estimate, Replicates, interval
from simulator.stats.replicates import Largest
from simulator.stats.verdicts import Verdict
from simulator.studies.balance.figures import seat_edges
from simulator.studies.balance.groups import CHECKS, DOUBLED, PlayerGroup
from simulator.studies.balance.playing import Runs
from simulator.studies.balance.variants import Variant
from simulator.studies.core.figure import Figure
from simulator.studies.core.profile import balance_profile, profile_of
from simulator.studies.core.runner import Played
from simulator.studies.core.vetting import NO_VERDICT

HIGHER, LOWER = "higher", "lower"
SAME, UNDECIDED = Verdict.SAME.value, Verdict.UNDECIDED.value
LONGEST_IN_CHARTS = 26  # A longer label is shortened.
WORDS = {Verdict.BETTER: HIGHER, Verdict.WORSE: LOWER}


class Measured(NamedTuple):
    """What one group of players showed under one variant."""

    group: PlayerGroup
    figures: dict[str, Replicates]
    seats: list[Replicates]
    breakdowns: dict[str, dict[str, Replicates]]  # Each is by its name, and then by part.
    flaw: str  # It says why these players can give no verdict on this variant, if they cannot.


def measure(group: PlayerGroup, runs: list[Runs], results: Results, flaw: str) -> Measured:
    """Read everything from the runs of each of the group's players."""
    figures = {figure.key: [*map(figure.read, runs)] for figure in results.figures}
    seats = zip(*(seat_edges(each["equals"]) for each in runs), strict=True)
    breakdowns: dict[str, dict[str, Replicates]] = {}
    for breakdown in balance_profile(results.game).breakdowns:
        parts = [*map(breakdown.read, runs)]
        breakdowns[breakdown.name] = {key: [each[key] for each in parts] for key in parts[0]}
    return Measured(group, dict(figures), [*seats], breakdowns, flaw)


class Change(NamedTuple):
    gap: Estimate
    verdict: str

    @property
    def is_material(self) -> bool:
        return self.verdict in (HIGHER, LOWER)


@dataclass
class Results:
    game: Game
    figures: list[Figure[Runs]] = field(default_factory=list)
    variants: list[Variant] = field(default_factory=list)  # Only finished variants are here.
    measured: list[dict[str, Measured]] = field(default_factory=list)  # It is by variant and group.
    experts: Played | None = None  # Experts play the baseline, to set beside a fixed player.

    def __post_init__(self) -> None:
        self.level, self.change = cache(self._level), cache(self._change)

    @property
    def groups(self) -> list[str]:
        """These are the groups' names. The verdicts that count are those of the first."""
        return list(self.measured[0])

    @property
    def others(self) -> range:
        return range(1, len(self.variants))

    @property
    def short_labels(self) -> list[str]:
        """Long labels lose their keys, and any that a chart must still cut get numbers."""
        labels = [each.label for each in self.variants]
        if max(map(len, labels)) > LONGEST_IN_CHARTS:
            labels = [re.sub(r"\b\w+=", "", label) for label in labels]
        if max(map(len, labels)) > LONGEST_IN_CHARTS or len(set(labels)) < len(labels):
            labels = [f"{number}. {label}" for number, label in enumerate(labels)]
        return labels

    @property
    def whom(self) -> str:
        return f"With {self.groups[0]} in every seat"

    def flaw(self, variant: int, group: str | None = None) -> str:
        return self.measured[variant][group or self.groups[0]].flaw

    def is_judged(self, figure: Figure[Runs], variant: int, group: str | None = None) -> bool:
        """Say whether a verdict may rest on this figure."""
        rule_cards = examine(self.game, self.variants[variant].options).rule_cards
        return not (self.flaw(variant, group) or (figure.needs_usual_cards and rule_cards))

    def quoted(self, variant: int) -> str:
        return f"[{self.variants[variant].label}]"

    def seats(self, variant: int, group: str | None = None, among: int = 1) -> dict[str, Estimate]:
        """Estimate each seat's win share in a hand, less par."""
        seats = self.measured[variant][group or self.groups[0]].seats
        names = ["the first lead", *(f"seat {n}" for n in range(1, len(seats) - 1)), "the dealer"]
        if self.game.team_size > 1:
            names = [f"the first {profile_of(self.game).opener}'s team", "the dealer's team"]
        edges = (interval(each, comparisons=among) for each in seats)
        return dict(zip(names, edges, strict=True))

    def favoured(self, variant: int) -> str | None:
        edges = self.seats(variant, among=self.variants[variant].options.sides)
        best = max(edges, key=lambda name: edges[name].value)
        return best if edges[best].low > 0 else None

    def whose(self, figure: Figure[Runs], variant: int) -> str:
        """Name the seat that is ahead, since the seat edge alone would hide a change of sides."""
        favoured = figure.key == "seat_edge" and self.favoured(variant)
        return f", with {favoured} ahead" if favoured else ""

    def _level(self, figure: Figure[Runs], variant: int, group: str | None = None) -> Estimate:
        readings = self.measured[variant][group or self.groups[0]].figures[figure.key]
        level, is_size = replicates.level(readings), isinstance(readings[0], Largest)
        return level.within(0.0, 1.0) if figure.scale == "percent" or is_size else level

    def _change(
        self, figure: Figure[Runs], variant: int, group: str | None = None, among: int = 1
    ) -> Change:
        """Judge a change from the baseline, allowing for its being picked from `among` changes."""
        after, before = (self.measured[n][group or self.groups[0]] for n in (variant, 0))
        readings = after.figures[figure.key], before.figures[figure.key]
        gap = replicates.change(*readings, among)
        if math.isnan(gap.value):
            return Change(UNDEFINED, "not defined")
        if not (self.is_judged(figure, variant, group) and self.is_judged(figure, 0, group)):
            return Change(gap, NO_VERDICT)
        judged = figure.verdict(gap)
        return Change(gap, WORDS.get(judged, judged.value))

    def furthest(
        self, figure: Figure[Runs], verdicts: Collection[str], among: int = 0
    ) -> int | None:
        """Find the variant with the largest change, of those whose verdict survives being picked.

        It is picked from every variant, or from `among` changes.
        """
        changes = {n: self.change(figure, n, None, among or len(self.others)) for n in self.others}
        sure = [n for n, change in changes.items() if change.verdict in verdicts]
        return max(sure, key=lambda n: abs(changes[n].gap.value), default=None)

    def dissenters(self, figure: Figure[Runs], variant: int) -> list[str]:
        """Name the handwritten players for whom the verdict is settled, and settled otherwise."""
        own, settled = self.change(figure, variant).verdict, (HIGHER, LOWER, SAME)
        checks = [name for name in self.groups[1:] if name in CHECKS and own in settled]
        if figure.needs_skill:
            checks = [name for name in checks if name != "random"]
        verdicts = {name: self.change(figure, variant, name).verdict for name in checks}
        return [name for name, theirs in verdicts.items() if theirs in settled and theirs != own]

    def moves(self, figure: Figure[Runs], variant: int) -> bool | None:
        """Say whether the verdict is another at double the budget, if that was tried."""
        if DOUBLED not in self.groups:
            return None
        own, doubled = (self.change(figure, variant, group).verdict for group in (None, DOUBLED))
        return own not in (doubled, NO_VERDICT)
