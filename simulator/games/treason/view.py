"""What a Treason player knows. Fields that a strategy does not read cost it nothing."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from simulator.cards import DECK
from simulator.engine import randomness, trace, visible
from simulator.engine.seats import BySeat, at_seat, clockwise_from, of_seat, row_from
from simulator.engine.state import MOST_TRICKS
from simulator.games.treason.options import Rules
from simulator.games.treason.scoring import after_treason
from simulator.games.treason.state import TreasonState


class TreasonView(NamedTuple):
    """Tuples run clockwise from you: `tricks[0]` is yours, and `tricks[-1]` is on your right."""

    hand: int
    cards_held: int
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
    gave: int
    got: int

    tricks: BySeat
    taker_tricks: int
    best_rival: int
    at_risk: int
    last_taken: BySeat
    hands_won: BySeat
    rubbers_won: BySeat
    rubber: int
    rubber_hands: int
    rubber_tricks: BySeat

    seat: int
    dealer: int
    players: int
    rules: Rules
    noise: int
    random: float


class TreasonGiveView(NamedTuple):
    """A player knows this when passing a card, or laying one in place of the turned card."""

    hand: int
    cards_held: int
    legal: int
    passing: bool
    to_give: int
    gave: int
    got: int

    trumps: int
    treason: int
    turned: int
    face_up: int
    unseen: int

    hands_won: BySeat
    rubbers_won: BySeat
    rubber: int
    rubber_hands: int
    rubber_tricks: BySeat

    seat: int
    dealer: int
    players: int
    rules: Rules
    noise: int
    random: float


@cache
def view_for(players: int) -> Callable[..., TreasonView]:
    """Make the view for so many players, since compiled code must know the length of a tuple."""

    def view_of(
        state: TreasonState,
        stream: int,
        rules: Rules,
        trick: int,
        position: int,
        leading: bool,
        last: bool,
    ) -> TreasonView:
        seat = state.seat
        table, led, beaters = visible.trick_so_far(state, leading)
        tricks, own = clockwise_from(state.tricks, seat, players), at_seat(state.tricks, seat)
        noise, random = randomness.for_player(state.key, stream)
        position = 0 if leading else position  # So that the compiler knows it.
        return TreasonView(
            hand=state.hand,
            cards_held=min(rules.hand_size - trick, MOST_TRICKS),  # The limit shortens `best_card`.
            legal=state.options,
            table=table,
            beaters=beaters,
            trumps=state.trumps,
            treason=rules.treason_cards,
            led=led,
            winning=visible.winning_card(table, led, state.trumps),
            taker=visible.places_left(state, state.taker, players),
            trick=trick,
            tricks_left=rules.hand_size - trick,
            position=position,
            leading=leading,
            last=last,
            played=state.played | table,
            turned=state.turned,
            face_up=state.face_up,
            unseen=DECK & ~(state.hand | state.played | table | state.face_up),
            voids=visible.shown_voids(state, players)[:players],
            gave=of_seat(state.gave, seat),
            got=of_seat(state.got, seat),
            tricks=tricks[:players],
            taker_tricks=at_seat(state.tricks, state.taker),
            best_rival=max(max(tricks[1], tricks[2]), max(tricks[3], tricks[4])),
            at_risk=own - after_treason(own, rules),
            last_taken=clockwise_from(trace.last_taken(state, trick), seat, players)[:players],
            hands_won=clockwise_from(state.hands_won, seat, players)[:players],
            rubbers_won=clockwise_from(state.rubbers_won, seat, players)[:players],
            rubber=state.rubber,
            rubber_hands=state.rubber_hands,
            rubber_tricks=row_from(state.rubber_tricks, seat, players)[:players],
            seat=seat,
            dealer=state.dealer,
            players=players,
            rules=rules,
            noise=noise,
            random=random,
        )

    return view_of


@cache
def give_view_for(players: int) -> Callable[..., TreasonGiveView]:
    def give_view(
        state: TreasonState, stream: int, rules: Rules, to_give: int, passing: bool
    ) -> TreasonGiveView:
        seat = state.seat
        noise, random = randomness.for_player(state.key, stream)
        return TreasonGiveView(
            hand=state.hand,
            cards_held=rules.hand_size + to_give - passing * rules.pass_cards,
            legal=state.options,
            passing=passing,
            to_give=to_give,
            gave=of_seat(state.gave, seat),
            got=of_seat(state.got, seat),
            trumps=state.trumps,
            treason=rules.treason_cards,
            turned=state.turned,
            face_up=state.face_up,
            unseen=DECK & ~(state.hand | state.face_up),
            hands_won=clockwise_from(state.hands_won, seat, players)[:players],
            rubbers_won=clockwise_from(state.rubbers_won, seat, players)[:players],
            rubber=state.rubber,
            rubber_hands=state.rubber_hands,
            rubber_tricks=row_from(state.rubber_tricks, seat, players)[:players],
            seat=seat,
            dealer=state.dealer,
            players=players,
            rules=rules,
            noise=noise,
            random=random,
        )

    return give_view
