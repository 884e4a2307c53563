"""What a game must say about itself in order to have an expert."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from simulator.compiler.lanes import Column, Lane, Row
from simulator.compiler.program import Step
from simulator.compiler.vectors import Table
from simulator.engine.seats import MOST_SEATS
from simulator.engine.state import State
from simulator.errors import BadInput
from simulator.games.game import Game
from simulator.learning.features import FeatureSet

RuleValues = dict[str, Any]  # Options by name, as a weights file records them.


class Trainable(NamedTuple):
    """This pairs a network's table with the array in which its gradient is added up."""

    table: Table
    gradient: Table


class Outcome(Lane):
    """Scratch space for what a hand was worth to each seat, in parts of ONE."""

    rewards = Row(MOST_SEATS)  # What the expert plays for, scaled so that all scores teach alike.
    chances = Row(MOST_SEATS)  # Each seat's chance of winning, now that the hand is over.
    before = Column()  # For the game's own use: any of the score that the hand overwrites.


class Rewarding(NamedTuple):
    """These steps go before and after a hand, and fill in its `Outcome`."""

    before: Sequence[Step]
    after: Sequence[Step]


def at_one(state: State) -> float:
    return 1.0


class DecisionRecipe(NamedTuple):
    """This says how one kind of decision is learned."""

    usual: FeatureSet
    extended: FeatureSet  # This set has more features, for the rules that need them.
    # The reward that is worth a logit, at the start and at the end. It keeps the learner exploring.
    entropy_weights: tuple[float, float]
    temperature: Callable[[State], float] = at_one  # At 0 it does its best, and learns nothing.

    def features(self, is_extended: bool) -> FeatureSet:
        return self.extended if is_extended else self.usual


class TrainingRecipe(NamedTuple):
    unit: Callable[[Any], str]  # What it practises under these options.
    target: Callable[[Any], int]  # The score that it plays to under these options, if any.
    decisions: dict[str, DecisionRecipe]  # Their tables among the weights are in this order.
    # This is given the options, the value network, and whether this is training.
    rewarding: Callable[[Any, Trainable, bool], Rewarding]
    needs_extended: Callable[[Any], bool]  # Whether these options call for the extended features.
    # Given two sets of rules, this says of each option whether the same play suits both values.
    harmless_changes: Callable[[RuleValues, RuleValues], dict[str, bool]]
    hands: int  # The usual budget, from nothing.
    warm_hands: int  # The usual budget, from weights for other rules.
    parent_hands: int  # The budget of each of the `parents`.
    value_features: FeatureSet | None = None  # These predict the winner from a score.

    def budget(self, is_warm: bool) -> int:
        return self.warm_hands if is_warm else self.hands


def recipe_of(game: Game) -> TrainingRecipe:
    if game.training is None:
        raise BadInput(f"{game.name} has no expert.")
    return game.training
