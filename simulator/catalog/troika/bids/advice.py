"""What should I bid? Runs the bidding experiment, fits a crib to it, and tries that crib."""

from dataclasses import replace

from simulator import auction
from simulator.catalog.troika.bids import card, crib_report, fitting, forced_bids, forcing
from simulator.catalog.troika.bids.crib import Crib, follower
from simulator.catalog.troika.bids.forcing import Turns
from simulator.games.troika.hand import largest_swing
from simulator.reports import Column, Table
from simulator.running.job import Job
from simulator.stats.intervals import bounded_mean, rate
from simulator.studies.core import inputs
from simulator.studies.core.figure import WIN_SHARE
from simulator.studies.core.layout import unshown
from simulator.studies.core.runner import Played, Runner, Section
from simulator.studies.core.setting import Setting
from simulator.studies.core.wording import as_row, counted, in_full, plural
from simulator.studies.effects.arms import Arms, Comparison
from simulator.studies.run.lineup import Experiment

NAMES = ("crib_trial", *card.NAMES, *crib_report.NAMES, *forced_bids.NAMES)
TOO_FEW = "There were too few deals for a bidding card."


def experiment(setting: Setting, job: Job) -> Experiment:
    def perform(runner: Runner, _: Played) -> None:
        runner.glossary |= forced_bids.GLOSSARY
        with runner.unless_interrupted("Interrupted before the bidding experiment was finished."):
            studied, rival = job.sides
            turns = forcing.try_every_call(runner, setting, studied, rival)
            rules = setting.options.in_force(setting.unit)
            runner.sections.append(unshown(forced_bids.section(turns, largest_swing(rules))))
            _whole(turns, setting)
            if not setting.holding:  # Partner's cards are not those that a crib would be made for.
                _advise(runner, setting, job, *_fit(runner, setting, job, turns))

    return Experiment(job, "in the bidding experiment", perform)


def _whole(turns: Turns, setting: Setting) -> Turns:
    """Pass on the Ctrl-C that cut an experiment short."""
    if turns.deals < min(setting.deals, forcing.MOST_DEALS):
        raise KeyboardInterrupt
    return turns


def _fit(runner: Runner, setting: Setting, job: Job, turns: Turns) -> tuple[Crib, Turns]:
    """Fit a draft, and repeat the experiment on other deals with a partner who follows it.

    The crib is fitted to both experiments. One fitted to the first alone would rely on the habits
    of the strategy as a partner, and one fitted to the second alone on the faults of the draft.
    """
    (studied, rival), rules = job.sides, setting.options.in_force(setting.unit)
    draft = fitting.fit(turns, rules)
    if not draft.lines:
        return draft, turns
    other = _reseeded(setting, inputs.LARGEST_SEED // 2)
    top_level = auction.level_of(int(draft.calls.max()))
    more = forcing.try_every_call(runner, other, follower(draft, studied), rival, top_level)
    turns = turns.pooled_with(_whole(more, setting))
    return fitting.fit(turns, rules, draft), turns


def _reseeded(setting: Setting, step: int) -> Setting:
    return replace(setting, seed=(setting.seed + step) % inputs.LARGEST_SEED)


def _advise(runner: Runner, setting: Setting, job: Job, crib: Crib, turns: Turns) -> None:
    trial, (studied, rival) = _trial(runner, setting, job, crib), job.sides
    (row,) = trial.rows
    against = f"of {plural(setting.unit)} against {in_full(rival.name)}"
    result = (
        f"On fresh deals, a team that follows the bidding card wins {row['win_share']:.1%} "
        f"{against}, where {studied.name}'s own bidding wins "
        f"{row['win_share'] - row['win_share_gain']:.1%}."
    )
    whom = f"It is for a team that plays the cards as {studied.name} does, against {rival.name}."
    answer, *details = crib_report.sections(crib, result, whom)
    if crib.lines:
        measured = (
            f"{whom} In {counted(setting.deals, f'fresh {setting.unit}')} from each side of the "
            f"table, following it won {row['win_share']:.1%} ({row['win_share_low']:.1%} to "
            f"{row['win_share_high']:.1%}). An equal share is 50%."
        )
        shown = [replace(answer, card=card.make(crib, turns, setting, measured)), *details]
        runner.terms |= crib_report.TERMS
    else:
        shown = [unshown(each) for each in (answer, *details)]
        runner.cautions.append(TOO_FEW)
    runner.sections[:0] = [*shown, Section(trial)]


def _trial(runner: Runner, setting: Setting, job: Job, crib: Crib) -> Table:
    """Try the crib on the next seed's deals, which it was not made from."""
    (studied, rival), arms = job.sides, Arms()
    fresh = _reseeded(setting, 1)
    ways = (arms.add(fresh, each, [rival]) for each in (follower(crib, studied), studied))
    comparison = Comparison(f"the crib v {studied.name}'s bidding", *ways)
    arms.take(runner.play(arms.jobs))
    points, arm = comparison.arm.buckets.main, comparison.arm
    share, net = rate(arm.read(WIN_SHARE)), bounded_mean(arm.read(points), points.bound / 2)
    gains = {figure: comparison.gap(figure) for figure in (WIN_SHARE, points)}
    row = as_row("win_share", share) | as_row("net_points", net)
    row |= as_row("win_share_gain", gains[WIN_SHARE]) | as_row("net_points_gain", gains[points])
    columns = [
        Column("win_share", "Win share", "percent"),
        Column("net_points", "Net points a hand", "number"),
        Column("win_share_gain", "Win share gained, points", "gap"),
        Column("net_points_gain", "Net points gained", "number"),
    ]
    title = f"The bidding card on fresh deals, and its gain over {studied.name}'s own bidding"
    return Table("crib_trial", title, columns, [row])
