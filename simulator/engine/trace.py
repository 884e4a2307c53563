"""The record of a hand: for each trick, one word with its cards and who took it.

With the cards that each seat held, that gives who played what, and in which order.
"""

import numpy as np

from simulator.cards import DECK, suit_of
from simulator.compiler.bits import shift_right
from simulator.compiler.lanes import Columns, Words
from simulator.engine.seats import LARGEST, MOST_SEATS, for_seat, of_seat
from simulator.engine.state import MOST_TRICKS, State

TAKER_SHIFT = 52


def record(state: State, trick: int) -> None:
    state.trace[trick] = state.table | state.taker << TAKER_SHIFT


def cards_of(state: State, trick: int) -> int:
    return state.trace[trick] & DECK


def taker_of(state: State, trick: int) -> int:
    return shift_right(state.trace[trick], TAKER_SHIFT)


def leader_of(state: State, trick: int) -> int:
    return taker_of(state, max(trick - 1, 0)) if trick else state.opener


def taken_by(state: State, seat: int, tricks: int = MOST_TRICKS) -> int:
    """Gather the cards that a seat took, in a finished hand of at most so many tricks."""
    found = 0
    for trick in range(tricks):
        found |= cards_of(state, trick) if taker_of(state, trick) == seat else 0
    return found


def last_taken(state: State, tricks: int) -> int:
    """Find by seat the last of the first `tricks` tricks that each took, from 1, or else 0."""
    found = 0
    for trick in range(MOST_TRICKS):
        taker = taker_of(state, trick)
        later = found & ~for_seat(LARGEST, taker) | for_seat(trick + 1, taker)
        found = later if trick < tricks else found
    return found


def leads_and_off_suit(state: State, tricks: int, most_tricks: int) -> tuple[int, int]:
    """Gather the cards that led the first `tricks` tricks, and those that did not follow suit."""
    leads = off_suit = 0
    for trick in range(most_tricks):
        cards = cards_of(state, trick) if trick < tricks else 0
        lead = cards & of_seat(state.held, leader_of(state, trick))
        leads, off_suit = leads | lead, off_suit | cards & ~suit_of(lead)
    return leads, off_suit


def trick_of(state: State, card: int) -> int:
    """Find the trick in which a card was played."""
    found = 0
    for trick in range(MOST_TRICKS):
        found |= trick if state.trace[trick] & card else 0
    return found


def plays(
    states: Columns[State], players: int, tricks: int, on_table: int = 0
) -> tuple[Words, Words]:
    """List each hand's seats and their cards, in playing order.

    That is `tricks` finished tricks, and then the first `on_table` cards of the next.
    """
    finished = states["trace"][:, :tricks]
    tables = np.column_stack([finished & DECK, states["table"]])
    leaders = np.column_stack([states["opener"], finished >> TAKER_SHIFT])
    in_turn = (np.arange(players)[:, None] + np.arange(players)) % players  # By leader.
    seats = in_turn.take(leaders, axis=0).reshape(len(leaders), -1)
    held, rows = states["held"].ravel(), MOST_SEATS * np.arange(len(seats))[:, None]
    cards = held.take(rows + seats) & tables.repeat(players, axis=1)
    turns = tricks * players + on_table
    return seats[:, :turns], cards[:, :turns]
