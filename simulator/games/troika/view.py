"""What a Troika player knows. Fields that a strategy does not read cost it nothing.

Tuples of four run clockwise from you, so your partner is at 2. Pairs are (ours, theirs).
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from simulator.auction import level_of
from simulator.cards import KITTY_PACK, TROIKA_PACK
from simulator.engine import randomness, trace, visible
from simulator.engine.seats import BySeat, clockwise_from, of_seat
from simulator.games.troika.options import Rules
from simulator.games.troika.state import KITTY_SIZE, SEATS, TRICKS, TroikaState, ours_and_theirs


class AuctionView(NamedTuple):
    """A player knows this when bidding, or naming trumps."""

    hand: int
    legal: int
    position: int
    gave: int
    got: int

    bids: BySeat
    high_bid: int
    high_bidder: int
    low: int

    scores: tuple[int, int]
    target: int
    defender_cap: int
    hands_left: int

    seat: int
    dealer: int
    rules: Rules
    noise: int
    random: float


class TroikaGiveView(NamedTuple):
    """A player knows this when passing a card to partner, or discarding after the kitty."""

    hand: int
    cards_held: int
    legal: int
    passing: bool
    to_give: int
    gave: int
    got: int
    unseen: int

    position: int
    bids: BySeat
    high_bid: int
    low: int

    scores: tuple[int, int]
    target: int
    defender_cap: int
    hands_left: int

    seat: int
    dealer: int
    players: int
    rules: Rules
    noise: int
    random: float


class TroikaView(NamedTuple):
    """A player knows this when playing a card."""

    hand: int
    cards_held: int
    legal: int
    table: int
    beaters: int
    trumps: int
    low: int
    led: int
    winning: int
    taker: int

    trick: int
    tricks_left: int
    position: int
    leading: bool
    last: bool

    played: int
    played_by: BySeat
    taken_by: BySeat
    leads: int
    off_suit: int
    unseen: int
    voids: BySeat
    gave: int
    got: int

    bids: BySeat
    contract: int
    declarer: int
    declaring: bool
    points: tuple[int, int]

    scores: tuple[int, int]
    target: int
    defender_cap: int
    hands_left: int

    seat: int
    dealer: int
    players: int
    rules: Rules
    noise: int
    random: float


def _bids(state: TroikaState) -> BySeat:
    a, b, c, d, _ = clockwise_from(state.bids, state.seat, SEATS)
    return 1 << a >> 1, 1 << b >> 1, 1 << c >> 1, 1 << d >> 1


def auction_view(state: TroikaState, stream: int, rules: Rules, may_be_low: bool) -> AuctionView:
    low = rules.low_cards if may_be_low else 0
    noise, random = randomness.for_player(state.key, stream)
    high_bidder = visible.places_left(state, state.declarer, SEATS) if state.contract else -1
    return AuctionView(
        hand=state.hand,
        legal=state.options,
        position=(state.seat - state.dealer - 1) & 3,
        gave=of_seat(state.gave, state.seat),
        got=of_seat(state.got, state.seat),
        bids=_bids(state),
        high_bid=state.contract,
        high_bidder=high_bidder,
        low=low,
        scores=ours_and_theirs(state.scores, state.seat),
        target=rules.target + state.rise,
        defender_cap=rules.defender_cap + state.rise,
        hands_left=rules.max_hands - state.hand_number,
        seat=state.seat,
        dealer=state.dealer,
        rules=rules,
        noise=noise,
        random=random,
    )


def _elsewhere(state: TroikaState, has_kitty: bool) -> int:
    """Give the pack, less the player's hand and their own discards."""
    discards = state.discards if state.seat == state.declarer else 0
    return (KITTY_PACK & ~discards if has_kitty else TROIKA_PACK) & ~state.hand


def give_view(
    state: TroikaState, stream: int, rules: Rules, to_give: int, passing: bool
) -> TroikaGiveView:
    match = auction_view(state, stream, rules, False)
    return TroikaGiveView(
        hand=state.hand,
        cards_held=TRICKS + min(to_give - passing * rules.pass_cards, KITTY_SIZE),
        legal=state.options,
        passing=passing,
        to_give=to_give,
        gave=match.gave,
        got=match.got,
        unseen=_elsewhere(state, rules.kitty),
        position=match.position,
        bids=match.bids,
        high_bid=state.contract,
        low=state.low * (not passing),
        scores=match.scores,
        target=match.target,
        defender_cap=match.defender_cap,
        hands_left=match.hands_left,
        seat=state.seat,
        dealer=state.dealer,
        players=SEATS,
        rules=rules,
        noise=match.noise,
        random=match.random,
    )


def _played_by(state: TroikaState, places_left: int, table: int) -> int:
    return of_seat(state.held, (state.seat + places_left) & 3) & (state.played | table)


def _taken_by(state: TroikaState, places_left: int, tricks: int) -> int:
    seat, found = (state.seat + places_left) & 3, 0
    for trick in range(TRICKS - 1):
        is_theirs = (trick < tricks) & (trace.taker_of(state, trick) == seat)
        found |= trace.cards_of(state, trick) if is_theirs else 0
    return found


@cache
def play_view_for(has_kitty: bool, may_be_low: bool) -> Callable[..., TroikaView]:
    """The switches are compiled in, so that an option costs nothing while it is off."""

    def play_view(
        state: TroikaState,
        stream: int,
        rules: Rules,
        trick: int,
        position: int,
        leading: bool,
        last: bool,
    ) -> TroikaView:
        match = auction_view(state, stream, rules, False)
        table, led, beaters = visible.trick_so_far(state, leading)
        low = state.low if may_be_low else 0
        leads, off_suit = trace.leads_and_off_suit(state, trick, TRICKS - 1)
        position = 0 if leading else position  # So that the compiler knows it.
        return TroikaView(
            hand=state.hand,
            cards_held=TRICKS - (trick & 7),  # The mask shortens `best_card`.
            legal=state.options,
            table=table,
            beaters=beaters,
            trumps=state.trumps,
            low=low,
            led=led,
            winning=visible.winning_card(table, led, state.trumps, low),
            taker=(state.taker - state.seat) & 3,
            trick=trick,
            tricks_left=TRICKS - (trick & 7),
            position=position,
            leading=leading,
            last=last,
            played=state.played | table,
            played_by=(
                _played_by(state, 0, table),
                _played_by(state, 1, table),
                _played_by(state, 2, table),
                _played_by(state, 3, table),
            ),
            taken_by=(
                _taken_by(state, 0, trick),
                _taken_by(state, 1, trick),
                _taken_by(state, 2, trick),
                _taken_by(state, 3, trick),
            ),
            leads=leads,
            off_suit=off_suit,
            unseen=_elsewhere(state, has_kitty) & ~(state.played | table),
            voids=visible.shown_voids(state, SEATS)[:4],
            gave=match.gave,
            got=match.got,
            bids=match.bids,
            contract=level_of(state.contract),
            declarer=(state.declarer - state.seat) & 3,
            declaring=(state.declarer ^ state.seat) & 1 == 0,
            points=ours_and_theirs(state.points, state.seat),
            scores=match.scores,
            target=match.target,
            defender_cap=match.defender_cap,
            hands_left=match.hands_left,
            seat=state.seat,
            dealer=state.dealer,
            players=SEATS,
            rules=rules,
            noise=match.noise,
            random=match.random,
        )

    return play_view
