"""The plain run: how does one strategy fare against others?"""

from typing import Any, Unpack

from simulator.files import Place
from simulator.games.options import Options
from simulator.games.registry import game_named
from simulator.players import spec
from simulator.players.parameters import DEFAULT
from simulator.reports import Result
from simulator.running.executor import Executor
from simulator.running.job import Job
from simulator.running.tally import Tally
from simulator.studies.core import outcomes
from simulator.studies.core.profile import Profile, Topic, profile_of
from simulator.studies.core.runner import Played, Section
from simulator.studies.core.setting import Count, Setting, Strategies, Strategy
from simulator.studies.core.study import Progress, Study, conduct
from simulator.studies.run import length, sweep, tactic_effect, winning
from simulator.studies.run.lineup import Experiment, LogKeywords, plan_lineup


def run(
    game: str = "treason",
    strategy: Strategy = DEFAULT,
    against: Strategies = DEFAULT,
    n: Count = 100_000,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: Place | None = None,
    progress: Progress | None = None,
    **settings: Unpack[LogKeywords],
) -> Result:
    """Play `n` deals, rubbers or matches in every seating, as the `simulate` command does.

    A strategy is a SPEC such as `"kirby:until=4"`, or a function marked with `@strategy`. The other
    keywords are `unit`, `seed`, `log`, `holding`, `interpret`, `rules` (a preset or a file) and
    `rule`, which changes options, as in `{"players": 4}`. A report is written only if `out` names a
    folder. `progress(done, n)` is called as the run goes on. `scheduler` names a Dask cluster.

    A SPEC with a list or a range, such as `"kirby:until=1..12"`, compares the values instead.
    """
    given = {"game": game, "strategy": strategy, "against": against, "n": n}
    return conduct(plan, jobs, scheduler, out, progress, **given, **settings)


def plan(executor: Executor, strategy: Strategy, **given: Any) -> Study:
    choices = spec.expand(strategy) if isinstance(strategy, str) else []
    if choices and choices[0].values:
        return sweep.plan(executor, str(strategy), choices, **given)
    topic = _topic(profile_of(game_named(given["game"])))
    return plan_lineup("run", topic, executor, strategy=strategy, **given)


def _topic(profile: Profile) -> Topic:
    """Put what a run reports of any game round what it reports of this one."""
    own = profile.run

    def tallies(options: Options, strategies: int, unit: str) -> tuple[Tally, ...]:
        stops = [profile.limit.tally(unit)] if profile.limit else []
        return *own.tallies(options, strategies, unit), *stops

    def sections(played: Played) -> list[Section]:
        return [*winning.sections(played), *length.sections(played), *own.sections(played)]

    def experiment(setting: Setting, job: Job) -> Experiment | None:
        return own.experiment(setting, job) or tactic_effect.experiment(setting, job)

    names = *winning.NAMES, *length.NAMES, *tactic_effect.NAMES, *own.names
    return Topic(tallies, sections, names, {**outcomes.GLOSSARY, **own.glossary}, experiment)
