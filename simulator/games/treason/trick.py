"""A finished trick of Treason, as a trick rule sees it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from simulator.engine import sight
from simulator.engine.seats import BySeat, at_seat, clockwise_from, for_seat
from simulator.games.treason.options import Rules
from simulator.games.treason.scoring import gain_from_trick
from simulator.games.treason.state import TreasonHand
from simulator.games.trick_rule import TrickForm

MOST = 99


class TreasonTrick(NamedTuple):
    """Tuples run clockwise from the taker."""

    cards: int
    led: int
    winning: int
    trumps: int
    treason: int
    number: int
    tricks: BySeat
    usual: BySeat
    rules: Rules


@cache
def show_for(players: int) -> Callable[[TreasonHand, Rules, int], TreasonTrick]:
    """Compiled code needs to know the length of a tuple."""

    def show(hand: TreasonHand, rules: Rules, number: int) -> TreasonTrick:
        usual = hand.tricks + for_seat(gain_from_trick(hand, rules), hand.taker)
        return TreasonTrick(
            cards=hand.table,
            led=hand.led,
            winning=sight.winning_card(hand.table, hand.led, hand.trumps),
            trumps=hand.trumps,
            treason=rules.treason_cards,
            number=number,
            tricks=clockwise_from(hand.tricks, hand.taker, players)[:players],
            usual=clockwise_from(usual, hand.taker, players)[:players],
            rules=rules,
        )

    return show


def keep(hand: TreasonHand, rules: Rules, place: int, tricks: int) -> None:
    seat = hand.taker + place - (rules.players if hand.taker + place >= rules.players else 0)
    hand.tricks += for_seat(tricks - at_seat(hand.tricks, seat), seat)


def most_tricks(rules: Rules) -> int:
    """That a player can hold."""
    return MOST if rules.has_trick_rule else rules.hand_size


TRICK = TrickForm(
    lambda rules: show_for(rules.players),
    keep,
    0,
    MOST,
    "return (trick.tricks[0] + 1,)",
    lambda x: x.treason_cards,
)
