"""What each tactic is worth over all hands, and for whom."""

from collections.abc import Callable
from itertools import groupby

from reports.content import Chart, Column, Panels, Point, Row, Series, Table
from simulator.stats.verdicts import Verdict
from simulator.studies.effects import kinds
from simulator.studies.effects.arms import Comparison
from simulator.studies.effects.measures import WIN_SHARE
from simulator.studies.matchup.section import Section
from simulator.studies.tactics.design import Trial
from simulator.studies.wording import listed

NAMES = ("effects", "by_players", "always_v_free", "always_v_never", "by_until", "by_risk")
TACTIC, COMPARISON = Column("tactic", "Tactic"), Column("comparison", "Comparison")
PLAYERS = Column("base", "Base"), Column("field", "Field")
OUTCOMES = {
    Verdict.BETTER: "pays",
    Verdict.WORSE: "loses",
    Verdict.SAME: "makes no material difference",
    Verdict.UNDECIDED: "is too close to call",
}


def labels(trial: Trial) -> Row:
    return {"tactic": trial.tactic, "base": trial.base, "field": trial.field}


def subject(trial: Trial) -> str:
    return "both together" if trial.forbidden is None else trial.tactic


def first_case(trials: list[Trial]) -> list[Trial]:
    return [x for x in trials if (x.base, x.field) == (trials[0].base, trials[0].field)]


def headline(trials: list[Trial]) -> Section:
    first, findings = first_case(trials), []
    for trial in first:
        gain = trial.forcing.gap(WIN_SHARE)
        finding = (
            f"Made to play {subject(trial)}, {trial.base} {WIN_SHARE.change(gain)} "
            f"({WIN_SHARE.interval(gain)}). It applies in {trial.forcing.applied().value:.0%} of "
            "hands."
        )
        if trial.forbidden:
            worth = WIN_SHARE.words(trial.worth.gap(WIN_SHARE))
            finding += f" Always playing it, against never, is worth {worth}."
        findings.append(finding)
    rows = [labels(trial) | each.row() for trial in first for each in trial.comparisons]
    title = f"Effects for {first[0].base} against {first[0].field} (95% intervals)"
    columns = [TACTIC, COMPARISON, *kinds.columns(first[0].left.sorting)[:2]]
    return Section(Table("effects", title, columns, rows, headline=True), [], findings)


def by_players(trials: list[Trial]) -> Section:
    rows = [labels(trial) | each.row() for trial in trials for each in trial.comparisons]
    columns = [TACTIC, *PLAYERS, COMPARISON, *kinds.columns(trials[0].left.sorting)]
    table = Table("by_players", "Effects, by base and field", columns, rows)
    if len(first_case(trials)) == len(trials):
        return Section(table)
    by_tactic = {x.tactic: [y for y in trials if y.tactic == x.tactic] for x in trials}
    single = {name: own for name, own in by_tactic.items() if own[0].forbidden}
    charts = [
        _panels("always_v_free", by_tactic, lambda x: x.forcing, "leaving it to judgement"),
        _panels("always_v_never", single, lambda x: x.worth, "never playing it"),
    ]
    findings = [
        f"Forcing {name} {_where_it_holds(own, lambda x: x.forcing)}. "
        f"Compared with forbidding it, it {_where_it_holds(own, lambda x: x.worth)}."
        for name, own in single.items()
    ]
    return Section(table, charts, findings)


def _verdicts(trials: list[Trial], compare: Callable[[Trial], Comparison]) -> list[Verdict]:
    return [WIN_SHARE.verdict(compare(x).gap(WIN_SHARE, among=len(trials))) for x in trials]


def _where_it_holds(trials: list[Trial], compare: Callable[[Trial], Comparison]) -> str:
    verdicts, parts = _verdicts(trials, compare), []
    if len(set(verdicts)) == 1:
        return f"{OUTCOMES[verdicts[0]]} for every base and field"
    fields = len({trial.field for trial in trials})
    for verdict, outcome in OUTCOMES.items():
        cases = [trial for trial, own in zip(trials, verdicts, strict=True) if own is verdict]
        by_base = {base: [x.field for x in own] for base, own in groupby(cases, lambda x: x.base)}
        who = [
            f"for {base}" + (f" (against {listed(own)})" if len(own) < fields else "")
            for base, own in by_base.items()
        ]
        parts += [f"{outcome} {listed(who)}"] if who else []
    return "; it ".join(parts)


def _panels(
    name: str, by_tactic: dict[str, list[Trial]], compare: Callable[[Trial], Comparison], other: str
) -> Panels:
    panels, tallies = [], []
    for number, (tactic, trials) in enumerate(by_tactic.items()):
        points = [Point(f"{x.base} v {x.field}", *compare(x).gap(WIN_SHARE)) for x in trials]
        panels.append(Chart("", tactic, "", "", [Series("", number, points)], par=0, scale="gap"))
        wins = _verdicts(trials, compare).count(Verdict.BETTER)
        tallies.append(f"{subject(trials[0])} in {wins}")
    title = f"Of {len(trials)} cases, always beats {other} for {listed(tallies)}"
    caption = f"Always playing the tactic, against {other}, by base and field, with 95% intervals."
    return Panels(name, title, caption, panels, "Effect on win share, in points", same_scale=True)


def by_parameter(key: str, heading: str, cases: list[tuple[int, Trial]]) -> list[Section]:
    """So that no verdict hangs on one definition of a tactic."""
    if not cases:
        return []
    rows = [labels(x) | {key: value} | each.row() for value, x in cases for each in x.comparisons]
    columns = [
        TACTIC,
        Column(key, heading, "count"),
        COMPARISON,
        *kinds.columns(cases[0][1].left.sorting),
    ]
    series, outcomes, titles = [], [], []
    for number, (tactic, group) in enumerate(groupby(cases, lambda case: case[1].tactic)):
        own = dict(group)
        for label, dashed in (("v free", False), ("v never", True)):
            gaps = {n: (x.worth if dashed else x.forcing).gap(WIN_SHARE) for n, x in own.items()}
            points = [Point(value, *gap) for value, gap in gaps.items()]
            series.append(Series(f"{tactic} {label}", number, points, dashed))
        gaps = {value: x.forcing.gap(WIN_SHARE, among=len(own)) for value, x in own.items()}
        best = max(gaps, key=lambda value: gaps[value])
        paying = [str(x) for x, gap in gaps.items() if WIN_SHARE.verdict(gap) is Verdict.BETTER]
        outcome = f"pays with {key}={listed(paying)}" if paying else "does not clearly pay with any"
        titles.append(f"{tactic} {outcome}")
        outcomes.append(f"{titles[-1]}: at best {WIN_SHARE.words(gaps[best])}, with {key}={best}")
    opening = f"Of the values of {key} forced on {cases[0][1].base}"
    findings = [f"{opening}, {'; '.join(outcomes)}."]
    chart = Chart(
        f"by_{key}",
        f"{opening}, {listed(titles)}",
        "Always playing the tactic, against leaving it free and against never playing it, with 95% "
        "intervals.",
        "Effect on win share, points",
        series,
        heading,
        par=0,
        scale="gap",
        par_label="no effect",
    )
    return [
        Section(
            Table(f"by_{key}", f"Effects, by {heading.lower()}", columns, rows), [chart], findings
        )
    ]
