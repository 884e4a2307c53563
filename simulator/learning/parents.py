"""Experts for the default rules that were trained apart, for a study's replicates to start from.

Replicates that all started from the shipped weights would share its habits, and agree more than
independent trainings do. Their intervals would then be too narrow.
"""

from simulator.games.game import Game
from simulator.learning import store, weights
from simulator.learning.compatibility import SHIPPED
from simulator.learning.recipes import recipe_of
from simulator.learning.training import TrainingSpec
from simulator.learning.weights import Expert
from simulator.running.executor import Executor


def parent_spec(game: Game, number: int) -> TrainingSpec:
    return TrainingSpec(game.name, game.options.read(), recipe_of(game).parent_hands, seed=number)


def shipped_parents(game: Game) -> list[Expert]:
    return [weights.load(path) for path in sorted(SHIPPED.glob(f"parents/{game.name}-*.npz"))]


def parents(game: Game, count: int, executor: Executor) -> list[Expert]:
    """Give so many parents. The first few are shipped, and any more are trained and cached."""
    shipped = shipped_parents(game)[:count]
    further = [parent_spec(game, number) for number in range(len(shipped), count)]
    return shipped + store.obtain(further, executor)
