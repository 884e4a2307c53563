"""From a user's settings to a finished study."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TypedDict

from reports import folder
from reports.result import Result
from simulator.errors import BadInput
from simulator.files import Place
from simulator.games import find_game
from simulator.games.options import Layer
from simulator.games.rulebook import HouseRules, house_rules
from simulator.players.lineup import line_up
from simulator.players.player import player
from simulator.running import holding
from simulator.running.dispatch import Progress
from simulator.running.job import Job
from simulator.studies import inputs
from simulator.studies.matchup import report
from simulator.studies.matchup.section import Design
from simulator.studies.matchup.tallies import contest_tallies
from simulator.studies.study import Study

Strategy = str | Callable[..., int]
Designs = Mapping[str, Design]  # One study's, by game.


class Settings(TypedDict, total=False):
    unit: str | None
    rule: Mapping[str, object] | Iterable[str] | str | None
    rules: HouseRules | None
    holding: str | None
    seed: int | str
    interpret: bool


class Keywords(Settings, total=False):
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
    holding: str | None = None
    seed: int | str = 0
    interpret: bool = False
    log: Place | None = None


def job_for(request: Request) -> Job:
    game, implied = find_game(request.game)
    deals, seed = inputs.deals(request.n), inputs.seed(request.seed)
    is_held = request.holding is not None
    unit = game.unit(request.unit or ("hand" if is_held else None))
    if is_held and unit != "hand":
        raise BadInput(f"A holding is for single hands, so the unit cannot be {unit}.")
    house = Layer({}) if request.rules is None else house_rules(request.rules, game)
    options = game.options.read(implied, house, Layer(inputs.rule_settings(request.rule)))

    against = request.against
    others = (
        against if isinstance(against, Iterable) and not isinstance(against, str) else [against]
    )
    players = [player(each, game) for each in (request.strategy, *others)]
    studied, *rest = [each.interpreted() for each in players] if request.interpret else players
    lineup = line_up(studied, rest, options.sides, game.team_size, is_held)
    held = None if request.holding is None else holding.read(request.holding, options.pack)
    return Job(game.name, options, unit, lineup, seed, deals, held, logged=request.log is not None)


def plan(designs: Designs, request: Request) -> Study:
    if (game := find_game(request.game)[0].name) not in designs:
        raise BadInput(f"This study is for {' and '.join(designs)}, not {game}.")
    design, job = designs[game], job_for(request)
    strategies = len(job.lineup.players)
    tallies = contest_tallies(job.options.sides, strategies, job.unit)
    job = replace(job, tallies=tallies + design.tallies(job.options, strategies, job.unit))
    conclude = partial(report.conclude, design, job)
    return Study(job, request.log, _folder_name(design, job), folder.names(design.names), conclude)


def workers_for(request: Request, jobs: object) -> int:
    """A debugger needs the strategy to run in this process."""
    return inputs.workers(1 if jobs is None and request.interpret else jobs)


def carry_out(
    designs: Designs, request: Request, jobs: object, out: Place | None, progress: Progress | None
) -> Result:
    workers, study = workers_for(request, jobs), plan(designs, request)
    if out is not None:
        study.check_folder(out)
    result = study.carry_out(workers, progress)
    if out is not None:
        result.save(out)
    return result


def _folder_name(design: Design, job: Job) -> str:
    digest = hashlib.sha256(json.dumps(report.study_settings(design, job)).encode()).hexdigest()[:8]
    players = re.sub(r"[^a-z0-9]+", "-", "-v-".join(job.lineup.names).lower()).strip("-")
    study = "" if design.study == "run" else f"{design.study}-"
    return f"{job.game_name}-{study}{players[:40]}-{digest}"
