"""Writes Treason's fields in a line of the log, and guesses the rules from such a line."""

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
    exchanges = json_text.passes(states, options.players, 1) if options.pass_cards else []
    if options.dealer_swaps:
        swap = json_text.exchange(states["dealer"], states["turned"], states["discards"])
        exchanges = [swap, *exchanges]
    if exchanges:
        fields["exchanges"] = json_text.listed(exchanges)
    fields["points"] = json_text.numbers(unpack(states["tricks"], options.players))
    if "hand_rule" in options.own_rules:
        fields["hand_scores"] = json_text.numbers(states["hand_scores"][:, : options.players])
    if unit == "match":
        fields["rubber"] = json_text.numbers(states["rubber"])
    return fields


def rules_for_log(line: dict[str, Any]) -> list[dict[str, object]]:
    """A line shows the rules of the deal and the exchanges, and none of the others."""
    hands, exchanges = line["cards"], line.get("exchanges", [])
    return [
        {
            "players": len(hands),
            "hand_size": len(hands and hands[0]),
            "trumps": "turned" if line.get("trumps") else "none",
            "dealer_swaps": len(exchanges) in (1, len(hands) + 1),
            "pass_cards": len(exchanges[-1]["gave"]) if len(exchanges) > 1 else 0,
        }
    ]
