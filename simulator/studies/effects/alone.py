"""For a plain run of a tactic: what it changes, against its base alone in the same seat."""

from dataclasses import replace

from reports.content import Column, Table
from simulator.running.job import Job
from simulator.studies import counting
from simulator.studies.effects import kinds
from simulator.studies.effects.arms import Comparison, arm_from, sole_partner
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
    whole = by_kind = Comparison(f"{studied.name} v {base.name}", arm_from(job), control)
    if setting.game.team_size > 1:  # Or partner's tactic would be put down to this player's cards.
        alone = setting.job(studied.on(base, partner=sole_partner(setting)), field)
        by_kind = whole._replace(arm=arm_from(replace(alone, batches=job.batches)))
    arms = [whole.arm, control] + ([] if by_kind is whole else [by_kind.arm])

    def conclude(played: list[Played]) -> Extra:
        for arm, result in zip(arms, played, strict=True):
            arm.played = result
        own_words = kinds.TREASON_GLOSSARY if by_kind is whole else counting.GLOSSARY
        section = _section(whole, by_kind, studied.name, base.name)
        purpose = f"to compare it with {base.name}"
        return Extra([section], hands_in(played[1:]), purpose, kinds.GLOSSARY | own_words)

    return [arm.job for arm in arms], conclude


def _section(whole: Comparison, by_kind: Comparison, name: str, base: str) -> Section:
    sorting = whole.arm.sorting
    rows = [{"by": "all", "kind": "all"} | whole.row()]
    for kind in kinds.kinds([*sorting.live_axes, sorting.seats]):
        rows.append({"by": kind.axis.key, "kind": kind.label} | by_kind.row(kind.where))
    columns = [Column("by", "By"), Column("kind", "Kind"), *kinds.columns(sorting)]
    table = Table("tactic_effect", f"The effect of {name}, against {base} alone", columns, rows)
    short, full = kinds.when_it_pays(name, by_kind)
    overall = (
        f"Compared with {base} alone in its place, {name} {kinds.in_all(whole)}. "
        f"It applied in {whole.applied().value:.0%} of hands."
    )
    caption = f"What one player gains by {name} over {base} alone, with 95% intervals."
    return Section(table, [kinds.panels("tactic_effect", short, caption, by_kind)], [overall, full])
