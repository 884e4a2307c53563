"""Troika's part of a line in the log."""

import numpy as np

from simulator import auction
from simulator.compiler.lanes import Columns
from simulator.engine import trace
from simulator.engine.seats import unpack
from simulator.games import notation
from simulator.games.troika.options import TroikaOptions
from simulator.games.troika.state import SEATS, TRICKS, TroikaHand


def log_fields(
    options: TroikaOptions, unit: str, hands: Columns[TroikaHand]
) -> dict[str, notation.Text]:
    in_turn = (hands["dealer"][:, None] + 1 + np.arange(SEATS)) % SEATS
    spoken = np.take_along_axis(unpack(hands["bids"], SEATS), in_turn, axis=1) - 1
    _, cards = trace.plays(hands, SEATS, TRICKS)
    passed_out = hands["contract"] == 0
    return {
        "cards": notation.holdings(hands["dealt"][:, :SEATS]),
        "bids": notation.picked(auction.NAMES, spoken),
        "declarer": notation.unless(passed_out, None, notation.numbers(hands["declarer"])),
        "trumps": notation.suits(hands["trumps"]),
        "plays": notation.unless(passed_out, [], notation.cards(cards)),
        "points": notation.numbers(hands["points"]),
        "scores": notation.numbers(hands["scores"]),
    }
