"""What the story of a hand has in any game: the cards dealt, and the cards of each trick."""

from typing import Any, NamedTuple

from simulator import cards
from simulator.compiler.lanes import Columns
from simulator.engine import trace
from simulator.reports import Column, Row, Table

Moments = list[Columns[Any]]  # One lane, before each trick and then at the end of the hand.


class Story(NamedTuple):
    tables: list[Table]
    outcome: str


def lane(moment: Columns[Any]) -> Any:
    return next(iter(moment))


def trumps_named(trumps: int) -> str:
    return f"{cards.SUIT_NAMES[cards.SUITS.index(trumps)]} are trumps" if trumps else "no trumps"


def deal_table(end: Any, names: list[str], note: str) -> Table:
    def ranks(held: int) -> str:
        return "".join(name[0] for name in reversed(cards.names(held))) or "-"

    suits = list(zip(cards.SUIT_NAMES, cards.SUITS, strict=True))[::-1]
    rows = [
        {"seat": seat, "strategy": name} | {key: ranks(end.dealt[seat] & x) for key, x in suits}
        for seat, name in enumerate(names)
    ]
    title = f"Hand {end.hand_number}: seat {end.dealer} deals{note}"
    return Table(f"deal_{end.hand_number}", title, text_columns(rows), rows, headline=True)


def trick_rows(moments: Moments, players: int) -> list[Row]:
    end, tricks = lane(moments[-1]), len(moments) - 1
    seats, played = (each.reshape(tricks, -1) for each in trace.plays(moments[-1], players, tricks))
    return [
        {
            "trick": trick + 1,
            "leader": int(seats[trick, 0]),
            "cards": " ".join(cards.names(card)[0] for card in played[trick].tolist()),
            "taker": trace.taker_of(end, trick),
        }
        for trick in range(tricks)
    ]


def text_columns(rows: list[Row]) -> list[Column]:
    return [Column(key, key.replace("_", " ").capitalize()) for key in rows[0]]
