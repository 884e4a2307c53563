"""The games that one player plays under one variant."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from simulator.cards import any_card
from simulator.engine.queue import BOTH
from simulator.games.probing import examine
from simulator.players.declare import tactic
from simulator.players.player import Player, player
from simulator.running.job import Job
from simulator.studies.balance import tallies
from simulator.studies.effects.hands import sorting_for
from simulator.studies.matchup.section import Played, play_all, whole
from simulator.studies.setting import Setting

CARELESSNESS = 0.25
SIDE_SHARE = 4  # The other jobs have several seatings, and so need fewer deals.

Runs = dict[str, Played]  # By "equals", "careless", and for a tactic such as "always kirby".


def _slip(view: Any) -> int:
    return any_card(view.legal, view.noise) if view.random < CARELESSNESS else 0


@tactic("treason")
def careless_at_treason(view: Any) -> int:
    return _slip(view)


@tactic("troika")
def careless_at_troika(view: Any) -> int:
    return _slip(view)


CARELESS = {"treason": careless_at_treason, "troika": careless_at_troika}


def play(setting: Setting, players: Sequence[Player]) -> list[Runs]:
    """For each player. It is all or nothing."""
    by_seat = sorting_for(setting.options).tallies(0, BOTH)[1:]
    rule_cards = examine(setting.game, setting.options).rule_cards
    counted = (*by_seat, *tallies.of_equals(setting.options, setting.unit, rule_cards))
    equals = [{"equals": setting.job(x, [x], lambda _: counted)} for x in players]

    side = replace(setting, deals=max(setting.deals // SIDE_SHARE, min(setting.deals, 100)))
    size, others = setting.options.pack.hand_size, list[dict[str, Job]]()
    careless = player(CARELESS[setting.game.name], setting.game)
    tactics = setting.players(["kirby", "retter"] if setting.game.name == "treason" else [])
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
