"""What each tactic is worth over all hands, for whom, and under which definition."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from simulator.reports import Chart, Column, Panels, Point, Row, Series, Table
from simulator.stats.verdicts import Verdict
from simulator.studies.core.figure import WIN_SHARE
from simulator.studies.core.layout import unshown
from simulator.studies.core.runner import Section
from simulator.studies.core.wording import in_full, listed, role
from simulator.studies.effects import by_bucket
from simulator.studies.effects.arms import Comparison
from simulator.studies.tactics.design import Design, Sweep, Trial

NAMES = ("effects", "by_players", "always_v_free", "always_v_never", "by_until")
TACTIC, COMPARISON = Column("tactic", "Tactic"), Column("comparison", "Comparison")
PLAYERS = Column("base", "Base"), Column("field", "Field")


class Yardstick(NamedTuple):
    """What always playing a tactic is compared with."""

    label: str
    words: str
    of: Callable[[Trial], Comparison]


FREE = Yardstick("free", "the usual play", lambda trial: trial.forcing)
NEVER = Yardstick("never", "never playing it", lambda trial: trial.worth)


def labels(trial: Trial) -> Row:
    return {"tactic": trial.tactic, "base": trial.base, "field": trial.field}


def gain_caption(design: Design, trial: Trial) -> str:
    against = design.against_phrase(trial.field)
    return f"What {in_full(trial.base)} gains over their usual play, {against}."


def first_case(trials: list[Trial]) -> list[Trial]:
    return [x for x in trials if (x.base, x.field) == (trials[0].base, trials[0].field)]


def in_all(design: Design, trials: list[Trial]) -> Section:
    """The advice is about single hands, so any longer contest gets findings of its own here."""
    first, unit = first_case(trials), design.setting.unit
    rows = [labels(trial) | each.row() for trial in first for each in trial.comparisons]
    title = f"Effects for {first[0].base} against {first[0].field}"
    table = Table("effects", title, [TACTIC, COMPARISON, *first[0].left.buckets.columns[:2]], rows)
    if unit == "hand":
        return Section(table)
    gaps = {design.tactic_phrase(x.tactic): x.forcing.gap(WIN_SHARE) for x in first if x.forbidden}
    changes = [f"{by_bucket.change(WIN_SHARE, gap)} by {tactic}" for tactic, gap in gaps.items()]
    finding = f"Playing it on every hand, {role(first[0].base)} {listed(changes)}."
    return Section(table, [], [finding], f"What is it worth over a whole {unit}?")


def _pays(comparison: Comparison, among: int) -> bool:
    return WIN_SHARE.verdict(comparison.gap(WIN_SHARE, among=among)) is Verdict.BETTER


def by_players(trials: list[Trial]) -> Section:
    rows = [labels(trial) | each.row() for trial in trials for each in trial.comparisons]
    columns = [TACTIC, *PLAYERS, COMPARISON, *trials[0].left.buckets.columns]
    table = Table("by_players", "Effects, by base and field", columns, rows)
    if len(first_case(trials)) == len(trials):
        return Section(table)
    by_tactic = [[y for y in trials if y.tactic == x.tactic] for x in first_case(trials)]
    single = [own for own in by_tactic if own[0].forbidden]
    return Section(table, unshown_charts=[_panels(by_tactic, FREE), _panels(single, NEVER)])


def _panels(by_tactic: list[list[Trial]], yardstick: Yardstick) -> Panels:
    panels, paying = [], 0
    for number, own in enumerate(by_tactic):
        points = [Point(f"{x.base} v {x.field}", *yardstick.of(x).gap(WIN_SHARE)) for x in own]
        series = [Series("", number, points)]
        panels.append(Chart("", own[0].tactic, "", "", series, par=0, scale="gap"))
        paying += sum(_pays(yardstick.of(trial), len(own)) for trial in own)
    return Panels(
        f"always_v_{yardstick.label}",
        f"Always playing a tactic beats {yardstick.words} by over a point in {paying or 'none'} of "
        f"these {sum(map(len, by_tactic))} cases",
        f"What each player gains over {yardstick.words}, against each kind of opponent.",
        panels,
        by_bucket.measure(WIN_SHARE),
        same_scale=True,
    )


def by_parameter(design: Design, sweep: Sweep) -> Section:
    """Report a sweep, so that no verdict hangs on one definition of a tactic."""
    key, heading, phrase, cases, question = sweep
    first, buckets = cases[0][1], cases[0][1].left.buckets
    by_tactic = {name: list(own) for name, own in groupby(cases, lambda case: case[1].tactic)}
    series = [
        Series(name, n, [Point(value, *trial.forcing.gap(WIN_SHARE)) for value, trial in own])
        for n, (name, own) in enumerate(by_tactic.items())
    ]
    paying = [
        f"{design.tactic_phrase(name)} pays {phrase.format(listed(values, 'or'))}"
        for name, own in by_tactic.items()
        if (values := [str(value) for value, trial in own if _pays(trial.forcing, len(own))])
    ]
    tried = f"{min(value for value, _ in cases)} to {max(value for value, _ in cases)}"
    outcome = listed(paying or [f"no tactic is shown to pay {phrase.format(tried)}"])
    title = f"Played on every hand by {role(first.base)}, {outcome}"
    chart = Chart(
        f"by_{key}",
        title,
        gain_caption(design, first),
        by_bucket.measure(WIN_SHARE),
        series,
        heading,
        par=0,
        scale="gap",
        par_label="no effect",
    )
    rows = [labels(x) | {key: value} | each.row() for value, x in cases for each in x.comparisons]
    columns = [TACTIC, Column(key, heading, "count"), COMPARISON, *buckets.columns]
    table = Table(f"by_{key}", f"Effects, by {heading.lower()}", columns, rows)
    section = Section(table, [chart], [f"{title}."], question)
    return section if question else unshown(section)
