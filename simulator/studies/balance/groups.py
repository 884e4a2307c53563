"""Who plays each variant: experts trained for it, and handwritten players as a check."""

import logging
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from simulator.errors import BadInput
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.learning import store
from simulator.learning.parents import parent_spec, parents, shipped_parents
from simulator.learning.training import TrainingSpec
from simulator.learning.weights import Expert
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
TRAINING_TIME, EXPERT_TIME, FIXED_TIME = 0.24, 0.09, 0.004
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


def alone(strategy: Strategy, game: Game) -> PlayerGroup:
    chosen = player(strategy, game)
    if chosen.has_weights:
        raise BadInput(
            "An expert must be trained several times for each variant. Leave --strategy out, and "
            "give --budget a small number for a quick look."
        )
    return PlayerGroup(chosen.name, chosen)


def parents_of(setting: Setting, replicates: int) -> list[Expert]:
    """Give the expert that each replicate starts from, and warn of any that must be trained."""
    numbers = range(len(shipped_parents(setting.game)), replicates)
    if lacking := store.untrained([parent_spec(setting.game, number) for number in numbers]):
        wait = _wait(_training_seconds(lacking, setting))
        which = counted(len(lacking), "more parent")
        logger.warning("Training %s to start from, for this and later studies: %s.", which, wait)
    return parents(setting.game, replicates, setting.executor)


def trained(
    setting: Setting,
    variants: list[Variant],
    budget: int,
    starts: Sequence[Expert | None],
    thorough: bool,
) -> list[list[PlayerGroup]]:
    """List the groups of each variant. One that repeats another is trained from other seeds.

    A replicate has the same start and budget in every variant, so all are treated alike.
    """
    game, repeats = setting.game, Counter[object]()
    checks = [PlayerGroup(name, player(name, game)) for name in CHECKS]
    budgets, groups = {EXPERT: budget} | ({DOUBLED: 2 * budget} if thorough else {}), []
    for _, options in variants:
        first = repeats[options] * MOST_REPLICATES
        repeats[options] += 1
        own = []
        for name, hands in budgets.items():
            specs = (
                TrainingSpec(game.name, options, hands, nth_seed(setting.seed, number), None, start)
                for number, start in enumerate(starts, first)
            )
            own.append(PlayerGroup(name, None, tuple(specs)))
        groups.append(own + checks)
    return groups


def nth_seed(seed: int, number: int) -> int:
    return (seed + SEED_STRIDE * number) % LARGEST_SEED


def announce(
    variants: list[Variant],
    groups: list[list[PlayerGroup]],
    untrained: list[TrainingSpec],
    setting: Setting,
) -> None:
    hands = setting.deals * balance_profile(setting.game).hands_a_deal
    playing = sum(
        hands * _cards(variant.options) * (len(group.specs) * EXPERT_TIME or FIXED_TIME)
        for variant, own in zip(variants, groups, strict=True)
        for group in own
    )
    seconds = _training_seconds(untrained, setting) + playing / setting.executor.size / 1e6
    task = f"Training {counted(len(untrained), 'expert')}, then playing" if untrained else "Playing"
    logger.warning("%s %d variants: %s.", task, len(groups), _wait(seconds + len(groups) + 3))


def _cards(options: Options) -> int:
    return options.pack.seats * options.pack.hand_size


def _training_seconds(specs: list[TrainingSpec], setting: Setting) -> float:
    executor = setting.executor
    # A training cannot be split between a cluster's workers.
    trainers = min(executor.size, len(specs) or 1) if executor.cluster else executor.size
    return sum(each.hands * _cards(each.options) for each in specs) * TRAINING_TIME / trainers / 1e6


def _wait(seconds: float) -> str:
    unit, length = ("minutes", 60) if seconds > 55 else ("seconds", 1)
    return f"about {seconds / length:,.0f} to {SLOWER * seconds / length:,.0f} {unit}"


def in_words(groups: list[PlayerGroup]) -> str:
    if not (specs := groups[0].specs):
        return f"{groups[0].name} in every seat"
    doubled = ", and as many on twice that" if groups[1].specs else ""
    start = "its own parent, an expert at the default rules" if specs[0].start else "nothing"
    return (
        f"for each variant, {len(specs)} experts, each trained from {start}, on "
        f"{specs[0].hands:,} hands{doubled}; and {listed(CHECKS)}, as a check"
    )
