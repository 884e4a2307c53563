"""Makes and plays the jobs from which one player's figures are read, under one set of rules.

In "equals" the player fills every seat. In "careless" it meets copies of itself that sometimes
play a random card. In the likes of "always kirby" and "never kirby" it is held to a tactic.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

from simulator.cards import any_card
from simulator.engine.queue import BOTH
from simulator.games.probing import examine
from simulator.players.declare import tactic
from simulator.players.player import Player, player
from simulator.running.executor import Executor
from simulator.running.job import Job
from simulator.studies.core.profile import balance_profile, needed
from simulator.studies.core.runner import Played, play_all, whole
from simulator.studies.core.setting import Setting
from simulator.studies.effects.buckets import buckets_for

CARELESSNESS = 0.25
SIDE_SHARE = 4  # The other jobs have several seatings, and so need fewer deals.

Runs = dict[str, Played]
PlayJobs = Callable[[Sequence[Job], Executor], list[Played]]  # The jobs are of one size.


@cache
def _careless(game: str) -> Callable[..., int]:
    @tactic(game)
    def careless(view: Any) -> int:
        return any_card(view.legal, view.noise) if view.random < CARELESSNESS else 0

    return careless


def jobs_of(
    setting: Setting, studied: Player, wanted: Collection[str] | None = None
) -> dict[str, Job]:
    """Make all of a player's jobs, or only "equals" and those that are `wanted`."""
    game, options, own = setting.game, setting.options, balance_profile(setting.game)
    by_seat = buckets_for(game, options).tallies(0, BOTH)[1:]
    stops = needed(game, lambda profile: profile.limit).tally(setting.unit)
    more = own.tallies(options, setting.unit, examine(game, options).rule_cards)
    jobs = {"equals": setting.job(studied, [studied], lambda _: (*by_seat, stops, *more))}

    side = replace(setting, deals=max(setting.deals // SIDE_SHARE, min(setting.deals, 100)))
    size, ways = options.pack.hand_size, (("always", False), ("never", True))
    if wanted is None or "careless" in wanted:
        careless = player(_careless(game.name), game).on(studied, until=size)
        jobs["careless"] = side.job(studied, [careless], lambda _: by_seat)
    for name, (way, forbids) in product(own.tactics, ways):
        if wanted is None or f"{way} {name}" in wanted:
            hero = player(name, game).on(studied, until=max(round(size / 3), 1), forbids=forbids)
            jobs[f"{way} {name}"] = replace(side, unit="hand").job(hero, [studied])
    return jobs


def reporting_as(task: str, executor: Executor) -> Executor:
    return executor._replace(report=lambda _, done, total: executor.report(task, done, total))


def play_whole(jobs: Sequence[Job], executor: Executor) -> list[Played]:
    return whole(play_all(jobs, executor))


def play(jobs: Sequence[dict[str, Job]], executor: Executor, play_jobs: PlayJobs) -> list[Runs]:
    """Play each player's jobs, with those of one size side by side. Ctrl-C leaves no result."""
    runs: list[Runs] = [{} for _ in jobs]
    every = [(n, name, job) for n, own in enumerate(jobs) for name, job in own.items()]
    for size in dict.fromkeys(job.deals for *_, job in every):
        alike = [each for each in every if each[-1].deals == size]
        played = play_jobs([job for *_, job in alike], executor)
        for (number, name, _), each in zip(alike, played, strict=True):
            runs[number][name] = each
    return runs
