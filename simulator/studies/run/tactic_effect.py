"""In a plain run, a tactic is also compared with its base alone in the same seat."""

from dataclasses import replace

from simulator.errors import StrategyFault
from simulator.reports import Chart, Column, Point, Series, Table
from simulator.running.job import Job
from simulator.studies.core.runner import Played, Runner, Section
from simulator.studies.core.setting import Setting
from simulator.studies.core.wording import capitalised
from simulator.studies.effects import by_bucket
from simulator.studies.effects.arms import Arm, Comparison, sole_partner
from simulator.studies.run.lineup import Experiment

NAMES = ("tactic_effect",)


def experiment(setting: Setting, job: Job) -> Experiment | None:
    studied, *field = job.sides
    if not (studied.tactic and setting.profile.buckets):
        return None
    base, topic = studied.base, setting.profile.run
    usual = setting.job(base, field, lambda x: topic.tallies(setting.options, x, setting.unit))
    control = Arm.of(replace(usual, batches=job.batches))
    together = alone = Comparison(f"{studied.name} v {base.name}", Arm.of(job), control)
    if setting.game.team_size > 1:  # Partner's tactic must not be put down to these cards.
        one_partner = setting.job(studied.on(base, partner=sole_partner(setting)), field)
        alone = together._replace(arm=Arm.of(replace(one_partner, batches=job.batches)))
    others = [control] if alone is together else [control, alone.arm]

    def perform(runner: Runner, own: Played) -> Played | None:
        with runner.unless_interrupted(f"Interrupted before it was compared with {base.name}."):
            try:
                played = runner.play([arm.job for arm in others])
            except StrategyFault as fault:  # A base may rely on its tactic.
                runner.cautions.append(f"It cannot be compared with {base.name} alone. {fault}")
                return None
            for arm, result in zip([together.arm, *others], [own, *played], strict=True):
                arm.played = result
            runner.sections.append(_section(together, alone, studied.name, base.name))
            runner.glossary |= {**by_bucket.GLOSSARY, **control.buckets.glossary}
            return control.played
        return None

    return Experiment(together.arm.job, f"to compare it with {base.name}", perform)


def _section(together: Comparison, alone: Comparison, name: str, base: str) -> Section:
    """In `together` the whole team plays the tactic, and in `alone` only one player does."""
    buckets = together.arm.buckets
    rows = [{"by": "all", "kind": "all"} | together.row()] + [
        {"by": axis.key, "kind": label} | alone.row({axis.key: label})
        for axis in buckets.live_axes
        for label in axis.labels
    ]
    columns = [Column("by", "By"), Column("kind", "Kind"), *buckets.columns]
    table = Table("tactic_effect", f"The effect of {name}, against {base} alone", columns, rows)
    hands = "every such hand" if together.arm.job.holding else "every hand"
    paying, costly = by_bucket.cases(alone)
    figure, overall = buckets.main, f"Played on {hands}, {name} {by_bucket.in_all(together)}"
    findings = [f"{overall}, compared with {base}'s usual play."]
    title = f"{name} is not shown to pay with any kind of hand"
    if paying:
        title = f"{name} pays {', or '.join(each.phrase for each in paying)}"
    findings.append(f"It {title.removeprefix(f'{name} ')}.")
    if costly:
        findings.append(f"It costs most {costly[0].phrase}.")
    bars = [
        Series("", colour, [Point(capitalised(phrase), *gap) for phrase, _, gap in some])
        for colour, some in ((0, paying), (None, [by_bucket.every_hand(alone), *costly]))
    ]
    caption = f"What one player gains by it, over {base}'s usual play on the same deals."
    measure = by_bucket.measure(figure)
    chart = Chart("tactic_effect", title, caption, measure, bars, scale=figure.scale)
    return Section(table, [chart], findings, f"When does {name} pay?")
