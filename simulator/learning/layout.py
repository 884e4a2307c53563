"""An expert's weights in their two forms: an array for each feature, and a table for each network.

Files and warm starts go by the arrays' names, such as `play/turn`, so that features can be added.
Compiled code reads the tables.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from simulator.compiler.lanes import aligned
from simulator.compiler.vectors import Table
from simulator.games.options import Options
from simulator.learning.network import WIDTH
from simulator.learning.recipes import TrainingRecipe
from simulator.players.declare import Weights

VALUE = "value"  # The network that gives the chance of winning from a score.
BASELINE_WIDTH = 32


class Network(NamedTuple):
    places: dict[str, slice]  # Each feature's rows.
    width: int


def baseline_of(kind: str) -> str:
    return f"{kind} baseline"


def networks(recipe: TrainingRecipe, is_extended: bool) -> dict[str, Network]:
    found = {VALUE: Network(recipe.value_features.places if recipe.value_features else {}, WIDTH)}
    for kind, decision in recipe.decisions.items():
        found[kind] = Network(decision.features(is_extended).places, WIDTH)
        found[baseline_of(kind)] = Network(
            decision.features(is_extended).situation_places, BASELINE_WIDTH
        )
    return found


def tables(
    recipe: TrainingRecipe, is_extended: bool, arrays: Mapping[str, Table]
) -> dict[str, Table]:
    """A feature that has no array, or a unit that has no column in it, is all zeros."""
    found = {}
    for name, (places, width) in networks(recipe, is_extended).items():
        rows = max((place.stop for place in places.values()), default=1)
        table = found[name] = aligned(np.zeros((rows, width), np.int16))
        for feature, place in places.items():
            if (array := arrays.get(f"{name}/{feature}")) is not None:
                table[place, : array.shape[1]] = array
    return found


def arrays(
    recipe: TrainingRecipe, is_extended: bool, tables: Mapping[str, Table]
) -> dict[str, Table]:
    return {
        f"{name}/{feature}": tables[name][place].copy()
        for name, network in networks(recipe, is_extended).items()
        for feature, place in network.places.items()
        if tables[name].any()
    }


def weights(
    recipe: TrainingRecipe,
    tables: Mapping[str, Table],
    options: Options,
    rule_cards: int,
    is_extended: bool,
) -> Weights:
    """Make what a strategy is given: each decision's table, and then the value network's."""
    played = tuple(tables[name] for name in (*recipe.decisions, VALUE))
    return Weights(played, recipe.target(options), rule_cards, is_extended)
