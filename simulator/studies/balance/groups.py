"""Who plays each variant: experts trained for it, master, and handwritten players."""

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
MASTER, MASTER_WORLDS = "master", 32
RUNGS = ("random", "steady", EXPERT, MASTER)  # The ladder runs from the weakest to the strongest.
FEWEST_MASTER_DEALS = 30
FEWEST_REPLICATES, THOROUGH_REPLICATES, MOST_REPLICATES = 3, 5, 50
SEED_STRIDE = 1_000_003

# These are microseconds on one core for each card. They only give the expected time.
TRAINING_TIME, EXPERT_TIME, FIXED_TIME, MASTER_TIME = 0.33, 0.11, 0.004, 200
SLOWER = 2.2  # An older processor may take this many times as long.

GLOSSARY = {
    "Material": "A change whose whole interval is beyond 1 point, or for a plain number beyond "
    "0.1. Experts' intervals include the luck of their training, which more replicates narrow.",
    "Firm": "A verdict of the experts with which master agrees. Master is one step beyond the "
    "experts, and not perfect play.",
    "Settled": "A figure that is within 1 point, or for a plain number 0.1, for master and the "
    "experts.",
}

logger = logging.getLogger(__name__)


class PlayerGroup(NamedTuple):
    """The players of one strength under one variant: a fixed player, or experts to be trained."""

    name: str
    fixed: Player | None = None
    specs: tuple[TrainingSpec, ...] = ()
    deals: int = 0  # Master plays only so many, with the help of the first expert.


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
        wait = wait_in_words(training_seconds(lacking, setting))
        which = counted(len(lacking), "more parent")
        logger.warning("Training %s to start from, for this and later studies: %s.", which, wait)
    return parents(setting.game, replicates, setting.executor)


def trained(
    setting: Setting,
    variants: list[Variant],
    budget: int,
    starts: Sequence[Expert | None],
    thorough: bool,
    master_deals: int,
) -> list[list[PlayerGroup]]:
    """List the groups of each variant. One that repeats another is trained from other seeds.

    A replicate has the same start and budget in every variant, so all are treated alike.
    """
    game, repeats = setting.game, Counter[object]()
    checks = [PlayerGroup(name, player(name, game)) for name in CHECKS]
    checks += [PlayerGroup(MASTER, deals=master_deals)] if master_deals else []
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
    seconds = training_seconds(untrained, setting) + playing_seconds(variants, groups, setting)
    task = f"Training {counted(len(untrained), 'expert')}, then playing" if untrained else "Playing"
    logger.warning(
        "%s %d variants: %s.", task, len(groups), wait_in_words(seconds + len(groups) + 3)
    )


def playing_seconds(
    variants: list[Variant], groups: list[list[PlayerGroup]], setting: Setting
) -> float:
    def time_a_card(group: PlayerGroup) -> float:
        if group.deals:  # Master has only one of the jobs, which is about half of the hands.
            return group.deals * MASTER_TIME / 2
        return setting.deals * (len(group.specs) * EXPERT_TIME or FIXED_TIME)

    microseconds = balance_profile(setting.game).hands_a_deal * sum(
        _cards(variant.options) * time_a_card(group)
        for variant, own in zip(variants, groups, strict=True)
        for group in own
    )
    return microseconds / setting.executor.size / 1e6


def _cards(options: Options) -> int:
    return options.pack.seats * options.pack.hand_size


def training_seconds(specs: list[TrainingSpec], setting: Setting) -> float:
    executor = setting.executor
    # A training cannot be split between a cluster's workers.
    trainers = min(executor.size, len(specs) or 1) if executor.cluster else executor.size
    return sum(each.hands * _cards(each.options) for each in specs) * TRAINING_TIME / trainers / 1e6


def wait_in_words(seconds: float) -> str:
    unit, length = ("minutes", 60) if seconds > 55 else ("seconds", 1)
    return f"about {seconds / length:,.0f} to {SLOWER * seconds / length:,.0f} {unit}"


def in_words(groups: list[PlayerGroup], unit: str) -> str:
    if not (specs := groups[0].specs):
        return f"{groups[0].name} in every seat"
    doubled = ", and as many on twice that" if groups[1].specs else ""
    start = "its own parent, an expert at the default rules" if specs[0].start else "nothing"
    master = (
        f"; and master, with the first expert and {MASTER_WORLDS} worlds, on the first "
        f"{counted(groups[-1].deals, unit)}, which are too few to measure skill or tactics"
    )
    return (
        f"for each variant, {len(specs)} experts, each trained from {start}, on "
        f"{specs[0].hands:,} hands{doubled}; {listed(CHECKS)}{master * bool(groups[-1].deals)}"
    )
