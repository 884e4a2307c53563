"""Trains a balance study's experts, then plays and measures one variant after another."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from simulator.learning import experts, store
from simulator.learning.experts import Origin
from simulator.learning.weights import Expert
from simulator.players.player import Player
from simulator.studies.balance import playing
from simulator.studies.balance.figures import figures_for, usual_longest
from simulator.studies.balance.groups import EXPERT, MASTER, MASTER_WORLDS, PlayerGroup, announce
from simulator.studies.balance.playing import PlayJobs, Runs, reporting_as
from simulator.studies.balance.results import Results, measure
from simulator.studies.balance.variants import Variant
from simulator.studies.core.blindness import unread
from simulator.studies.core.competence import RIVALS
from simulator.studies.core.runner import Runner
from simulator.studies.core.setting import Setting
from simulator.studies.core.vetting import never_read, too_little_trained
from simulator.studies.run import among_experts

logger = logging.getLogger(__name__)


def measure_all(
    runner: Runner,
    setting: Setting,
    variants: list[Variant],
    groups: list[list[PlayerGroup]],
    play_jobs: PlayJobs = playing.play_whole,
) -> Results:
    """Play each variant with its own groups. After Ctrl-C, the results cover those finished."""
    trained, results = _train(setting, variants, groups), Results(setting.game, unit=setting.unit)
    try:
        for number, (variant, own) in enumerate(zip(variants, groups, strict=True), start=1):
            executor = reporting_as(f"Variant {number} of {len(variants)}", setting.executor)
            under_variant = replace(setting, options=variant.options, executor=executor)
            _measure(runner, under_variant, variant, own, trained, results, play_jobs)
        if groups[0][0].fixed:
            single_hands = replace(setting, unit="hand")
            results.experts = among_experts.play(runner, single_hands, among_experts.HANDS)
    except KeyboardInterrupt:
        if not results.variants:
            raise
        runner.shortfall = f"Interrupted after {len(results.variants)} of {len(variants)} variants."
    return results


def _train(
    setting: Setting, variants: list[Variant], groups: list[list[PlayerGroup]]
) -> Iterator[Expert]:
    specs = [spec for own in groups for group in own for spec in group.specs]
    untrained = store.untrained(specs)
    announce(variants, groups, untrained, setting)
    try:
        return iter(store.obtain(specs, setting.executor))
    except KeyboardInterrupt:
        kept = len(untrained) - len(store.untrained(specs))
        logger.warning("%d of %d experts were trained, and are kept.", kept, len(untrained))
        raise


def _measure(
    runner: Runner,
    setting: Setting,
    variant: Variant,
    groups: list[PlayerGroup],
    trained: Iterator[Expert],
    results: Results,
    play_jobs: PlayJobs,
) -> None:
    own = {group.name: [next(trained) for _ in group.specs] for group in groups}
    ready = {
        x.name: _players(runner, setting, variant, x, own[x.name]) for x in groups if not x.deals
    }
    jobs = [playing.jobs_of(setting, each) for players, _ in ready.values() for each in players]
    every = playing.play(jobs, setting.executor, play_jobs)
    runner.count([played for runs in every for played in runs.values()])
    if not results.figures:
        results.figures = figures_for(setting.game, setting.unit, usual_longest(every[0]))
    in_turn, measured = iter(every), {}
    for name, (players, flaw) in ready.items():
        measured[name] = measure([next(in_turn) for _ in players], results, flaw)
    if deals := groups[-1].deals:
        few = replace(setting, deals=deals)
        master, control = _with_master(runner, few, own[EXPERT][0], play_jobs)
        part = deals / setting.deals
        found = measure([master], results, measured[EXPERT].flaw)
        same, known = (measure([runs], results, "") for runs in (control, every[0]))
        measured[MASTER] = found.controlled(same, known, part)
    results.measured.append(measured)
    results.variants.append(variant)


def _with_master(
    runner: Runner, setting: Setting, expert: Expert, play_jobs: PlayJobs
) -> list[Runs]:
    """Put master in every seat, and then its own expert, on the same deals."""
    specs = f"{MASTER}:worlds={MASTER_WORLDS}", EXPERT
    players = [experts.playing(expert, setting.game, setting.options, spec) for spec in specs]
    jobs = [playing.jobs_of(setting, each, ()) for each in players]
    both = playing.play(jobs, setting.executor, play_jobs)
    runner.count([runs["equals"] for runs in both])
    return both


def _players(
    runner: Runner,
    setting: Setting,
    variant: Variant,
    group: PlayerGroup,
    own: list[Expert],
) -> tuple[list[Player], str]:
    """Give the group's players, and why they can give no verdict on the variant, if they cannot."""
    if group.fixed:
        keys = unread(group.fixed, setting.game, setting.options)
        remedy = "Leave --strategy out, to use experts trained for each variant"
        return [group.fixed], f"{never_read([group.name], keys)}. {remedy}" if keys else ""
    origins = [Origin.of(each, "trained", None, setting.test(each)) for each in own]
    runner.experts += [each._asdict() | {"variant": variant.label} for each in origins]
    failures = {each.fails_against for each in origins}
    flaws = (too_little_trained(x, group.specs[0].hands) for x in RIVALS if x in failures)
    flaw = next((f"{each}, with a larger --budget" for each in flaws), "")
    return [experts.playing(each, setting.game, setting.options) for each in own], flaw
