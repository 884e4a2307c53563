"""Judges each variant by the designer's aims, and ranks the variants."""

import math
from typing import NamedTuple

from simulator.reports import Column, Row, Table
from simulator.stats.intervals import Estimate
from simulator.studies.balance.aims import MET, MISSED, UNDECIDED, Aim, excess, judge
from simulator.studies.balance.groups import MASTER
from simulator.studies.balance.playing import Runs
from simulator.studies.balance.results import CONTRADICTED, FIRM, UNCONFIRMED, Results
from simulator.studies.core.figure import Figure
from simulator.studies.core.vetting import NO_VERDICT

NEAR = 0.5  # Variants that miss the thresholds by so many margins more than the nearest contend.


class Judgement(NamedTuple):
    """How one variant stands to one aim."""

    aim: Aim
    figure: Figure[Runs]
    by_group: dict[str, str]  # The result for each group that may give one.
    result: str  # That of the group whose verdicts count.
    shortfall: float  # It is in margins, as measured.
    rival: int | None = None  # A variant that may really be the better, though this one has met it.

    @property
    def dissenters(self) -> list[str]:
        return [x for x, own in self.by_group.items() if {own, self.result} == {MET, MISSED}]

    @property
    def firmness(self) -> str:
        if MASTER in self.dissenters:
            return CONTRADICTED
        return FIRM if self.by_group.get(MASTER) == self.result != UNDECIDED else UNCONFIRMED

    @property
    def standing(self) -> str:
        """This is the result, except that it is undecided where master contradicts the experts."""
        return UNDECIDED if self.firmness == CONTRADICTED else self.result


class Place(NamedTuple):
    """A variant's place in the ranking."""

    variant: int
    judgements: list[Judgement]

    @property
    def aims_met(self) -> int:
        return sum(each.standing == MET for each in self.judgements)

    @property
    def meets_all(self) -> bool:
        return self.aims_met == len(self.judgements)

    @property
    def may_meet_all(self) -> bool:
        return all(each.standing != MISSED for each in self.judgements)

    @property
    def record(self) -> tuple[bool, int]:
        """The lower this is, the better. Being unsure of an aim is better than missing it."""
        return not self.may_meet_all, -self.aims_met

    def standing_on(self, figure: Figure[Runs]) -> str:
        """Give MISSED if any aim on this figure is missed, MET if all are met, and else nothing."""
        standings = {each.standing for each in self.judgements if each.figure is figure}
        return MISSED if MISSED in standings else MET if standings == {MET} else ""

    def shortfall(self, of_thresholds: bool) -> float:
        """Add up how far it falls short of the unmet thresholds, or of the other unmet aims."""
        own = (x for x in self.judgements if (x.aim.limit is not None) == of_thresholds)
        return sum(each.shortfall for each in own if each.standing != MET)


def rank(results: Results, aims: list[Aim]) -> list[Place]:
    """Order the variants by their aims, then by how near they come, then by how little they change.

    An aim with no limit asks for the best of the variants that come nearest to the thresholds.
    """
    numbers = range(len(results.variants))
    if not aims:
        return [Place(n, []) for n in numbers]
    limited = [
        Place(n, [_by_limit(results, aim, n) for aim in aims if aim.limit is not None])
        for n in numbers
    ]
    contenders = _nearest([each for each in limited if not results.flaw(each.variant)])
    places = []
    for number, own in limited:
        found = {each.aim: each for each in own}
        judged = [found.get(aim) or _by_rivals(results, aim, number, contenders) for aim in aims]
        places.append(Place(number, judged))
    return sorted(
        places,
        key=lambda x: (
            bool(results.flaw(x.variant)),
            x.record,
            x.shortfall(of_thresholds=True),
            x.shortfall(of_thresholds=False),
            len(results.changed_keys(x.variant)),
            sum(each.shortfall for each in x.judgements),
        ),
    )


