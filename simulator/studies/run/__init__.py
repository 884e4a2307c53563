"""The plain run: how does one strategy fare against others?"""

from typing import Any, Unpack

from simulator.files import Place
from simulator.players import spec
from simulator.players.parameters import DEFAULT
from simulator.reports import Result
from simulator.running.executor import Executor
from simulator.studies.matchup import design
from simulator.studies.matchup.design import LogKeywords
from simulator.studies.run import sweep, treason, troika
from simulator.studies.setting import Count, Strategies, Strategy
from simulator.studies.study import Progress, Study, conduct

DESIGNS = {"treason": treason.DESIGN, "troika": troika.DESIGN}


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
    return design.plan(DESIGNS, executor, strategy=strategy, **given)
