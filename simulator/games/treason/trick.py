"""A finished trick of Treason, as a trick rule sees it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from simulator.engine import trace, visible
from simulator.engine.seats import BySeat, at_seat, clockwise_from, for_seat, seat_after
from simulator.games.score_rules import ScoreForm
from simulator.games.treason.options import Rules
from simulator.games.treason.scoring import gain_from_trick
from simulator.games.treason.state import TreasonState

MOST = 99


class TreasonTrick(NamedTuple):
    """Tuples run clockwise from the taker."""

    cards: int
    led: int
    winning: int
    plays: BySeat
    leader: int
    trumps: int
    treason: int
    number: int
    tricks: BySeat
    usual: BySeat
    rules: Rules


@cache
def show_for(players: int) -> Callable[[TreasonState, Rules, int], TreasonTrick]:
    """Make `show` for so many players, since compiled code must know the length of a tuple."""

    def show(state: TreasonState, rules: Rules, number: int) -> TreasonTrick:
        usual = state.tricks + for_seat(gain_from_trick(state, rules), state.taker)
        return TreasonTrick(
            cards=state.table,
            led=state.led,
            winning=visible.winning_card(state.table, state.led, state.trumps),
            plays=visible.trick_from_taker(state, players)[:players],
            leader=seat_after(trace.leader_of(state, number), players - state.taker, players),
            trumps=state.trumps,
            treason=rules.treason_cards,
            number=number,
            tricks=clockwise_from(state.tricks, state.taker, players)[:players],
            usual=clockwise_from(usual, state.taker, players)[:players],
            rules=rules,
        )

    return show


def keep(state: TreasonState, rules: Rules, place: int, tricks: int) -> None:
    seat = seat_after(state.taker, place, rules.players)
    state.tricks += for_seat(tricks - at_seat(state.tricks, seat), seat)


def most_tricks(rules: Rules) -> int:
    """Give the most tricks that a player can hold."""
    return MOST if rules.has_trick_rule else rules.hand_size


TRICK = ScoreForm(
    "trick",
    lambda rules: show_for(rules.players),
    keep,
    0,
    MOST,
    "the taker's",
    "return (trick.tricks[0] + 1,)",
    lambda x: x.treason_cards,
)
