"""Every line-up of some strategies, on the same deals: who beats whom, and what mix is stable?"""

import math
from dataclasses import replace
from itertools import combinations_with_replacement
from typing import Unpack

from simulator.errors import BadInput
from simulator.files import Place
from simulator.players import spec
from simulator.players.lineup import distinct
from simulator.players.loading import built_in
from simulator.players.player import Player, player
from simulator.reports import Result
from simulator.running.executor import Executor
from simulator.studies.core import outcomes
from simulator.studies.core.runner import Runner
from simulator.studies.core.setting import Count, Setting, Strategies, UnitKeywords, read, several
from simulator.studies.core.study import Progress, Study, conduct, size_in_words
from simulator.studies.tournament import mixes, ranking
from simulator.studies.tournament.payoffs import Payoffs

NAMES = (*ranking.NAMES, *mixes.NAMES)
MOST_ENTRANTS, MOST_LINE_UPS = 30, 2000
USUAL_DEALS, USUAL_MATCHES = 30_000, 50_000
USUAL_CONTESTS = 12_000_000  # With more seatings, each deal says more, and so fewer are played.


def tournament(
    game: str = "treason",
    strategy: Strategies = (),
    n: Count | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: Place | None = None,
    progress: Progress | None = None,
    **settings: Unpack[UnitKeywords],
) -> Result:
    """Play every line-up of these strategies, as `simulate tournament` does. See `run`.

    By default they are the built-in ones. A SPEC with a list or a range enters each of its values.
    """
    return conduct(
        plan, jobs, scheduler, out, progress, game=game, strategy=strategy, n=n, **settings
    )


def plan(
    executor: Executor,
    game: str,
    strategy: Strategies,
    n: Count | None,
    **more: Unpack[UnitKeywords],
) -> Study:
    setting = read(executor, game, 1 if n is None else n, **more)
    entrants, sides = _entrants(setting, strategy), setting.options.sides
    if n is None:
        usual = USUAL_MATCHES if setting.unit == "match" else USUAL_DEALS
        deals = min(usual, USUAL_CONTESTS // len(entrants) ** sides)
        setting = replace(setting, deals=max(deals // 500, 1) * 500)
    # One strategy in every seat is at par, and need not be played.
    every = combinations_with_replacement(range(len(entrants)), sides)
    line_ups = [each for each in every if len(set(each)) > 1]
    jobs = [setting.job(entrants[first], [entrants[x] for x in rest]) for first, *rest in line_ups]
    names = [each.name for each in entrants]

    def perform(runner: Runner) -> None:
        played = runner.play_main(jobs)
        runner.setup["Played"] = size_in_words(played, "line-up")
        payoffs = Payoffs(names, dict(zip(line_ups, played, strict=True)))
        runner.sections = [*ranking.sections(payoffs), *mixes.sections(payoffs)]

    return Study(
        setting,
        f"{setting.game.name.capitalize()}: a tournament of {len(names)} strategies",
        "",
        setting.record("tournament", entrants, strategy=names),
        setting.command("tournament", entrants, strategy=names, n=setting.deals),
        NAMES,
        perform,
        ranking.GLOSSARY | mixes.GLOSSARY | outcomes.GLOSSARY,
        vetted=entrants,
    )


def _entrants(setting: Setting, strategy: Strategies) -> list[Player]:
    given: list[object] = []
    # One that searches would make a tournament thousands of times as long, so it must be named.
    usual = [name for name in built_in(setting.game) if not player(name, setting.game).searches]
    for each in several(strategy) or usual:
        given += [x.text for x in spec.expand(each)] if isinstance(each, str) else [each]
        if len(given) > MOST_ENTRANTS:
            raise BadInput(f"A tournament can have at most {MOST_ENTRANTS} strategies.")
    players = distinct([player(each, setting.game) for each in given])
    if len(players) < 2:
        raise BadInput("A tournament needs two different strategies or more. Repeat --strategy.")
    sides = setting.options.sides
    if (line_ups := math.comb(len(players) + sides - 1, sides) - len(players)) > MOST_LINE_UPS:
        raise BadInput(
            f"{len(players)} strategies make {line_ups:,} line-ups of {sides} players. "
            f"The limit is {MOST_LINE_UPS:,}."
        )
    return setting.ready(players)
