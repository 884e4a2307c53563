"""Troika's part of a line in the log."""

from typing import Any

import numpy as np

from simulator import auction
from simulator.compiler.lanes import Columns
from simulator.engine import trace
from simulator.engine.seats import unpack
from simulator.games import json_text
from simulator.games.troika.options import PRESETS, TroikaOptions
from simulator.games.troika.state import SEATS, TRICKS, TroikaState


def log_fields(
    options: TroikaOptions, unit: str, states: Columns[TroikaState]
) -> dict[str, json_text.Text]:
    in_turn = (states["dealer"][:, None] + 1 + np.arange(SEATS)) % SEATS
    spoken = np.take_along_axis(unpack(states["bids"], SEATS), in_turn, axis=1) - 1
    _, cards = trace.plays(states, SEATS, TRICKS)
    passed_out = states["contract"] == 0
    return {
        "cards": json_text.hands(states["dealt"][:, :SEATS]),
        "bids": json_text.picked(auction.NAMES, spoken),
        "declarer": json_text.unless(passed_out, None, json_text.numbers(states["declarer"])),
        "trumps": json_text.suits(states["trumps"]),
        "plays": json_text.unless(passed_out, [], json_text.cards(cards)),
        "points": json_text.numbers(states["points"]),
        "scores": json_text.numbers(states["scores"]),
    }


def rules_for_log(_: dict[str, Any]) -> list[dict[str, object]]:
    """The usual rules and the presets, and then two sets that between them allow any auction."""
    lenient = {"min_bid": 1, "all_pass": "pass_out"}
    return [{}, *PRESETS.values(), lenient, lenient | {"no_trump": "equal"}]
