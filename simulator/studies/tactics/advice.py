"""The answer: with which hands, or against which players, each tactic should be played."""

from typing import NamedTuple

from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.stats.intervals import Estimate
from simulator.stats.verdicts import Verdict
from simulator.studies.core.runner import Section
from simulator.studies.core.wording import as_row, as_subject, in_full, role
from simulator.studies.effects import by_bucket
from simulator.studies.effects.buckets import Where
from simulator.studies.tactics.design import Design, Trial

NAMES = ("advice",)
MOST_SENTENCES = 3
EXPERT = "expert"


class Occasion(NamedTuple):
    """Some hands against one field, with what the tactic gains there over the base's usual play."""

    trial: Trial
    where: Where
    phrase: str
    gap: Estimate
    pays: bool


def section(design: Design, trials: list[Trial]) -> Section:
    base, buckets = trials[0].base, trials[0].left.buckets
    by_tactic = [
        _occasions(design, [x for x in trials if (x.base, x.tactic) == (base, tactic.name)])
        for tactic in design.tactics
    ]
    every = [occasion for own in by_tactic for occasion in own]
    paying = [each for each in every if each.pays]
    experts = {(x.tactic, x.field): x for x in trials if x.base == EXPERT != base}

    def for_expert(occasion: Occasion, among: int = 1) -> Estimate:
        trial = experts[occasion.trial.tactic, occasion.trial.field]
        return trial.forcing.gap(buckets.main, occasion.where, among)

    findings = [_sentence(design, own) for own in sorted(by_tactic, key=_none_pays)]
    rows: list[Row] = [
        {"tactic": x.trial.tactic, "base": base, "field": x.trial.field, "case": _label(design, x)}
        | as_row("gain", x.gap)
        | (as_row("expert_gain", for_expert(x)) if experts else {})
        for x in every
    ]
    columns = [Column("case", "Playing"), Column("gain", as_subject(base), buckets.main.scale)]
    if experts:
        columns.append(Column("expert_gain", "An expert", buckets.main.scale))
        findings += [_for_experts([for_expert(x, len(paying)) for x in paying])] if paying else []
    measure = by_bucket.measure(buckets.main)
    chart = Chart(
        "advice",
        _title(design, base, paying),
        f"What {in_full(base)} gains over their usual play, in a single hand, "
        f"{design.against_phrase(trials[0].field)} unless it says otherwise.",
        measure,
        [Series("", 0 if x.pays else None, [Point(_label(design, x), *x.gap)]) for x in every],
        scale=buckets.main.scale,
    )
    table = Table("advice", measure, columns, rows, headline=True)
    return Section(table, [chart], findings[:MOST_SENTENCES])


def _occasions(design: Design, trials: list[Trial]) -> list[Occasion]:
    """List where one tactic pays, and what to set beside that. There is a trial for each field."""
    figure, first = trials[0].left.buckets.main, trials[0]

    def overall(trial: Trial) -> Occasion:
        gap = trial.forcing.gap(figure, {}, among=len(trials))
        phrase = "on every hand" if trial is first else design.against_phrase(trial.field)
        return Occasion(trial, {}, phrase, gap, figure.verdict(gap) is Verdict.BETTER)

    usual, *others = map(overall, trials)
    if all(each.pays == usual.pays for each in others):  # The opponents make no difference.
        others = []
    else:
        usual = usual._replace(phrase=design.against_phrase(first.field))
    hands = [] if usual.pays else by_bucket.cases(first.forcing)[0]
    found = [*(Occasion(first, x.where, x.phrase, x.gap, True) for x in hands), usual, *others]
    return sorted(found, key=lambda each: (not each.pays, -each.gap.value))


def _none_pays(occasions: list[Occasion]) -> bool:
    return not occasions[0].pays


def _sentence(design: Design, occasions: list[Occasion]) -> str:
    best = occasions[0]
    who, figure = as_subject(best.trial.base), best.trial.left.buckets.main
    tactic = design.tactic_phrase(best.trial.tactic)
    if not best.pays:
        if best.gap.high < 0:
            effect = by_bucket.change(figure, best.gap)
            return f"{who} should not make a rule of {tactic}, which {effect} {best.phrase}."
        return f"For {role(best.trial.base)}, {tactic} is not shown to gain enough to matter."
    paying = [each for each in occasions if each.pays]
    rest = [each for each in occasions if not each.pays]
    only = "only " * (
        all(not x.where for x in paying) and bool(rest) and all(x.gap.high < 0 for x in rest)
    )
    sizes = dict.fromkeys(figure.gap_text(x.gap.value)[1:] for x in (paying[-1], best))
    return (
        f"{who} should play {tactic} {only}{', or '.join(each.phrase for each in paying)}: "
        f"it gains {' to '.join(sizes)} {by_bucket.unit(figure)}."
    )


def _for_experts(gaps: list[Estimate]) -> str:
    if all(gap.high < 0 for gap in gaps):
        return "An expert loses by following that advice, and does better to use their judgement."
    gaining = sum(gap.low > 0 for gap in gaps)
    if gaining == len(gaps):
        return "An expert gains by that advice too."
    return f"An expert is shown to gain in {gaining or 'none'} of those cases."


def _title(design: Design, base: str, paying: list[Occasion]) -> str:
    by_tactic = {each.trial.tactic: each for each in reversed(paying)}
    best = [by_tactic[x.name] for x in design.tactics if x.name in by_tactic][:2]
    if not best:
        return f"No tactic here is shown to pay for {role(base)}"
    first, *second = ((design.tactic_phrase(x.trial.tactic), x.phrase) for x in best)
    return f"For {role(base)}, " + ", and ".join(
        [" pays most ".join(first), *map(" ".join, second)]
    )


def _label(design: Design, occasion: Occasion) -> str:
    return f"{design.tactic_phrase(occasion.trial.tactic)} {occasion.phrase}".removeprefix("a ")
