"""The plain run: how does one strategy fare against others?"""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import cast

from reports.result import Result
from simulator.games import find_game
from simulator.games.treason.options import TreasonOptions
from simulator.players.lineup import line_up
from simulator.players.player import DEFAULT, player
from simulator.running.dispatch import Progress
from simulator.running.job import Job
from simulator.studies import inputs
from simulator.studies.run import report
from simulator.studies.run.tallies import treason_tallies
from simulator.studies.study import Place, Study

Strategy = str | Callable[..., int]
RuleSettings = Mapping[str, object] | Iterable[str] | str | None


def run(
    game: str = "treason",
    strategy: Strategy = DEFAULT,
    against: Strategy | Iterable[Strategy] = DEFAULT,
    n: int | float | str = 100_000,
    *,
    unit: str | None = None,
    rule: RuleSettings = None,
    seed: int | str = 0,
    jobs: int | None = None,
    out: Place | None = None,
    log: Place | None = None,
    progress: Progress | None = None,
) -> Result:
    """Play `n` deals, rubbers or matches in every seating, as the `simulate` command does.

    A strategy is a SPEC such as `"kirby:until=4"`, or a function marked with `@strategy`.
    `rule` changes options, as in `{"players": 4}`. A report is written only if `out` names a
    folder. `progress(done, n)` is called as the run goes on.
    """
    workers = inputs.workers(jobs)
    study = plan(game, strategy, against, n, unit, rule, seed, logged=log is not None)
    if out is not None:
        study.check_folder(out)
    result = study.carry_out(workers, log, progress)
    if out is not None:
        result.save(out)
    return result


def plan(
    game: str,
    strategy: Strategy,
    against: Strategy | Iterable[Strategy],
    n: object,
    unit: str | None,
    rule: RuleSettings,
    seed: object,
    logged: bool,
) -> Study:
    found = find_game(game)
    deals, seed, unit = inputs.deals(n), inputs.seed(seed), found.unit(unit)
    options = found.options.read(inputs.rule_settings(rule))
    others = (
        against if isinstance(against, Iterable) and not isinstance(against, str) else [against]
    )
    studied = player(strategy, found.name)
    lineup = line_up(studied, [player(each, found.name) for each in others], options.players)
    tallies = treason_tallies(cast(TreasonOptions, options), len(lineup.players), unit)
    job = Job(found.name, options, unit, lineup, seed, deals, tallies, logged)
    return Study(job, _folder_name(job), report.FILES, partial(report.conclude, job))


def _folder_name(job: Job) -> str:
    digest = hashlib.sha256(json.dumps(report.settings(job)).encode()).hexdigest()[:8]
    players = re.sub(r"[^a-z0-9]+", "-", "-v-".join(job.lineup.names).lower()).strip("-")
    return f"{job.game_name}-{players[:60]}-{digest}"
