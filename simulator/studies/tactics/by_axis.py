"""With which cards each tactic works, along one axis of the buckets at a time."""

from simulator.reports import Chart, Column, Series, Table
from simulator.studies.core.runner import Section
from simulator.studies.effects import by_bucket
from simulator.studies.effects.buckets import Axis
from simulator.studies.tactics.design import Design, Trial
from simulator.studies.tactics.overall import (
    COMPARISON,
    PLAYERS,
    TACTIC,
    first_case,
    gain_caption,
    labels,
)


def section(design: Design, trials: list[Trial], axis: Axis) -> Section:
    buckets = trials[0].left.buckets
    rows = [
        labels(trial) | {axis.key: label} | comparison.row({axis.key: label})
        for trial in trials
        for comparison in trial.comparisons
        for label in axis.labels
    ]
    single, figure = [trial for trial in first_case(trials) if trial.forbidden], buckets.main
    series = [Series(x.tactic, n, by_bucket.along(x.forcing, axis)) for n, x in enumerate(single)]
    by_worth = sorted(series[0].points, key=lambda point: point.value)
    ends = dict.fromkeys([by_worth[0], by_worth[-1]])
    span = " up to ".join(f"{figure.gap_text(x.value)} {axis.phrase(x.place)}" for x in ends)
    chart = Chart(
        f"by_{axis.key}",
        f"Playing {design.tactic_phrase(single[0].tactic)} is worth {span}",
        gain_caption(design, single[0]),
        by_bucket.measure(figure),
        series,
        axis.heading,
        par=0,
        scale=figure.scale,
        categories=axis.labels,
        ordered=axis.is_ordered,
        par_label="no effect",
    )
    columns = [TACTIC, *PLAYERS, COMPARISON, Column(axis.key, axis.heading), *buckets.columns]
    title = f"Effects, by {axis.heading[0].lower()}{axis.heading[1:]}"
    return Section(Table(f"by_{axis.key}", title, columns, rows), unshown_charts=[chart])
