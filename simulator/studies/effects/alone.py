"""For a plain run of a tactic: what it changes, against its base alone in the same seat."""

from dataclasses import replace

from simulator.errors import StrategyFault
from simulator.reports import Column, Table
from simulator.running.job import Job
from simulator.studies import counting
from simulator.studies.effects import kinds
from simulator.studies.effects.arms import Comparison, arm_from, sole_partner
from simulator.studies.matchup.section import (
    Experiment,
    Extra,
    Played,
    Section,
    Tallies,
    hands_in,
    no_experiment,
    play_all,
    whole,
)
from simulator.studies.setting import Setting

NAMES = ("tactic_effect",)


def experiment(setting: Setting, job: Job, tallies: Tallies = lambda *_: ()) -> Experiment:
    """The base alone counts the `tallies` too."""
    studied, *field = job.sides
    if not studied.tactic:
        return no_experiment(setting, job)
    base = studied.base
    usual = setting.job(base, field, lambda count: tallies(setting.options, count, setting.unit))
    control = arm_from(replace(usual, batches=job.batches))
    together = by_kind = Comparison(f"{studied.name} v {base.name}", arm_from(job), control)
    if setting.game.team_size > 1:  # Or partner's tactic would be put down to this player's cards.
        alone = setting.job(studied.on(base, partner=sole_partner(setting)), field)
        by_kind = together._replace(arm=arm_from(replace(alone, batches=job.batches)))
    others = [control] if by_kind is together else [control, by_kind.arm]

    def conclude(own: Played) -> Extra:
        try:
            played = whole(play_all([arm.job for arm in others], setting.executor))
        except KeyboardInterrupt:
            return Extra(shortfall=f"Interrupted before it was compared with {base.name}.")
        except StrategyFault as fault:  # A base may rely on its tactic.
            return Extra(remarks=[f"It cannot be compared with {base.name} alone. {fault}"])
        for arm, result in zip([together.arm, *others], [own, *played], strict=True):
            arm.played = result
        own_words = kinds.TREASON_GLOSSARY if by_kind is together else counting.GLOSSARY
        section = _section(together, by_kind, studied.name, base.name)
        purpose = f"to compare it with {base.name}"
        return Extra(
            [section], hands_in(played), purpose, kinds.GLOSSARY | own_words, control=played[0]
        )

    return together.arm.job, conclude


def _section(together: Comparison, by_kind: Comparison, name: str, base: str) -> Section:
    sorting = together.arm.sorting
    rows = [{"by": "all", "kind": "all"} | together.row()]
    for kind in kinds.kinds([*sorting.live_axes, sorting.seats]):
        rows.append({"by": kind.axis.key, "kind": kind.label} | by_kind.row(kind.where))
    columns = [Column("by", "By"), Column("kind", "Kind"), *kinds.columns(sorting)]
    table = Table("tactic_effect", f"The effect of {name}, against {base} alone", columns, rows)
    short, full = kinds.when_it_pays(name, by_kind)
    overall = (
        f"Compared with {base} alone in its place, {name} {kinds.in_all(together)}. "
        f"It applied in {together.applied().value:.0%} of hands."
    )
    caption = f"What one player gains by {name} over {base} alone, with 95% intervals."
    return Section(table, [kinds.panels("tactic_effect", short, caption, by_kind)], [overall, full])
