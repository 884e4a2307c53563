"""Treason's part of a line in the log."""

from simulator.compiler.lanes import Columns
from simulator.engine import trace
from simulator.engine.seats import unpack
from simulator.games import json_text
from simulator.games.treason.options import TreasonOptions
from simulator.games.treason.state import TreasonState


def log_fields(
    options: TreasonOptions, unit: str, states: Columns[TreasonState]
) -> dict[str, json_text.Text]:
    _, cards = trace.plays(states, options.players, options.hand_size)
    fields = {
        "cards": json_text.holdings(states["dealt"][:, : options.players]),
        "turned": json_text.cards(states["turned"]),
        "trumps": json_text.suits(states["trumps"]),
        "plays": json_text.cards(cards),
        "points": json_text.numbers(unpack(states["tricks"], options.players)),
    }
    if unit == "match":
        fields["rubber"] = json_text.numbers(states["rubber"])
    return fields
