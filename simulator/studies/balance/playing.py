"""The games that one player plays under one variant."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

from simulator.cards import any_card
from simulator.engine.queue import BOTH
from simulator.games.probing import examine
from simulator.players.declare import tactic
from simulator.players.player import Player, player
from simulator.running.job import Job
from simulator.studies.core.profile import balance_profile, needed
from simulator.studies.core.runner import Played, play_all, whole
from simulator.studies.core.setting import Setting
from simulator.studies.effects.buckets import buckets_for

CARELESSNESS = 0.25
SIDE_SHARE = 4  # The other jobs have several seatings, and so need fewer deals.

Runs = dict[str, Played]  # Its keys are "equals", "careless", and the likes of "always kirby".


@cache
def _careless(game: str) -> Callable[..., int]:
    @tactic(game)
    def careless(view: Any) -> int:
        return any_card(view.legal, view.noise) if view.random < CARELESSNESS else 0

    return careless


def play(setting: Setting, players: Sequence[Player]) -> list[Runs]:
    """Play every job of each player. Ctrl-C leaves no result at all."""
    game, options, own = setting.game, setting.options, balance_profile(setting.game)
    by_seat = buckets_for(game, options).tallies(0, BOTH)[1:]
    stops = needed(game, lambda profile: profile.limit).tally(setting.unit)
    more = own.tallies(options, setting.unit, examine(game, options).rule_cards)
    counted = (*by_seat, stops, *more)
    equals = [{"equals": setting.job(x, [x], lambda _: counted)} for x in players]

    side = replace(setting, deals=max(setting.deals // SIDE_SHARE, min(setting.deals, 100)))
    size, others = setting.options.pack.hand_size, list[dict[str, Job]]()
    careless, tactics = player(_careless(game.name), game), setting.players(own.tactics)
    for each in players:
        others.append(
            {"careless": side.job(each, [careless.on(each, until=size)], lambda _: by_seat)}
        )
        for opening, (way, forbids) in product(tactics, (("always", False), ("never", True))):
            hero = opening.on(each, until=max(round(size / 3), 1), forbids=forbids)
            others[-1][f"{way} {opening.name}"] = replace(side, unit="hand").job(hero, [each])
    return [a | b for a, b in zip(_played(equals, setting), _played(others, side), strict=True)]


def _played(jobs: list[dict[str, Job]], setting: Setting) -> list[Runs]:
    in_turn = iter(whole(play_all([job for own in jobs for job in own.values()], setting.executor)))
    return [{name: next(in_turn) for name in own} for own in jobs]
