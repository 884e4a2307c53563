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
from simulator.stats.intervals import UNDEFINED, Estimate, Ratio
from simulator.stats.replicates import Reading, Replicates
from simulator.stats.verdicts import Verdict, verdict
from simulator.studies.balance.casts import CHECKS, DOUBLED, Cast
from simulator.studies.balance.figures import Figure, seat_edges
from simulator.studies.balance.playing import Runs
from simulator.studies.balance.variants import Variant
from simulator.studies.bids.ledger import Ledger, rules_of
from simulator.studies.bids.tallies import bid_names
from simulator.studies.matchup.section import Played
from simulator.studies.vetting import NO_VERDICT

HIGHER, LOWER = "higher", "lower"
SAME, UNDECIDED = Verdict.SAME.value, Verdict.UNDECIDED.value
LONGEST_IN_CHARTS = 26  # Letters of a label.
WORDS = {Verdict.BETTER: HIGHER, Verdict.WORSE: LOWER}


class Measured(NamedTuple):
    """One cast under one variant. Each list has a list of replicates for each of its items."""

    cast: Cast
    figures: dict[str, list[Replicates]]
    seats: list[Replicates]
    contracts: dict[str, Replicates]
    flaw: str  # Why these players can give no verdict on this variant, if they cannot.


def measure(cast: Cast, runs: list[Runs], figures: list[Figure], flaw: str) -> Measured:
    def across(readings: list[list[Reading]]) -> list[Replicates]:
        return list(zip(*readings, strict=True))

    equals = [each["equals"] for each in runs]
    contracts: dict[str, Replicates] = {}
    if "manner" in equals[0].counts:
        ledgers = [Ledger.of(each, "manner") for each in equals]
        for n, bid in enumerate(bid_names(rules_of(equals[0]))):
            shares = (Ratio(x[0, n].by_batch, x.by_batch, x.deals) for x in ledgers)
            contracts[bid] = list(map(Reading.of, shares))
    by_figure = {figure.key: across(list(map(figure.read, runs))) for figure in figures}
    return Measured(cast, by_figure, across(list(map(seat_edges, equals))), contracts, flaw)


class Change(NamedTuple):
    gap: Estimate
    verdict: str

    @property
    def is_material(self) -> bool:
        return self.verdict in (HIGHER, LOWER)


@dataclass
class Outcome:
    game: Game
    figures: list[Figure] = field(default_factory=list)
    variants: list[Variant] = field(default_factory=list)  # Those that are finished.
    measured: list[dict[str, Measured]] = field(default_factory=list)  # By variant and cast.
    experts: Played | None = None  # Hands of the baseline, beside a handwritten player's.

    def __post_init__(self) -> None:
        self.level, self.change = cache(self._level), cache(self._change)

    @property
    def casts(self) -> list[str]:
        """The first is the one whose verdicts count."""
        return list(self.measured[0])

    @property
    def others(self) -> range:
        return range(1, len(self.variants))

    @property
    def short_labels(self) -> list[str]:
        """Long ones lose their keys. Any that a chart must still cut keep their numbers."""
        labels = [each.label for each in self.variants]
        if max(map(len, labels)) > LONGEST_IN_CHARTS:
            labels = [re.sub(r"\b\w+=", "", label) for label in labels]
        if max(map(len, labels)) > LONGEST_IN_CHARTS or len(set(labels)) < len(labels):
            labels = [f"{number}. {label}" for number, label in enumerate(labels)]
        return labels

    @property
    def whom(self) -> str:
        return f"With {self.casts[0]} in every seat"

    def flaw(self, variant: int, cast: str | None = None) -> str:
        return self.measured[variant][cast or self.casts[0]].flaw

    def is_judged(self, figure: Figure, variant: int, cast: str | None = None) -> bool:
        """Whether a verdict may rest on this figure."""
        rule_cards = examine(self.game, self.variants[variant].options).rule_cards
        return not (self.flaw(variant, cast) or (figure.is_of_treason_cards and rule_cards))

    def quoted(self, variant: int) -> str:
        return f"[{self.variants[variant].label}]"

    def seats(self, variant: int, cast: str | None = None, among: int = 1) -> dict[str, Estimate]:
        """Each one's win share in a hand, less par."""
        seats = self.measured[variant][cast or self.casts[0]].seats
        names = ["the first lead", *(f"seat {n}" for n in range(1, len(seats) - 1)), "the dealer"]
        names = ["the first bidder's team", "the dealer's team"] if len(seats) == 2 else names
        edges = (replicates.estimate(each, comparisons=among) for each in seats)
        return dict(zip(names, edges, strict=True))

    def favoured(self, variant: int) -> str | None:
        edges = self.seats(variant, among=self.variants[variant].options.sides)
        best = max(edges, key=lambda name: edges[name].value)
        return best if edges[best].low > 0 else None

    def whose(self, figure: Figure, variant: int) -> str:
        """The seat edge is a size, which would hide a change of sides."""
        favoured = figure.key == "seat_edge" and self.favoured(variant)
        return f", with {favoured} ahead" if favoured else ""

    def _level(self, figure: Figure, variant: int, cast: str | None = None) -> Estimate:
        facets = self.measured[variant][cast or self.casts[0]].figures[figure.key]
        value, low, high = replicates.largest(facets)
        if figure.scale == "percent" or len(facets) > 1:
            return Estimate(value, max(low, 0.0), min(high, 1.0))
        return Estimate(value, low, high)

    def _change(
        self, figure: Figure, variant: int, cast: str | None = None, among: int = 1
    ) -> Change:
        """`among` is how many changes this one was picked from."""
        after, before = (self.measured[n][cast or self.casts[0]] for n in (variant, 0))
        facets = after.figures[figure.key], before.figures[figure.key]
        gap = replicates.change_in_largest(*facets, after.cast.is_shared_with(before.cast), among)
        if math.isnan(gap.value):
            return Change(UNDEFINED, "not defined")
        if not (self.is_judged(figure, variant, cast) and self.is_judged(figure, 0, cast)):
            return Change(gap, NO_VERDICT)
        judged = verdict(gap, figure.margin)
        return Change(gap, WORDS.get(judged, judged.value))

    def furthest(self, figure: Figure, verdicts: Collection[str], among: int = 0) -> int | None:
        """The variant with the largest change of those whose verdict survives being picked.

        It is picked from every variant, or from `among` changes.
        """
        changes = {n: self.change(figure, n, None, among or len(self.others)) for n in self.others}
        sure = [n for n, change in changes.items() if change.verdict in verdicts]
        return max(sure, key=lambda n: abs(changes[n].gap.value), default=None)

    def dissenters(self, figure: Figure, variant: int) -> list[str]:
        """The handwritten players for whom the verdict is settled, and settled otherwise."""
        own, settled = self.change(figure, variant).verdict, (HIGHER, LOWER, SAME)
        checks = [name for name in self.casts[1:] if name in CHECKS and own in settled]
        if figure.key.startswith("skill"):  # Random play has none, under any rules.
            checks = [name for name in checks if name != "random"]
        verdicts = {name: self.change(figure, variant, name).verdict for name in checks}
        return [name for name, theirs in verdicts.items() if theirs in settled and theirs != own]

    def moves(self, figure: Figure, variant: int) -> bool | None:
        """Whether the verdict is another at double the budget, if that was tried."""
        if DOUBLED not in self.casts:
            return None
        own, doubled = (self.change(figure, variant, cast).verdict for cast in (None, DOUBLED))
        return own not in (doubled, NO_VERDICT)
