"""Treason's part of a line in the log."""

from simulator.compiler.lanes import Columns
from simulator.engine import trace
from simulator.engine.seats import unpack
from simulator.games import notation
from simulator.games.treason.options import TreasonOptions
from simulator.games.treason.state import TreasonHand


def log_fields(
    options: TreasonOptions, unit: str, hands: Columns[TreasonHand]
) -> dict[str, notation.Text]:
    _, cards = trace.plays(hands, options.players, options.hand_size)
    fields = {
        "cards": notation.holdings(hands["dealt"][:, : options.players]),
        "turned": notation.cards(hands["turned"]),
        "trumps": notation.suits(hands["trumps"]),
        "plays": notation.cards(cards),
        "points": notation.numbers(unpack(hands["tricks"], options.players)),
    }
    if unit == "match":
        fields["rubber"] = notation.numbers(hands["rubber"])
    return fields
