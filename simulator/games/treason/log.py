"""Treason's part of a line in the log."""

from typing import Any

from simulator.compiler.lanes import Columns
from simulator.engine.seats import unpack
from simulator.games import json_text
from simulator.games.treason.options import TreasonOptions
from simulator.games.treason.state import TreasonState


def log_fields(
    options: TreasonOptions, unit: str, states: Columns[TreasonState]
) -> dict[str, json_text.Text]:
    fields = json_text.cards_and_plays(options, unit, states)
    fields["points"] = json_text.numbers(unpack(states["tricks"], options.players))
    if unit == "match":
        fields["rubber"] = json_text.numbers(states["rubber"])
    return fields


def rules_for_log(line: dict[str, Any]) -> list[dict[str, object]]:
    """A line shows the rules of the deal, and none of the others."""
    hands, trumps = line["cards"], "turned" if line.get("trumps") else "none"
    return [{"players": len(hands), "hand_size": len(hands and hands[0]), "trumps": trumps}]
