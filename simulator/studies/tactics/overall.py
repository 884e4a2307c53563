"""What each tactic is worth over all hands, for whom, and under which definition."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from simulator.reports import Chart, Column, Panels, Point, Row, Series, Table
from simulator.stats.intervals import Estimate
from simulator.stats.verdicts import Verdict
from simulator.studies.core.figure import WIN_SHARE
from simulator.studies.core.runner import Section
from simulator.studies.core.wording import listed
from simulator.studies.effects import by_bucket
from simulator.studies.effects.arms import Comparison
from simulator.studies.tactics.design import Trial

NAMES = ("effects", "by_players", "always_v_free", "always_v_never", "by_until")
TACTIC, COMPARISON = Column("tactic", "Tactic"), Column("comparison", "Comparison")
PLAYERS = Column("base", "Base"), Column("field", "Field")

PAYS, LOSES = "pays", "loses"

Key = TypeVar("Key")


class Yardstick(NamedTuple):
    """What always playing a tactic is compared with."""

    label: str
    words: str
    of: Callable[[Trial], Comparison]


FREE = Yardstick("free", "free play", lambda trial: trial.forcing)
NEVER = Yardstick("never", "never playing it", lambda trial: trial.worth)


def labels(trial: Trial) -> Row:
    return {"tactic": trial.tactic, "base": trial.base, "field": trial.field}


def subject(trial: Trial) -> str:
    return "both together" if trial.forbidden is None else trial.tactic


def first_case(trials: list[Trial]) -> list[Trial]:
    return [x for x in trials if (x.base, x.field) == (trials[0].base, trials[0].field)]


def headline(trials: list[Trial]) -> Section:
    first, findings = first_case(trials), []
    for trial in first:
        finding = f"Made to play {subject(trial)}, {trial.base} {by_bucket.in_all(trial.forcing)}."
        if trial.forbidden:
            finding += f" Compared with never playing it, it {by_bucket.in_all(trial.worth)}."
        findings.append(f"{finding} It applies in {trial.forcing.applied:.0%} of hands.")
    rows = [labels(trial) | each.row() for trial in first for each in trial.comparisons]
    title = f"Effects for {first[0].base} against {first[0].field} (95% intervals)"
    columns = [TACTIC, COMPARISON, *first[0].left.buckets.columns[:2]]
    return Section(Table("effects", title, columns, rows, headline=True), [], findings)


def _outcome(gap: Estimate) -> str:
    """Give the verdict on a gap in win share, in words that go after "it"."""
    slightly = f"{'gains' if gap.value > 0 else 'loses'}, perhaps only slightly,"
    return {
        Verdict.BETTER: PAYS,
        Verdict.WORSE: LOSES,
        Verdict.SAME: "makes no material difference",
        Verdict.UNDECIDED: slightly if gap.is_clear else "is too close to call",
    }[WIN_SHARE.verdict(gap)]


def _by_outcome(cases: Sequence[tuple[Key, Trial]], yardstick: Yardstick) -> dict[str, list[Key]]:
    found = defaultdict(list)
    for case, trial in cases:
        gap = yardstick.of(trial).gap(WIN_SHARE, among=len(cases))
        found[_outcome(gap)].append(case)
    return dict(found)


def _where_it_holds(
    cases: Sequence[tuple[Key, Trial]], name: Callable[[list[Key]], str], everywhere: str
) -> str:
    """Say in which cases one tactic pays, against both yardsticks."""
    sentences = []
    for yardstick in (FREE, NEVER):
        outcomes = _by_outcome(cases, yardstick)
        parts = [
            f"{outcome} {name(own) if len(outcomes) > 1 else everywhere}"
            for outcome, own in outcomes.items()
        ]
        doing = f"always playing {cases[0][1].tactic}" if yardstick is FREE else "it"
        sentences.append(f"Compared with {yardstick.words}, {doing} {'; '.join(parts)}.")
    return " ".join(sentences)


def by_players(trials: list[Trial]) -> Section:
    rows = [labels(trial) | each.row() for trial in trials for each in trial.comparisons]
    columns = [TACTIC, *PLAYERS, COMPARISON, *trials[0].left.buckets.columns]
    table = Table("by_players", "Effects, by base and field", columns, rows)
    if len(first_case(trials)) == len(trials):
        return Section(table)
    fields = len({trial.field for trial in trials})

    def who(cases: list[Trial]) -> str:
        by_base = {base: [x.field for x in own] for base, own in groupby(cases, lambda x: x.base)}
        return listed(
            f"for {base}" + (f" against {listed(own, 'or')}" if len(own) < fields else "")
            for base, own in by_base.items()
        )

    by_tactic = [[(y, y) for y in trials if y.tactic == x.tactic] for x in first_case(trials)]
    single = [own for own in by_tactic if own[0][1].forbidden]
    findings = [_where_it_holds(own, who, "for every base and field") for own in single]
    return Section(table, [_panels(by_tactic, FREE), _panels(single, NEVER)], findings)


def _panels(by_tactic: list[list[tuple[Trial, Trial]]], yardstick: Yardstick) -> Panels:
    panels, paying = [], 0
    for number, own in enumerate(by_tactic):
        points = [Point(f"{x.base} v {x.field}", *yardstick.of(x).gap(WIN_SHARE)) for x, _ in own]
        series = [Series("", number, points)]
        panels.append(Chart("", own[0][0].tactic, "", "", series, par=0, scale="gap"))
        paying += len(_by_outcome(own, yardstick).get(PAYS, ()))
    return Panels(
        f"always_v_{yardstick.label}",
        f"Always playing a tactic beats {yardstick.words} by over a point in {paying or 'none'} of "
        f"these {sum(map(len, by_tactic))} cases",
        f"Always playing it, less {yardstick.words}, by base and field, with 95% intervals.",
        panels,
        "Effect on win share, in points",
        same_scale=True,
    )


def by_parameter(key: str, heading: str, cases: list[tuple[int, Trial]]) -> Section:
    """Report a sweep, so that no verdict hangs on one definition of a tactic."""
    base, buckets = cases[0][1].base, cases[0][1].left.buckets
    by_tactic = [list(own) for _, own in groupby(cases, lambda case: case[1].tactic)]
    series = [
        Series(
            f"{own[0][1].tactic} v {yardstick.label}",
            number,
            [Point(value, *yardstick.of(trial).gap(WIN_SHARE)) for value, trial in own],
            dashed=yardstick is NEVER,
        )
        for number, own in enumerate(by_tactic)
        for yardstick in (FREE, NEVER)
    ]
    flipping = [
        f"{own[0][1].tactic} v {yardstick.label}"
        for own in by_tactic
        for yardstick in (FREE, NEVER)
        if {PAYS, LOSES} <= _by_outcome(own, yardstick).keys()
    ]
    chart = Chart(
        f"by_{key}",
        f"For {base}, the verdict on {listed(flipping)} flips with {key}"
        if flipping
        else f"For {base}, no verdict clearly flips with {key}",
        "Always playing the tactic, against free play and against never, with 95% intervals.",
        "Effect on win share, points",
        series,
        heading,
        par=0,
        scale="gap",
        par_label="no effect",
    )

    def values(own: list[int]) -> str:
        return f"with {key}={listed(map(str, own), 'or')}"

    findings = [_where_it_holds(own, values, f"at every value of {key}") for own in by_tactic]
    rows = [labels(x) | {key: value} | each.row() for value, x in cases for each in x.comparisons]
    columns = [TACTIC, Column(key, heading, "count"), COMPARISON, *buckets.columns]
    table = Table(f"by_{key}", f"Effects, by {heading.lower()}", columns, rows)
    return Section(table, [chart], [f"{heading} ({key}), for {base}. {x}" for x in findings])
