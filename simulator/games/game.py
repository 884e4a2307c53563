"""What the rest of the product needs from a game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from simulator.compiler.lanes import Columns
from simulator.compiler.program import Step
from simulator.engine.state import Hand
from simulator.errors import unknown
from simulator.games.notation import Text
from simulator.games.options import Options
from simulator.games.trick_rule import TrickForm


@dataclass(frozen=True)
class Game:
    name: str
    summary: str
    units: tuple[str, ...]  # What a contest can be. The first is the default.
    decisions: tuple[str, ...]
    team_size: int
    options: type[Options]
    presets: dict[str, dict[str, object]]
    layout: type[Hand]
    # The steps of one hand, from the options, the unit, the seed and a way to ask the players,
    # and optionally the steps that replace the deal and the scoring of a trick.
    hand: Callable[..., Iterable[Step]]
    # The game's own fields in the log of these finished hands.
    log_fields: Callable[[Any, str, Columns[Any]], dict[str, Text]]
    trick: TrickForm

    def unit(self, given: str | None) -> str:
        unit = self.units[0] if given is None else str(given).strip().lower()
        if unit not in self.units:
            raise unknown("unit", unit, self.units)
        return unit
