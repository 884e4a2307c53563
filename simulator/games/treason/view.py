"""What a Treason player knows. Fields that a strategy does not read cost it nothing."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from simulator.cards import DECK
from simulator.engine import chance, sight
from simulator.engine.seats import BySeat, at_seat, clockwise_from
from simulator.games.treason.options import Rules
from simulator.games.treason.scoring import after_treason
from simulator.games.treason.state import TreasonHand


class TreasonView(NamedTuple):
    """Tuples run clockwise from you: `tricks[0]` is yours, and `tricks[-1]` is on your right."""

    hand: int
    legal: int
    table: int
    beaters: int
    trumps: int
    treason: int
    led: int
    winning: int
    taker: int

    trick: int
    tricks_left: int
    position: int
    leading: bool
    last: bool

    played: int
    turned: int
    face_up: int
    unseen: int
    voids: BySeat

    tricks: BySeat
    taker_tricks: int
    best_rival: int
    at_risk: int
    hands_won: BySeat
    rubbers_won: BySeat
    rubber: int
    rubber_hands: int

    seat: int
    dealer: int
    players: int
    rules: Rules
    noise: int
    random: float


@cache
def view_for(players: int) -> Callable[..., TreasonView]:
    """Compiled code needs to know the length of a tuple."""

    def view_of(
        hand: TreasonHand,
        stream: int,
        rules: Rules,
        trick: int,
        position: int,
        leading: bool,
        last: bool,
    ) -> TreasonView:
        seat = hand.seat
        table, led, beaters = sight.trick_so_far(hand, leading)
        tricks, own = clockwise_from(hand.tricks, seat, players), at_seat(hand.tricks, seat)
        noise, random = chance.for_player(hand.key, stream)
        position = 0 if leading else position  # So that the compiler knows it.
        return TreasonView(
            hand=hand.holding,
            legal=hand.options,
            table=table,
            beaters=beaters,
            trumps=hand.trumps,
            treason=rules.treason_cards,
            led=led,
            winning=sight.winning_card(table, led, hand.trumps),
            taker=sight.places_left(hand, hand.taker, players),
            trick=trick,
            tricks_left=rules.hand_size - trick,
            position=position,
            leading=leading,
            last=last,
            played=hand.played | table,
            turned=hand.turned,
            face_up=hand.face_up,
            unseen=DECK & ~(hand.holding | hand.played | table | hand.face_up),
            voids=sight.shown_voids(hand, players)[:players],
            tricks=tricks[:players],
            taker_tricks=at_seat(hand.tricks, hand.taker),
            best_rival=max(max(tricks[1], tricks[2]), max(tricks[3], tricks[4])),
            at_risk=own - after_treason(own, rules),
            hands_won=clockwise_from(hand.hands_won, seat, players)[:players],
            rubbers_won=clockwise_from(hand.rubbers_won, seat, players)[:players],
            rubber=hand.rubber,
            rubber_hands=hand.rubber_hands,
            seat=seat,
            dealer=hand.dealer,
            players=players,
            rules=rules,
            noise=noise,
            random=random,
        )

    return view_of
