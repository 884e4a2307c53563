"""What each tactic is worth over all hands, for whom, and under which definition."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from simulator.reports import Chart, Column, Panels, Point, Row, Series, Table
from simulator.studies.effects import kinds
from simulator.studies.effects.arms import Comparison
from simulator.studies.effects.measures import LOSES, PAYS, WIN_SHARE
from simulator.studies.matchup.section import Section
from simulator.studies.tactics.design import Trial
from simulator.studies.wording import listed

NAMES = ("effects", "by_players", "always_v_free", "always_v_never", "by_until", "by_risk")
TACTIC, COMPARISON = Column("tactic", "Tactic"), Column("comparison", "Comparison")
PLAYERS = Column("base", "Base"), Column("field", "Field")

Case = TypeVar("Case")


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
        finding = f"Made to play {subject(trial)}, {trial.base} {kinds.in_all(trial.forcing)}."
        if trial.forbidden:
            finding += f" Compared with never playing it, it {kinds.in_all(trial.worth)}."
        findings.append(f"{finding} It applies in {trial.forcing.applied().value:.0%} of hands.")
    rows = [labels(trial) | each.row() for trial in first for each in trial.comparisons]
    title = f"Effects for {first[0].base} against {first[0].field} (95% intervals)"
    columns = [TACTIC, COMPARISON, *kinds.columns(first[0].left.sorting)[:2]]
    return Section(Table("effects", title, columns, rows, headline=True), [], findings)


def _by_outcome(cases: Sequence[tuple[Case, Trial]], yardstick: Yardstick) -> dict[str, list[Case]]:
    found = defaultdict(list)
    for case, trial in cases:
        gap = yardstick.of(trial).gap(WIN_SHARE, among=len(cases))
        found[WIN_SHARE.outcome(gap)].append(case)
    return dict(found)


def _where_it_holds(
    cases: Sequence[tuple[Case, Trial]], name: Callable[[list[Case]], str], everywhere: str
) -> str:
    """For one tactic, against both yardsticks."""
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
    columns = [TACTIC, *PLAYERS, COMPARISON, *kinds.columns(trials[0].left.sorting)]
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


def by_parameter(key: str, heading: str, cases: list[tuple[int, Trial]]) -> list[Section]:
    """So that no verdict hangs on one definition of a tactic."""
    if not cases:
        return []
    base, sorting = cases[0][1].base, cases[0][1].left.sorting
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
    columns = [TACTIC, Column(key, heading, "count"), COMPARISON, *kinds.columns(sorting)]
    table = Table(f"by_{key}", f"Effects, by {heading.lower()}", columns, rows)
    return [Section(table, [chart], [f"{heading} ({key}), for {base}. {x}" for x in findings])]
