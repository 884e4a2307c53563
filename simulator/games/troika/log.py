"""Troika's part of a line in the log."""

import numpy as np

from simulator import auction
from simulator.compiler.lanes import Columns, Words
from simulator.engine import trace
from simulator.engine.seats import unpack
from simulator.games import notation
from simulator.games.troika.options import TroikaOptions
from simulator.games.troika.state import SEATS, TRICKS, TroikaHand


def log_fields(
    options: TroikaOptions, unit: str, hands: Columns[TroikaHand]
) -> dict[str, list[str] | Words]:
    in_turn = (hands["dealer"][:, None] + 1 + np.arange(SEATS)) % SEATS
    spoken = np.take_along_axis(unpack(hands["bids"], SEATS), in_turn, axis=1) - 1
    _, cards = trace.plays(hands, SEATS, TRICKS)
    plays = notation.card_lists(notation.bit_numbers(cards))
    contracts, declarers = hands["contract"].tolist(), hands["declarer"].tolist()
    return {
        "cards": notation.holdings(hands["dealt"][:, :SEATS]),
        "bids": [
            '["' + '", "'.join(auction.NAMES[n] for n in row) + '"]' for row in spoken.tolist()
        ],
        "declarer": [
            str(x) if bid else "null" for bid, x in zip(contracts, declarers, strict=True)
        ],
        "trumps": notation.suits(hands["trumps"]),
        "plays": [x if bid else "[]" for bid, x in zip(contracts, plays, strict=True)],
        "points": hands["points"],
        "scores": hands["scores"],
    }
