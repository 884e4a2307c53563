"""Every figure, for every variant and kind of player, and how it differs from the baseline's."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from simulator.games.game import Game
from simulator.games.probing import examine
from simulator.stats import replicates
from simulator.stats.intervals import UNDEFINED, Estimate, Replicates, interval
from simulator.stats.replicates import Largest
from simulator.stats.verdicts import Verdict
from simulator.studies.balance.figures import seat_edges
from simulator.studies.balance.groups import CHECKS, DOUBLED, EXPERT, MASTER
from simulator.studies.balance.playing import Runs
from simulator.studies.balance.variants import AS_GIVEN, Variant, changed_keys, changes_as_text
from simulator.studies.core.figure import Figure
from simulator.studies.core.profile import balance_profile, profile_of
from simulator.studies.core.runner import Played
from simulator.studies.core.vetting import NO_VERDICT
from simulator.studies.core.vocabulary import changes_in_words, rule_in_words
from simulator.studies.core.wording import listed

HIGHER, LOWER = "higher", "lower"
SAME, UNDECIDED = Verdict.SAME.value, Verdict.UNDECIDED.value
FIRM, CONTRADICTED, UNCONFIRMED = "firm", "contradicted", "unconfirmed"
MOST_CLAUSES = 6  # A variant with more changes than this is only partly spelled out.
MOST_MENTIONED = 2  # If any variant has more changes than this, all are named more briefly.
LONGEST_IN_CHARTS = 26  # A longer label is shortened.
WORDS = {Verdict.BETTER: HIGHER, Verdict.WORSE: LOWER}


class Measured(NamedTuple):
    """What one group of players showed under one variant."""

    figures: dict[str, Replicates]
    seats: list[Replicates]
    breakdowns: dict[str, dict[str, Replicates]]  # Each is by its name, and then by part.
    flaw: str  # It says why these players can give no verdict on this variant, if they cannot.
    hands: int = 0  # The first player played so many against its equals.

    def controlled(self, control: Measured, known: Measured, part: float) -> Measured:
        """Take out the luck that another player had on these deals, a `part` of all of its own."""

        def steadied(own: Replicates, same: Replicates, whole: Replicates) -> Replicates:
            return [replicates.controlled(own[0], same[0], whole[0], part)]

        figures = {
            key: steadied(own, control.figures[key], known.figures[key])
            for key, own in self.figures.items()
        }
        seats = list(map(steadied, self.seats, control.seats, known.seats, strict=True))
        return self._replace(figures=figures, seats=seats)


def measure(runs: list[Runs], results: Results, flaw: str) -> Measured:
    """Read all that can be read from the runs of each of a group's players."""
    readable = [each for each in results.figures if runs[0].keys() >= set(each.jobs)]
    figures = {figure.key: [*map(figure.read, runs)] for figure in readable}
    seats = zip(*(seat_edges(each["equals"]) for each in runs), strict=True)
    breakdowns: dict[str, dict[str, Replicates]] = {}
    for breakdown in balance_profile(results.game).breakdowns:
        parts = [*map(breakdown.read, runs)]
        breakdowns[breakdown.name] = {key: [each[key] for each in parts] for key in parts[0]}
    return Measured(dict(figures), [*seats], breakdowns, flaw, runs[0]["equals"].hands)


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
    unit: str = "hand"

    def __post_init__(self) -> None:
        self.level, self.change = cache(self._level), cache(self._change)

    @property
    def groups(self) -> list[str]:
        """These are the groups' names. The verdicts that count are those of the first."""
        return list(self.measured[0])

    @property
    def others(self) -> range:
        return range(1, len(self.variants))

    def figure(self, key: str) -> Figure[Runs]:
        return next(each for each in self.figures if each.key == key)

    def changed_keys(self, variant: int) -> list[str]:
        return changed_keys(self.variants[variant].options, self.variants[0].options)

    def changes(self, variant: int) -> str:
        return changes_as_text(self.variants[variant].options, self.variants[0].options)

    def clauses(self, variant: int) -> str:
        """Say in words how a variant differs from the baseline, if it does."""
        options = self.variants[variant].options
        rules = [rule_in_words(self.game, options, key) for key in self.changed_keys(variant)]
        if len(rules) > MOST_CLAUSES:
            rules[MOST_CLAUSES - 1 :] = [f"{len(rules) - MOST_CLAUSES + 1} more rules differ"]
        return listed(rules) if rules else ""

    def _briefly(self, variant: int) -> str:
        options = self.variants[variant].options
        brief = profile_of(self.game).vocabulary.brief_rules(options)
        keys = self.changed_keys(variant)
        return ", ".join(brief.get(key) or rule_in_words(self.game, options, key) for key in keys)

    @cached_property
    def _has_many_changes(self) -> bool:
        return any(len(self.changed_keys(n)) > MOST_MENTIONED for n in self.others)

    def is_named(self, variant: int) -> bool:
        """Say whether a variant goes by its label, as one that the designer has named does."""
        label = self.variants[variant].label
        return ("=" not in label and label != AS_GIVEN) or bool(
            variant and not self.clauses(variant)
        )

    @cached_property
    def names(self) -> list[str]:
        """A reader knows each variant by its own name, or else by its changes in words."""
        is_usual = not changes_in_words(self.game, self.variants[0].options, self.unit)
        usual = profile_of(self.game).vocabulary.usual_rules if is_usual else "the baseline"
        in_words = self._briefly if self._has_many_changes else self.clauses
        return [
            each.label if self.is_named(n) else in_words(n) or usual
            for n, each in enumerate(self.variants)
        ]

    def mention(self, variant: int) -> str:
        """Name a variant within a sentence."""
        name = self.names[variant]
        if self.is_named(variant) or (variant and self._has_many_changes):
            return f'"{name}"'
        return f"the game in which {name}" if variant else name

    @property
    def short_labels(self) -> list[str]:
        """Labels get numbers if a chart must cut any of them."""
        labels = [
            each.label if self.is_named(n) else self.changes(n) or "baseline"
            for n, each in enumerate(self.variants)
        ]
        if max(map(len, labels)) > LONGEST_IN_CHARTS or len(set(labels)) < len(labels):
            labels = [f"{number}. {label}" for number, label in enumerate(labels)]
        return labels

    @property
    def whom(self) -> str:
        return f"with {'experts' if EXPERT in self.groups else self.groups[0]} in every seat"

    def has(self, figure: Figure[Runs], group: str) -> bool:
        """Say whether this group played, and has this figure. Master has only some."""
        return group in self.groups and figure.key in self.measured[0][group].figures

    def flaw(self, variant: int, group: str | None = None) -> str:
        return self.measured[variant][group or self.groups[0]].flaw

    def is_judged(self, figure: Figure[Runs], variant: int, group: str | None = None) -> bool:
        """Say whether a verdict may rest on this figure."""
        if not self.has(figure, group or self.groups[0]):
            return False
        rule_cards = examine(self.game, self.variants[variant].options).rule_cards
        return not (self.flaw(variant, group) or (figure.needs_usual_cards and rule_cards))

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

    def _level(
        self, figure: Figure[Runs], variant: int, group: str | None = None, among: int = 1
    ) -> Estimate:
        if not self.has(figure, group or self.groups[0]):
            return UNDEFINED
        readings = self.measured[variant][group or self.groups[0]].figures[figure.key]
        level, is_size = replicates.level(readings, among), isinstance(readings[0], Largest)
        return level.within(0.0, 1.0) if figure.scale == "percent" or is_size else level

    def gap(
        self,
        figure: Figure[Runs],
        first: int,
        second: int,
        group: str | None = None,
        among: int = 1,
        by_size: bool = False,
    ) -> Estimate:
        """Estimate one variant's figure less another's, or the size of one less the other's."""
        if not self.has(figure, group := group or self.groups[0]):
            return UNDEFINED

        def readings(variant: int) -> Replicates:
            own = self.measured[variant][group].figures[figure.key]
            is_turned = by_size and self.level(figure, variant, group).value < 0
            return [-each for each in own] if is_turned else own

        return replicates.change(readings(first), readings(second), among)

    def _change(
        self, figure: Figure[Runs], variant: int, group: str | None = None, among: int = 1
    ) -> Change:
        """Judge a change from the baseline, allowing for its being picked from `among` changes."""
        gap = self.gap(figure, variant, 0, group, among)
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

    def firmness(self, figure: Figure[Runs], variant: int) -> str:
        """Say whether master bears out the experts' verdict on a change."""
        own, (gap, theirs) = self.change(figure, variant), self.change(figure, variant, MASTER)
        if not self.is_judged(figure, variant, MASTER) or math.isnan(gap.value):
            return UNCONFIRMED
        if own.is_material:
            least, most = (gap.low, gap.high) if own.verdict == HIGHER else (-gap.high, -gap.low)
            return CONTRADICTED if most < figure.margin else FIRM if least > 0 else UNCONFIRMED
        if own.verdict == SAME and theirs != UNDECIDED:
            return FIRM if theirs == SAME else CONTRADICTED
        return UNCONFIRMED

    def dissenters(self, figure: Figure[Runs], variant: int) -> list[str]:
        """Name the other players for whom the verdict is settled, and settled otherwise."""
        own, settled = self.change(figure, variant).verdict, (HIGHER, LOWER, SAME)
        checks = [name for name in self.groups[1:] if name in CHECKS and own in settled]
        if figure.needs_skill:
            checks = [name for name in checks if name != "random"]
        verdicts = {name: self.change(figure, variant, name).verdict for name in checks}
        weaker = [name for name, theirs in verdicts.items() if theirs in settled and theirs != own]
        return weaker + [MASTER] * (self.firmness(figure, variant) == CONTRADICTED)

    def moves(self, figure: Figure[Runs], variant: int) -> bool | None:
        """Say whether the verdict is another at double the budget, if that was tried."""
        if DOUBLED not in self.groups:
            return None
        own, doubled = (self.change(figure, variant, group).verdict for group in (None, DOUBLED))
        return own not in (doubled, NO_VERDICT)
