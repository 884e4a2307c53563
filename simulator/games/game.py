"""Defines `Game`, which holds all that the rest of the product knows of one card game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simulator.compiler.lanes import Columns
from simulator.compiler.program import Step
from simulator.engine.decision import Decision
from simulator.engine.state import State
from simulator.errors import unknown
from simulator.games import json_text
from simulator.games.json_text import Text
from simulator.games.options import Options
from simulator.games.score_rules import ScoreForm

if TYPE_CHECKING:
    from simulator.learning.recipes import TrainingRecipe
    from simulator.studies.core.profile import Profile


@dataclass(frozen=True, eq=False)
class Game:
    """The fields with defaults can be left out, and the product then does without them."""

    name: str
    summary: str
    units: tuple[str, ...]  # What a contest can be. The first is the default.
    decisions: tuple[str, ...]
    team_size: int
    options: type[Options]
    presets: dict[str, dict[str, object]]
    layout: type[State]
    # The steps of one hand, from the options, the unit, the seed and a way to ask the players,
    # and optionally the steps that replace the deal.
    hand_steps: Callable[..., Iterable[Step]]
    strategies: Path  # The folder of its built-in players, of which one is called `steady`.
    score_fields: tuple[str, ...] = ()  # Those of its state that last from one hand to the next.
    # Its fields in the log of some finished hands, from the options, the unit and their states.
    log_fields: Callable[[Any, str, Columns[Any]], dict[str, Text]] = json_text.cards_and_plays
    # The rules that a line of a log may have been played under, the likeliest first.
    rules_for_log: Callable[[dict[str, Any]], list[dict[str, object]]] = lambda _: [{}]
    trick: ScoreForm | None = None  # With this, users can replace the scoring of a trick.
    hand: ScoreForm | None = None  # With this, they can replace the scoring of a hand.
    training: TrainingRecipe | None = None  # With this, it can have an expert.
    profile: Profile | None = None  # What the studies know of it, beyond who wins.
    aliases: tuple[str, ...] = ()  # The presets that can be named as games in their own right.

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker finds the game by name, once it has imported the module that defines it."""
        return _registered, (self.layout, self.name)

    def unit(self, given: str | None) -> str:
        unit = self.units[0] if given is None else str(given).strip().lower()
        if unit not in self.units:
            raise unknown("unit", unit, self.units)
        return unit


def decisions_of(game: Game, options: Options, unit: str) -> list[Decision]:
    """List every decision that a hand can call for under these rules, in order."""
    script: Iterable[object] = game.hand_steps(options, unit, 0, lambda decision: [decision])
    return [each for each in script if isinstance(each, Decision)]


def _registered(_: type[State], name: str) -> Any:
    return import_module("simulator.games.registry").game_named(name)
