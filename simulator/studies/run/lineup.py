"""Plans the study of one line-up, which is what a plain run and `bids` both are."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Unpack

from simulator.files import Place
from simulator.reports import Row
from simulator.running.executor import Executor
from simulator.running.job import Job
from simulator.running.tally import MOST_BATCHES
from simulator.studies.core.profile import Topic
from simulator.studies.core.runner import Played, Runner
from simulator.studies.core.setting import Count, Keywords, Setting, Strategies, Strategy, read
from simulator.studies.core.study import Study
from simulator.studies.core.wording import contest_name, counted, listed
from simulator.studies.run import among_experts, examples
from simulator.studies.run.examples import ExampleDeal


class LogKeywords(Keywords, total=False):
    log: Place | None


class Experiment(NamedTuple):
    """More play, which follows once the line-up has played all its deals."""

    job: Job  # The line-up's job, with any more that it must count.
    purpose: str  # It finishes "and 1,000 ...", of the hands that the experiment plays.
    perform: Callable[[Runner, Played], Played | None]  # It returns its control, if it has one.
    place: int = 1  # So many of the line-up's sections come before its own.


def plan_lineup(
    study: str,
    topic: Topic,
    executor: Executor,
    game: str,
    strategy: Strategy,
    against: Strategies,
    n: Count,
    log: Place | None = None,
    **more: Unpack[Keywords],
) -> Study:
    setting = read(executor, game, n, **more)
    studied, *others = setting.players([strategy], against)
    job = setting.job(studied, others, lambda x: topic.tallies(setting.options, x, setting.unit))
    job = replace(job, logged=log is not None, sampled=True, batches=MOST_BATCHES)
    experiment = topic.experiment(setting, job) or Experiment(job, "", lambda *_: None)

    def perform(runner: Runner) -> None:
        (played,) = runner.play_main([experiment.job])
        control = None if runner.shortfall else experiment.perform(runner, played)
        size = f"{counted(played.deals, contest_name(job.unit))} in "
        size += f"{counted(len(job.lineup.seatings), 'seating')}, "
        size += f"{counted(played.hands, 'hand')} in all"
        if further := runner.hands - played.hands:
            size += f"; and {further:,} {experiment.purpose}"
        experts = None
        if "expert_seats" in topic.names and played.names != ["expert"]:
            with runner.unless_interrupted("Interrupted before the experts had played."):
                experts = among_experts.beside(runner, setting, played)
        size += f"; and {experts.hands:,} among experts" if experts else ""
        runner.setup["Played"] = size
        if job.holding:
            namesakes = (
                name for name in job.lineup.names[1:] if name.startswith(f"{studied.name}#")
            )
            runner.terms |= dict.fromkeys(
                namesakes, f"{studied.name} too, but with ordinary cards."
            )
        runner.terms["edge"] = "how far a seat's win share is above an equal share, in points."
        own = topic.sections(replace(played, control=control, experts=experts))
        runner.sections = [*own[: experiment.place], *runner.sections, *own[experiment.place :]]
        runner.examples = [_example(setting, played, each) for each in examples.of(played)]

    return Study(
        setting,
        _title(study, job),
        "-v-".join(job.lineup.names),
        record(setting, study, job),
        command(setting, job, study, {"n": job.deals}),
        topic.names,
        perform,
        topic.glossary,
        vetted=job.sides,
        holder=job.lineup.names[0],
        log=log,
    )


def record(setting: Setting, study: str, job: Job) -> dict[str, Any]:
    """Give the settings of a study of this job's line-up, as a report stores them."""
    studied, *others = (each.name for each in job.sides)
    players = zip(job.lineup.names, job.lineup.players, strict=True)
    told_apart = [replace(each, name=name) for name, each in players]
    return setting.record(study, told_apart, strategy=studied, against=others)


def command(setting: Setting, job: Job, study: str, more: Mapping[str, object]) -> str:
    """Write the command for a study of this job's line-up."""
    studied, *others = (each.name for each in job.sides)
    against = others if len(set(others)) > 1 else others[:1]
    return setting.command(study, job.lineup.players, strategy=studied, against=against, **more)


def _example(setting: Setting, played: Played, deal: ExampleDeal) -> Row:
    index, hand = (int(played.sample[key][deal.row]) for key in ("index", "hand_number"))
    where = {"index": index, "hand": None if played.job.unit == "hand" else hand}
    return {**where, "story": deal.text, "command": command(setting, played.job, "replay", where)}


def _title(study: str, job: Job) -> str:
    studied, *others = job.lineup.names
    seats = job.lineup.seatings[0][: job.options.sides].count(0)
    field = f"against {listed(others)}" if others else "in every seat"
    several = f" ({seats} seats)" if others and seats > 1 else ""
    kind = "" if study == "run" else f" {study}"
    return f"{job.game.name.capitalize()}{kind}: {studied}{several} {field}"
