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
from simulator.studies.inputs import LARGEST_SEED
from simulator.studies.setting import Setting, Strategy
from simulator.studies.wording import counted, listed

EXPERT, DOUBLED, CHECKS = "expert", "expert, doubled", ("steady", "random")
FEWEST_REPLICATES, THOROUGH_REPLICATES, MOST_REPLICATES = 3, 5, 50
SEED_STRIDE = 1_000_003

# Microseconds on one core, for a card of training and of play. They only give the expected time.
TRAINING_TIME, EXPERT_TIME, FIXED_TIME = 0.09, 0.035, 0.004
SLOWER = 2.2  # An older processor may take this many times as long.
HANDS_A_DEAL = {"treason": 9, "troika": 17}

GLOSSARY = {
    "Material": "A change whose whole interval is beyond 1 point, or for a plain number beyond "
    "0.1. Experts' intervals include the luck of their training, which more replicates narrow.",
}

logger = logging.getLogger(__name__)


class Cast(NamedTuple):
    """One kind of player, under one variant: a fixed player, or the courses of its replicates."""

    name: str
    fixed: Player | None = None
    courses: tuple[TrainingSpec, ...] = ()

    def is_shared_with(self, other: "Cast") -> bool:
        return list(map(place_of, self.courses)) == list(map(place_of, other.courses))


def alone(strategy: Strategy, game: Game) -> Cast:
    chosen = player(strategy, game)
    if chosen.has_weights:
        raise BadInput(
            "An expert must be trained several times for each variant. Leave --strategy out, and "
            "give --budget a small number for a quick look."
        )
    return Cast(chosen.name, chosen)


def trained(
    game: Game, variants: list[Variant], seed: int, budget: int, replicates: int, thorough: bool
) -> list[list[Cast]]:
    """By variant. One that repeats another is trained from other seeds."""
    checks, repeats = [Cast(name, player(name, game)) for name in CHECKS], Counter[object]()
    budgets, casts = {EXPERT: budget} | ({DOUBLED: 2 * budget} if thorough else {}), []
    for _, options in variants:
        first = repeats[options] * MOST_REPLICATES
        repeats[options] += 1
        seeds = [(seed + SEED_STRIDE * (first + n)) % LARGEST_SEED for n in range(replicates)]
        own = [
            Cast(name, None, tuple(TrainingSpec(game.name, options, hands, each) for each in seeds))
            for name, hands in budgets.items()
        ]
        casts.append(own + checks)
    return casts


def announce(
    variants: list[Variant],
    casts: list[list[Cast]],
    untrained: list[TrainingSpec],
    setting: Setting,
) -> None:
    def cards(options: Options) -> int:
        return options.pack.seats * options.pack.hand_size

    executor, hands = setting.executor, setting.deals * HANDS_A_DEAL[setting.game.name]
    training = sum(each.hands * cards(each.options) for each in untrained) * TRAINING_TIME
    playing = sum(
        hands * cards(variant.options) * (len(cast.courses) * EXPERT_TIME or FIXED_TIME)
        for variant, own in zip(variants, casts, strict=True)
        for cast in own
    )
    # A training cannot be split between a cluster's workers.
    trainers = min(executor.size, len(untrained) or 1) if executor.cluster else executor.size
    seconds = (training / trainers + playing / executor.size) / 1e6 + len(casts) + 3
    unit, length = ("minutes", 60) if seconds > 55 else ("seconds", 1)
    wait = f"{seconds / length:,.0f} to {SLOWER * seconds / length:,.0f} {unit}"
    task = f"Training {counted(len(untrained), 'expert')}, then playing" if untrained else "Playing"
    logger.warning("%s %d variants: about %s.", task, len(casts), wait)


def in_words(casts: list[Cast]) -> str:
    if not (courses := casts[0].courses):
        return f"{casts[0].name} in every seat"
    doubled = ", and as many on twice that" if casts[1].courses else ""
    return (
        f"for each variant, {len(courses)} experts trained apart on {courses[0].hands:,} hands each"
        f"{doubled}; and {listed(CHECKS)}, as a check"
    )
