"""How an expert makes one kind of decision: it observes, and then it scores each option.

A run does that in two steps, since the features can be worked out for many lanes at once and the
scoring cannot. A strategy that calls the expert as a function gets both at once.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from simulator.compiler.lanes import Column, Lane, Row, store_fields
from simulator.compiler.program import Step, step
from simulator.compiler.vectors import Table
from simulator.engine import randomness
from simulator.engine.decision import Decision
from simulator.engine.queue import is_turn_of
from simulator.engine.state import State
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.learning.features import FeatureSet
from simulator.learning.network import chooser
from simulator.learning.recipes import DecisionRecipe, recipe_of
from simulator.players.declare import Weights
from simulator.players.own_steps import Turn, own_steps

TEMPERATURE_AT_HALF_SKILL = 2.0


class Observation(Lane):
    """Scratch space for what a `FeatureSet` has made of a view."""

    is_choice = Column()  # Whether it is this player's turn, with several options to score.
    seen = Row(16)
    situation = Row(48)
    suits = Row(4)


def temperature_of(skill: float) -> float:
    return TEMPERATURE_AT_HALF_SKILL * (1 - skill) / max(skill, 1e-4)


def as_function(recipe: DecisionRecipe, place: int) -> Callable[[Any, Weights, float], int]:
    """Make the function by which the expert decides, using table `place` of its weights."""
    usual, extended = _decider(recipe.usual, place), _decider(recipe.extended, place)

    def decide(view: Any, weights: Weights, skill: float) -> int:
        if weights.is_extended:
            return extended(view, weights, skill)
        return usual(view, weights, skill)

    return decide


def _decider(features: FeatureSet, place: int) -> Callable[[Any, Weights, float], int]:
    observe, choose = features.observe, chooser(features)
    situation_rows, suit_rows = features.situation_rows, features.suit_rows

    def decide(view: Any, weights: Weights, skill: float) -> int:
        seen = observe(view, weights)
        if seen.options & seen.options - 1 == 0:
            return int(seen.options)
        situation, suits = situation_rows(view, seen), suit_rows(view, seen)
        table, temperature = weights.tables[place], temperature_of(skill)
        return choose(table, seen, situation, suits, temperature, view.noise)

    return decide


class Policy:
    """A policy gives the steps by which an expert decides."""

    def __init__(self, game: Game, _: Options, weights: Weights, skill: float = 1.0) -> None:
        self._recipe, self._weights, self._skill = recipe_of(game), weights, skill

    def __call__(self, turn: Turn) -> Iterator[Step]:
        decision, users, stream = turn.decision, turn.users, turn.stream
        choose = _choosing(self.features(decision))
        yield self.observing(decision, users)
        yield step(choose, self.table(decision), temperature_of(self._skill), stream, Observation)

    def features(self, decision: Decision) -> FeatureSet:
        return self._recipe.decisions[decision.kind.name].features(self._weights.is_extended)

    def table(self, decision: Decision) -> Table:
        table: Table = self._weights.tables[list(self._recipe.decisions).index(decision.kind.name)]
        return table

    def observing(self, decision: Decision, users: int) -> Step:
        """Make the step that fills the `Observation`, and chooses where there is one option."""
        observe = _observing(self.features(decision), decision.view)
        return step(observe, users, decision.moment, self._weights, Observation)


as_expert = own_steps(Policy)  # It marks a function that does just what those steps do.


@cache
def _observing(features: FeatureSet, view_of: Callable[..., Any]) -> Callable[..., int]:
    observe_view = features.observe
    situation_rows, suit_rows = features.situation_rows, features.suit_rows

    def observe(
        state: State, users: int, moment: tuple[Any, ...], weights: Weights, found: Observation
    ) -> int:
        view, ours = view_of(state, 0, *moment), is_turn_of(state, users)
        seen = observe_view(view, weights)
        store_fields(found.seen, seen)
        store_fields(found.situation, situation_rows(view, seen))
        store_fields(found.suits, suit_rows(view, seen))
        found.is_choice = ours & (seen.options & seen.options - 1 != 0)
        state.choice = seen.options if ours else state.choice
        return 0

    return observe


@cache
def _choosing(features: FeatureSet) -> Callable[..., int]:
    load_seen, choose = features.load_seen, chooser(features)

    def choose_best(
        state: State, table: Table, temperature: float, stream: int, found: Observation
    ) -> int:
        if found.is_choice:
            seen, noise = load_seen(found.seen), randomness.for_player(state.key, stream)[0]
            state.choice = choose(table, seen, found.situation, found.suits, temperature, noise)
        return 0

    return choose_best
