"""Writes Troika's fields in a line of the log, and guesses the rules from such a line."""

from typing import Any

import numpy as np

from simulator import auction
from simulator.cards import KITTY_PACK
from simulator.compiler.lanes import Columns
from simulator.engine import trace
from simulator.engine.seats import unpack
from simulator.games import json_text
from simulator.games.troika.options import PRESETS, TroikaOptions
from simulator.games.troika.state import PARTNER, SEATS, TRICKS, TroikaState


def log_fields(
    options: TroikaOptions, unit: str, states: Columns[TroikaState]
) -> dict[str, json_text.Text]:
    in_turn = (states["dealer"][:, None] + 1 + np.arange(SEATS)) % SEATS
    spoken = np.take_along_axis(unpack(states["bids"], SEATS), in_turn, axis=1) - 1
    _, cards = trace.plays(states, SEATS, TRICKS)
    passed_out = states["contract"] == 0
    return {
        "cards": json_text.hands(states["dealt"][:, :SEATS]),
        **_exchange_fields(options, states),
        "bids": json_text.picked(auction.NAMES, spoken),
        "declarer": json_text.unless(passed_out, None, json_text.numbers(states["declarer"])),
        "trumps": json_text.suits(states["trumps"]),
        "plays": json_text.unless(passed_out, [], json_text.cards(cards)),
        "points": json_text.numbers(states["points"]),
        "scores": json_text.numbers(states["scores"]),
    }


def _exchange_fields(
    options: TroikaOptions, states: Columns[TroikaState]
) -> dict[str, json_text.Text]:
    passes = json_text.passes(states, SEATS, PARTNER) if options.pass_cards else []
    if not options.kitty:
        return {"exchanges": json_text.listed(passes)} if passes else {}
    kitty = KITTY_PACK & ~np.bitwise_or.reduce(states["dealt"], axis=1)
    # Nobody takes the kitty of a hand that is passed out. It stands in for the discards there.
    passed_out = states["contract"] == 0
    discards = np.where(passed_out, kitty, states["discards"])
    taken = json_text.exchange(states["declarer"], kitty, discards)
    ending = json_text.joined(", " if passes else "", taken) * ~passed_out[:, None]
    opening = json_text.listed(passes)[:, :-1] if passes else "["
    return {
        "kitty": json_text.card_lists(kitty),
        "exchanges": json_text.joined(opening, ending, "]"),
    }


def rules_for_log(line: dict[str, Any]) -> list[dict[str, object]]:
    """Try the usual rules, the presets, and two sets that between them allow any auction.

    Each is tried with every kind of low no-trump, since this line may have no such bid.
    """
    exchanges = line.get("exchanges", [])
    passed = len(exchanges[0]["gave"]) if len(exchanges) >= SEATS else 0
    shown = {"kitty": "kitty" in line, "pass_cards": passed}
    lenient = {"min_bid": 1, "all_pass": "pass_out"}
    bases = {}, *PRESETS.values(), lenient, lenient | {"no_trump": "equal"}
    lows = [
        {"low_no_trump": rank, "low_counters": counters}
        for rank in ("above", "below")
        for counters in ("natural", "weakest")
    ]
    kaisers = [{}, {"kaiser_bid": True}] if "12NT" in line["bids"] else [{}]
    return [base | low | x | shown for x in kaisers for low in ({}, *lows) for base in bases]