def _nearest(places: list[Place]) -> list[int]:
    """Find the variants that keep to the limits as measured, or else those that come nearest."""
    gaps = {x.variant: x.shortfall(of_thresholds=True) for x in places}
    if any(each.meets_all for each in places):
        return [number for number, gap in gaps.items() if gap == 0]
    best = min((each.record for each in places), default=None)
    alike = [x.variant for x in places if x.record == best or x.may_meet_all]
    least = min((gaps[number] for number in alike), default=0)
    return [number for number in alike if gaps[number] <= least + NEAR]


def _in_margins(beyond: Estimate, figure: Figure[Runs]) -> float:
    return math.inf if math.isnan(beyond.value) else max(beyond.value, 0) / figure.margin


def _by_limit(results: Results, aim: Aim, number: int) -> Judgement:
    figure, main = results.figure(aim.key), results.groups[0]
    beyond = {x: excess(aim, figure, results.level(figure, number, x)) for x in results.groups}
    theirs = {x: judge(gap) for x, gap in beyond.items() if results.is_judged(figure, number, x)}
    counted = MASTER if theirs.get(MASTER) == MISSED and theirs.get(main) == MET else main
    shortfall = _in_margins(beyond[counted], figure)
    return Judgement(aim, figure, theirs, theirs.get(main, NO_VERDICT), shortfall)


def _by_rivals(results: Results, aim: Aim, number: int, contenders: list[int]) -> Judgement:
    """The aim is met by a variant that is within the margin of the best contender, as measured."""
    figure, main = results.figure(aim.key), results.groups[0]
    if not results.is_judged(figure, number):
        return Judgement(aim, figure, {}, NO_VERDICT, math.inf)
    if math.isnan(results.level(figure, number).value):
        return Judgement(aim, figure, {}, UNDECIDED, math.inf)
    levels = {n: excess(aim, figure, results.level(figure, n)).value for n in contenders}
    rivals = [
        n for n in levels if n != number and results.is_judged(figure, n) and levels[n] < math.inf
    ]
    if not rivals:
        return Judgement(aim, figure, {main: MET}, MET, 0)
    best = min(rivals, key=levels.__getitem__)
    pair = (number, best) if aim.under else (best, number)
    behind = {
        group: results.gap(figure, *pair, group, by_size=aim.is_by_size(figure))
        for group in results.groups
        if results.is_judged(figure, number, group) and results.is_judged(figure, best, group)
    }
    theirs = {group: judge(gap.minus(figure.margin)) for group, gap in behind.items()}
    gap, is_sure = behind[main], theirs[main] == MET
    result = MET if gap.value <= figure.margin else MISSED if gap.is_clear else UNDECIDED
    rival = best if result == MET and not is_sure else None
    return Judgement(aim, figure, theirs | {main: result}, result, _in_margins(gap, figure), rival)


def ranking_table(results: Results, places: list[Place]) -> Table:
    rows: list[Row] = [
        {
            "variant": results.variants[each.variant].label,
            "changes": results.changes(each.variant),
            "aims_met": each.aims_met,
            "meets_all": each.meets_all if each.judgements else None,
        }
        for each in places
    ]
    columns = [
        Column("variant", "Variant"),
        Column("changes", "Changes from the baseline"),
        Column("aims_met", "Aims met", "count"),
        Column("meets_all", "Meets all"),
    ]
    return Table("ranking", "The variants, the best first", columns, rows)


def aims_table(results: Results, places: list[Place]) -> Table:
    in_order = sorted(places, key=lambda each: each.variant)
    rows: list[Row] = [
        {
            "aim": each.aim.text,
            "variant": results.variants[number].label,
            "figure": each.figure.words(results.level(each.figure, number)),
            "result": each.result,
            "not_for": ", ".join(each.dissenters),
            "firmness": each.firmness,
        }
        for of_aim in zip(*(place.judgements for place in in_order), strict=True)
        for number, each in enumerate(of_aim)
    ]
    columns = [Column(key, key.replace("_", " ").capitalize()) for key in rows[0]]
    return Table("aims", "Your aims", columns, rows)
