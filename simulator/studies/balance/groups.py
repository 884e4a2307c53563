"""Who plays each variant: experts trained for it, and handwritten players as a check."""

import logging
from collections import Counter
from typing import NamedTuple

from simulator.errors import BadInput
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.learning.store import place_of
from simulator.learning.training import TrainingSpec
from simulator.players.player import Player, player
from simulator.studies.balance.variants import Variant
from simulator.studies.core.inputs import LARGEST_SEED
from simulator.studies.core.profile import balance_profile
from simulator.studies.core.setting import Setting, Strategy
from simulator.studies.core.wording import counted, listed

EXPERT, DOUBLED, CHECKS = "expert", "expert, doubled", ("steady", "random")
FEWEST_REPLICATES, THOROUGH_REPLICATES, MOST_REPLICATES = 3, 5, 50
SEED_STRIDE = 1_000_003

# These are microseconds on one core for each card. They only give the expected time.
TRAINING_TIME, EXPERT_TIME, FIXED_TIME = 0.09, 0.035, 0.004
SLOWER = 2.2  # An older processor may take this many times as long.

GLOSSARY = {
    "Material": "A change whose whole interval is beyond 1 point, or for a plain number beyond "
    "0.1. Experts' intervals include the luck of their training, which more replicates narrow.",
}

logger = logging.getLogger(__name__)


class PlayerGroup(NamedTuple):
    """The players of one strength under one variant: a fixed player, or experts to be trained."""

    name: str
    fixed: Player | None = None
    specs: tuple[TrainingSpec, ...] = ()

    def is_shared_with(self, other: "PlayerGroup") -> bool:
        return list(map(place_of, self.specs)) == list(map(place_of, other.specs))


def alone(strategy: Strategy, game: Game) -> PlayerGroup:
    chosen = player(strategy, game)
    if chosen.has_weights:
        raise BadInput(
            "An expert must be trained several times for each variant. Leave --strategy out, and "
            "give --budget a small number for a quick look."
        )
    return PlayerGroup(chosen.name, chosen)


def trained(
    game: Game, variants: list[Variant], seed: int, budget: int, replicates: int, thorough: bool
) -> list[list[PlayerGroup]]:
    """List the groups of each variant. One that repeats another is trained from other seeds."""
    checks, repeats = [PlayerGroup(name, player(name, game)) for name in CHECKS], Counter[object]()
    budgets, groups = {EXPERT: budget} | ({DOUBLED: 2 * budget} if thorough else {}), []
    for _, options in variants:
        first = repeats[options] * MOST_REPLICATES
        repeats[options] += 1
        seeds = [(seed + SEED_STRIDE * (first + n)) % LARGEST_SEED for n in range(replicates)]
        own = [
            PlayerGroup(
                name, None, tuple(TrainingSpec(game.name, options, hands, each) for each in seeds)
            )
            for name, hands in budgets.items()
        ]
        groups.append(own + checks)
    return groups


def announce(
    variants: list[Variant],
    groups: list[list[PlayerGroup]],
    untrained: list[TrainingSpec],
    setting: Setting,
) -> None:
    def cards(options: Options) -> int:
        return options.pack.seats * options.pack.hand_size

    executor, hands = setting.executor, setting.deals * balance_profile(setting.game).hands_a_deal
    training = sum(each.hands * cards(each.options) for each in untrained) * TRAINING_TIME
    playing = sum(
        hands * cards(variant.options) * (len(group.specs) * EXPERT_TIME or FIXED_TIME)
        for variant, own in zip(variants, groups, strict=True)
        for group in own
    )
    # A training cannot be split between a cluster's workers.
    trainers = min(executor.size, len(untrained) or 1) if executor.cluster else executor.size
    seconds = (training / trainers + playing / executor.size) / 1e6 + len(groups) + 3
    unit, length = ("minutes", 60) if seconds > 55 else ("seconds", 1)
    wait = f"{seconds / length:,.0f} to {SLOWER * seconds / length:,.0f} {unit}"
    task = f"Training {counted(len(untrained), 'expert')}, then playing" if untrained else "Playing"
    logger.warning("%s %d variants: about %s.", task, len(groups), wait)


def in_words(groups: list[PlayerGroup]) -> str:
    if not (specs := groups[0].specs):
        return f"{groups[0].name} in every seat"
    doubled = ", and as many on twice that" if groups[1].specs else ""
    return (
        f"for each variant, {len(specs)} experts trained apart on {specs[0].hands:,} hands each"
        f"{doubled}; and {listed(CHECKS)}, as a check"
    )
