"""Trick play: follow suit if you can; the highest trump takes it, or else the highest card led."""

from collections.abc import Callable, Iterator

from simulator.cards import suit_of
from simulator.compiler.arguments import Fixed
from simulator.compiler.program import Step, step
from simulator.engine import randomness, trace
from simulator.engine.decision import PLAY, Ask, Decision
from simulator.engine.seats import MOST_SEATS, for_seat, left_of
from simulator.engine.state import State


def play_trick(
    trick: int, players: int, ask: Ask, view: Callable[..., object], rules: object
) -> Iterator[Step]:
    """The steps of one trick. They leave its cards in `table` and who took it in `taker`."""
    yield step(offer_lead)
    for position in range(players):
        # Compiled for each position, a strategy sheds its branches for the others.
        leading, last = Fixed(position == 0), Fixed(position == players - 1)
        arguments = rules, trick, position, leading, last
        yield from ask(Decision(PLAY, view, arguments, trick * players + position, trick, position))
        yield step(play_card, players, trick, leading, last)


def open_hand(state: State, seed: int, players: int) -> None:
    """The last seat deals first, and the deal passes clockwise."""
    state.key = randomness.players_key(randomness.hand_key(seed, state.index, state.hand_number))
    state.dealer = left_of(state.dealer, players) if state.hand_number else players - 1
    state.acting, state.narrowed = state.lineup, 0
    for seat in range(MOST_SEATS):
        state.held[seat] = state.dealt[seat]


def start_play(state: State, leader: int, trumps: int) -> None:
    state.opener = state.taker = leader
    state.trumps = trumps
    state.played = state.voids = 0


def offer_lead(state: State) -> int:
    state.seat = state.taker
    state.options = state.hand = held_by(state, state.taker) & ~state.played
    return 0


def play_card(state: State, players: int, trick: int, leading: bool, last: bool) -> int:
    card, seat, trumps = state.choice, state.seat, state.trumps
    if leading:
        state.table, state.led = card, suit_of(card)
        state.beating = state.led & -card | trumps & ~state.led
    else:
        beating, led = state.beating, state.led
        state.table |= card
        state.voids |= for_seat(0 if card & led else led & 0xF, seat)
        state.taker = seat if card & beating else state.taker
        if not last:
            higher = trumps & -card if card & trumps else led & -card | trumps
            state.beating = higher if card & beating else beating
    if last:
        state.played |= state.table
        trace.record(state, trick)
    else:
        state.seat = left_of(seat, players)
        state.hand = held_by(state, state.seat) & ~state.played
        state.options = state.hand & state.led or state.hand
    return 0


def held_by(state: State, seat: int) -> int:
    """`state.held[seat]`, chosen without a gather."""
    first, second, third = state.held[0], state.held[1], state.held[2]
    fourth, fifth = state.held[3], state.held[4]
    odd = seat & 1
    early, late = second if odd else first, fourth if odd else third
    return fifth if seat & 4 else late if seat & 2 else early
