"""With which cards each tactic works."""

from simulator.reports import Chart, Column, Series, Table
from simulator.studies.effects import kinds
from simulator.studies.effects.hands import Axis, Sorting
from simulator.studies.matchup.section import Section
from simulator.studies.tactics.design import Trial
from simulator.studies.tactics.overall import (
    COMPARISON,
    FREE,
    NEVER,
    PLAYERS,
    TACTIC,
    first_case,
    labels,
)

_AXES = "trumps", "aces_and_kings", "queens", "count", "hearts", "prizes", "seat"
NAMES = tuple(f"by_{key}" for key in _AXES)


def sections(trials: list[Trial]) -> list[Section]:
    sorting = trials[0].left.sorting
    return [_by_axis(trials, axis, sorting) for axis in [*sorting.live_axes, sorting.seats]]


def _by_axis(trials: list[Trial], axis: Axis, sorting: Sorting) -> Section:
    rows = [
        labels(trial) | {axis.key: kind.label} | comparison.row(kind.where)
        for trial in trials
        for comparison in trial.comparisons
        for kind in kinds.kinds([axis])
    ]
    single, measure = [trial for trial in first_case(trials) if trial.forbidden], sorting.main
    series = [
        Series(f"{x.tactic} v {y.label}", number, kinds.points(y.of(x), axis), dashed=y is NEVER)
        for number, x in enumerate(single)
        for y in (FREE, NEVER)
    ]
    phrases = dict(zip(axis.labels, axis.phrases, strict=True))
    by_worth = sorted(kinds.points(single[0].worth, axis), key=lambda point: point.value)
    ends = dict.fromkeys([by_worth[0], by_worth[-1]])
    span = " up to ".join(f"{measure.figure(x.value)} {phrases[str(x.place)]}" for x in ends)
    chart = Chart(
        f"by_{axis.key}",
        f"Always playing {single[0].tactic}, against never, is worth {span}",
        f"Always playing each tactic, against leaving it free and against never playing it, for "
        f"{single[0].base} against {single[0].field}, with 95% intervals.",
        f"Effect, in {measure.unit}",
        series,
        axis.heading,
        par=0,
        scale=measure.scale,
        categories=axis.labels,
        ordered=axis.key not in ("seat", "prizes"),
        par_label="no effect",
    )
    columns = [
        TACTIC,
        *PLAYERS,
        COMPARISON,
        Column(axis.key, axis.heading),
        *kinds.columns(sorting),
    ]
    title = f"Effects, by {axis.heading[0].lower()}{axis.heading[1:]}"
    return Section(Table(f"by_{axis.key}", title, columns, rows), [chart])
