"""Tells the course of a hand in tables, as far as that is the same in every game."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from simulator import cards
from simulator.engine import trace
from simulator.engine.decision import EVERYONE, GIVE, NOBODY, PLAY
from simulator.engine.seats import at_seat
from simulator.games.board import Board, Move
from simulator.reports import Column, Row, Table
from simulator.studies.core.wording import listed

STAGE_TITLES = {
    "auction": "The auction",
    "passing": "The cards that each passes",
    "discards": "The cards put out of play",
}


@dataclass(frozen=True)
class Replayed:
    """A hand that has been played to its end."""

    board: Board
    names: list[str]  # These name each seat's strategy.
    states: list[Any]  # There is one from before each trick, and one from the end.


class Narration(NamedTuple):
    tables: list[Table]
    outcome: str


Narrator = Callable[[Replayed], Narration]


def narrate(hand: Replayed) -> Narration:
    """Tell the moves and the winner, for a game that has no narrator of its own."""
    end, unit = hand.board.state, hand.board.position.unit
    ending = who(hand, end.contest_winners, "wins", f"the {unit}")
    return Narration(moves_only(hand), f"Hand {end.hand_number}: {ending}.")


def moves_only(hand: Replayed) -> list[Table]:
    """Show the cards, the bids and who took each trick, but nothing that depends on scoring."""
    end = hand.board.state
    turned = f"; {cards.names(end.turned)[0]} is turned" if end.turned else ""
    tables = [deal_table(hand, turned), *tables_before_play(hand)]
    if rows := trick_rows(hand):
        title = f"The play (cards in the order played); {trumps_named(end.trumps)}"
        tables.append(text_table(f"play_{end.hand_number}", title, rows))
    return tables


def who(hand: Replayed, by_seat: int, verb: str, what: str) -> str:
    found = [f"seat {seat} ({x})" for seat, x in enumerate(hand.names) if at_seat(by_seat, seat)]
    return f"{listed(found or ['nobody'])} {'share' if len(found) > 1 else verb} {what}"


def trumps_named(trumps: int) -> str:
    return f"{cards.SUIT_NAMES[cards.SUITS.index(trumps)]} are trumps" if trumps else "no trumps"


def deal_table(hand: Replayed, note: str) -> Table:
    def ranks(held: int) -> str:
        return "".join(name[0] for name in reversed(cards.names(held))) or "-"

    end, suits = hand.board.state, list(zip(cards.SUIT_NAMES, cards.SUITS, strict=True))[::-1]
    rows = [
        {"seat": seat, "strategy": name} | {key: ranks(end.dealt[seat] & x) for key, x in suits}
        for seat, name in enumerate(hand.names)
    ]
    title = f"Hand {end.hand_number}: seat {end.dealer} deals{note}"
    return text_table(f"deal_{end.hand_number}", title, rows)


def tables_before_play(hand: Replayed) -> list[Table]:
    """Show the auction, the passing and any discards, in the order in which they happened."""

    def stage(move: Move) -> str:
        if move.kind is GIVE:
            return "discards" if move.seen_by in (EVERYONE, NOBODY) else "passing"
        return "auction" if move.kind.name == "bid" else ""

    tables, number = [], hand.board.state.hand_number
    for name, moves in groupby(hand.board.moves, stage):
        by_seat = groupby(moves, lambda move: move.seat)
        row = {f"seat_{seat}": " ".join(x.name for x in own) for seat, own in by_seat}
        tables += [text_table(f"{name}_{number}", STAGE_TITLES[name], [row])] if name else []
    return tables


def trick_rows(hand: Replayed) -> list[Row]:
    plays, players = [x for x in hand.board.moves if x.kind is PLAY], len(hand.names)
    return [
        {
            "trick": trick + 1,
            "leader": plays[trick * players].seat,
            "cards": " ".join(move.name for move in plays[trick * players :][:players]),
            "taker": trace.taker_of(hand.board.state, trick),
        }
        for trick in range(len(plays) // players)
    ]


def text_table(name: str, title: str, rows: list[Row]) -> Table:
    columns = [Column(key, key.replace("_", " ").capitalize()) for key in rows[0]]
    return Table(name, title, columns, rows, headline=True)
