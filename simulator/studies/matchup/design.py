"""From a user's settings to a finished study."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypedDict

from reports import folder
from reports.result import Result
from simulator.errors import BadInput
from simulator.games import find_game
from simulator.games.options import Layer
from simulator.games.rulebook import HouseRules, house_rules
from simulator.players.lineup import line_up
from simulator.players.player import player
from simulator.running.dispatch import Progress
from simulator.running.job import Job
from simulator.studies import inputs
from simulator.studies.matchup import report
from simulator.studies.matchup.section import Design
from simulator.studies.matchup.tallies import contest_tallies
from simulator.studies.study import Place, Study

Strategy = str | Callable[..., int]
Designs = Mapping[str, Design]  # One study's, by game.


class Keywords(TypedDict, total=False):
    unit: str | None
    rule: Mapping[str, object] | Iterable[str] | str | None
    rules: HouseRules | None
    seed: int | str
    log: Place | None


@dataclass(frozen=True)
class Request:
    game: str
    strategy: Strategy
    against: Strategy | Iterable[Strategy]
    n: int | float | str
    unit: str | None = None
    rule: Mapping[str, object] | Iterable[str] | str | None = None
    rules: HouseRules | None = None
    seed: int | str = 0
    log: Place | None = None


def plan(designs: Designs, request: Request) -> Study:
    game, implied = find_game(request.game)
    if game.name not in designs:
        raise BadInput(f"This study is for {' and '.join(designs)}, not {game.name}.")
    design = designs[game.name]
    deals, seed, unit = inputs.deals(request.n), inputs.seed(request.seed), game.unit(request.unit)
    house = Layer({}) if request.rules is None else house_rules(request.rules, game)
    options = game.options.read(implied, house, Layer(inputs.rule_settings(request.rule)))

    against = request.against
    listed = (
        against if isinstance(against, Iterable) and not isinstance(against, str) else [against]
    )
    studied, others = player(request.strategy, game), [player(each, game) for each in listed]
    lineup = line_up(studied, others, options.sides, game.team_size)

    strategies = len(lineup.players)
    tallies = contest_tallies(options.sides, strategies, unit)
    tallies += design.tallies(options, strategies, unit)
    job = Job(game.name, options, unit, lineup, seed, deals, tallies, request.log is not None)
    conclude = partial(report.conclude, design, job)
    return Study(job, request.log, _folder_name(design, job), folder.names(design.names), conclude)


def carry_out(
    designs: Designs, request: Request, jobs: object, out: Place | None, progress: Progress | None
) -> Result:
    workers, study = inputs.workers(jobs), plan(designs, request)
    if out is not None:
        study.check_folder(out)
    result = study.carry_out(workers, progress)
    if out is not None:
        result.save(out)
    return result


def _folder_name(design: Design, job: Job) -> str:
    digest = hashlib.sha256(json.dumps(report.settings(design, job)).encode()).hexdigest()[:8]
    players = re.sub(r"[^a-z0-9]+", "-", "-v-".join(job.lineup.names).lower()).strip("-")
    study = "" if design.study == "run" else f"{design.study}-"
    return f"{job.game_name}-{study}{players[:40]}-{digest}"
