"""Treason's part of a line in the log."""

from simulator.compiler.lanes import Columns, Words
from simulator.engine import trace
from simulator.engine.seats import unpack
from simulator.games import notation
from simulator.games.treason.options import TreasonOptions
from simulator.games.treason.state import TreasonHand


def log_fields(
    options: TreasonOptions, unit: str, hands: Columns[TreasonHand]
) -> dict[str, list[str] | Words]:
    _, cards = trace.plays(hands, options.players, options.hand_size)
    fields: dict[str, list[str] | Words] = {
        "cards": notation.holdings(hands["dealt"][:, : options.players]),
        "turned": notation.single_cards(hands["turned"]),
        "trumps": notation.suits(hands["trumps"]),
        "plays": notation.card_lists(notation.bit_numbers(cards)),
        "points": unpack(hands["tricks"], options.players),
    }
    if unit == "match":
        fields["rubber"] = hands["rubber"]
    return fields
