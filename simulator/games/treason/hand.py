"""A finished hand of Treason, as a hand rule sees it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from simulator.cards import count
from simulator.engine import trace
from simulator.engine.seats import MOST_SEATS, BySeat, clockwise_from, row_from, seat_after
from simulator.games.score_rules import ScoreForm
from simulator.games.treason.options import Rules
from simulator.games.treason.state import TreasonState

MOST = 1000


class TreasonHand(NamedTuple):
    """Tuples run clockwise from the player who led first, so the dealer is last."""

    tricks: BySeat
    took: BySeat
    cards: BySeat
    held: BySeat
    last_taker: int
    trumps: int
    treason: int
    usual: BySeat
    rules: Rules


@cache
def show_for(players: int) -> Callable[[TreasonState, Rules, int], TreasonHand]:
    """Make `show` for so many players, since compiled code must know the length of a tuple."""

    def taken(state: TreasonState, place: int) -> int:
        return trace.taken_by(state, seat_after(state.opener, place, players))

    def show(state: TreasonState, rules: Rules, _: int) -> TreasonHand:
        first = state.opener
        cards = taken(state, 0), taken(state, 1), taken(state, 2), taken(state, 3), taken(state, 4)
        a, b, c, d, e = (
            count(cards[0]),
            count(cards[1]),
            count(cards[2]),
            count(cards[3]),
            count(cards[4]),
        )
        tricks = clockwise_from(state.tricks, first, players)[:players]
        return TreasonHand(
            tricks=tricks,
            took=(a // players, b // players, c // players, d // players, e // players)[:players],
            cards=cards[:players],
            held=row_from(state.held, first, players)[:players],
            last_taker=seat_after(state.taker, players - first, players),
            trumps=state.trumps,
            treason=rules.treason_cards,
            usual=tricks,
            rules=rules,
        )

    return show


def keep(state: TreasonState, rules: Rules, place: int, score: int) -> None:
    scorer = seat_after(state.opener, place, rules.players)
    for seat in range(MOST_SEATS):
        state.hand_scores[seat] = score if seat == scorer else state.hand_scores[seat]


HAND = ScoreForm(
    "hand",
    lambda rules: show_for(rules.players),
    keep,
    -MOST,
    MOST,
    "the first leader's",
    "return hand.usual",
)
