"""For a plain run of a tactic: what it changes, against its base alone in the same seat."""

from dataclasses import replace

from reports.content import Column, Table
from simulator.running.job import Job
from simulator.studies.effects import kinds
from simulator.studies.effects.arms import Comparison, arm_from
from simulator.studies.effects.measures import WIN_SHARE
from simulator.studies.matchup.section import (
    Experiment,
    Extra,
    Played,
    Section,
    hands_in,
    no_experiment,
)
from simulator.studies.setting import Setting

NAMES = ("tactic_effect",)


def experiment(setting: Setting, job: Job) -> Experiment:
    studied, *field = job.sides
    if not studied.tactic:
        return no_experiment(setting, job)
    base = studied.base
    control = arm_from(replace(setting.job(base, field), batches=job.batches))
    comparison = Comparison(f"{studied.name} v {base.name}", arm_from(job), control)

    def conclude(played: list[Played]) -> Extra:
        comparison.arm.played, control.played = played
        words = kinds.GLOSSARY | (kinds.TREASON_GLOSSARY if job.game_name == "treason" else {})
        purpose = f"with {base.name} in its place"
        section = _section(comparison, studied.name, base.name)
        return Extra([section], hands_in(played[1:]), purpose, words)

    return [comparison.arm.job, control.job], conclude


def _section(comparison: Comparison, name: str, base: str) -> Section:
    sorting = comparison.arm.sorting
    rows = [{"by": "all", "kind": "all"} | comparison.row()]
    for kind in kinds.kinds([*sorting.live_axes, sorting.seats]):
        rows.append({"by": kind.axis.key, "kind": kind.label} | comparison.row(kind.where))
    columns = [Column("by", "By"), Column("kind", "Kind"), *kinds.columns(sorting)]
    table = Table("tactic_effect", f"The effect of {name}, against {base} alone", columns, rows)
    short, full = kinds.when_it_pays(name, comparison)
    gap = comparison.gap(WIN_SHARE)
    overall = (
        f"Compared with {base} alone in the same seat, {name} {WIN_SHARE.change(gap)} "
        f"({WIN_SHARE.interval(gap)}). It applied in {comparison.applied().value:.0%} of hands."
    )
    caption = f"What {name} gains over {base} alone, on the same deals, with 95% intervals."
    return Section(
        table, [kinds.panels("tactic_effect", short, caption, comparison)], [overall, full]
    )
