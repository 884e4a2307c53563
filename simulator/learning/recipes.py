"""How each game is practised."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from simulator.compiler.bits import shift_right
from simulator.compiler.lanes import LANES
from simulator.compiler.program import Step, step
from simulator.engine.state import State
from simulator.errors import BadInput
from simulator.games.game import Game
from simulator.games.registry import game_named
from simulator.learning import rewards
from simulator.learning.features import treason, troika
from simulator.learning.network import FeatureSet
from simulator.learning.practice import Learner, Trainable


class DecisionRecipe(NamedTuple):
    """One kind of decision."""

    sense: FeatureSet
    heat: Callable[[State], float]
    doubt: tuple[float, float]  # The reward that is worth a logit, at the start and at the end.


class TrainingRecipe(NamedTuple):
    unit: str
    subjects: dict[str, DecisionRecipe]  # In the order of their tables.
    reward: Callable[[Any, Trainable], Step]  # From the rules, and a network for its own use.
    judge_rows: int  # Of that network.
    hands: int  # The usual budget.


def warm(state: State) -> float:
    return 1.0


def one_bidder(state: State) -> float:
    """One seat experiments while the others bid their best, so that it learns against real bids.

    In a tenth of hands it bids almost anything, so that no kind of contract goes unpractised.
    """
    dice = shift_right(state.key, 40)
    return 0.0 if dice & 3 != state.seat else 8.0 if dice >> 2 & 255 < 25 else 1.5


def _treason_reward(rules: Any, _: Trainable) -> Step:
    return step(rewards.reward_win_share, rules.players, Learner)


def _troika_reward(rules: Any, judge: Trainable) -> Step:
    return step(rewards.reward_match_odds, rules, judge, np.zeros(LANES, np.int64), Learner)


TREASON = TrainingRecipe(
    "hand",
    {"play": DecisionRecipe(treason.PLAY, warm, (0.03, 0.008))},
    _treason_reward,
    0,
    8_000_000,
)
TROIKA = TrainingRecipe(
    "match",
    {
        "bid": DecisionRecipe(troika.BID, one_bidder, (0.03, 0.03)),
        "trumps": DecisionRecipe(troika.TRUMPS, warm, (0.03, 0.015)),
        "play": DecisionRecipe(troika.PLAY, warm, (0.02, 0.004)),
    },
    _troika_reward,
    sum(rewards.STANDING_SIZES),
    12_000_000,
)


def recipe_of(game: Game) -> TrainingRecipe:
    if game.training is None:
        raise BadInput(f"{game.name} has no expert.")
    return game.training


_MARKED_PLAY = {"treason": treason.MARKED_PLAY, "troika": troika.MARKED_PLAY}


def school_for(game: str, rule_cards: int) -> TrainingRecipe:
    school = recipe_of(game_named(game))
    play = school.subjects["play"]._replace(sense=_MARKED_PLAY[game])
    return school._replace(subjects=school.subjects | {"play": play}) if rule_cards else school
