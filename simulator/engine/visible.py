"""What the player to move can see of the trick play, in any game. Views are built from these."""

from simulator.cards import CLUBS
from simulator.engine.seats import BySeat, clockwise_from, row_from
from simulator.engine.state import State
from simulator.order import strongest


def trick_so_far(state: State, leading: bool) -> tuple[int, int, int]:
    """Give the cards on the table, the suit led, and the legal cards that would be winning."""
    return (
        (0, 0, state.options)
        if leading
        else (state.table, state.led, state.options & state.beating)
    )


def winning_card(table: int, led: int, trumps: int, low: int = 0) -> int:
    return strongest(table & trumps or table & led, low)


def trick_from_taker(state: State, players: int) -> BySeat:
    """List the card that each played to the finished trick, clockwise from its taker."""
    (a, b, c, d, e), table = row_from(state.held, state.taker, players), state.table
    return a & table, b & table, c & table, d & table, e & table


def places_left(state: State, seat: int, players: int) -> int:
    """Count how many places to the player's left a seat is, which is 0 for their own."""
    return seat - state.seat + (players if seat < state.seat else 0)


def shown_voids(state: State, players: int) -> BySeat:
    """List the whole suits that each has shown that they lack, clockwise from the player."""
    a, b, c, d, e = clockwise_from(state.voids, state.seat, players)
    return a * CLUBS, b * CLUBS, c * CLUBS, d * CLUBS, e * CLUBS
