"""Trick play: follow suit if you can. The best trump takes it, or else the best card led."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from simulator.cards import suit_of
from simulator.compiler.arguments import Fixed
from simulator.compiler.program import Step, step
from simulator.engine import randomness, trace
from simulator.engine.decision import PLAY, Ask, Decision
from simulator.engine.seats import MOST_SEATS, for_seat, left_of, of_seat
from simulator.engine.state import State
from simulator.order import at_least


class TrickPlay(NamedTuple):
    """This says how a game's tricks are played. What is switched off here is compiled out."""

    players: int
    view: Callable[..., object]  # `view(state, stream, rules, trick, position, leading, last)`.
    rules: object
    must_trump: bool = False
    may_be_low: bool = False  # Whether `state.low` can be anything but 0.


def play_trick(trick: int, how: TrickPlay, ask: Ask) -> Iterator[Step]:
    """Yield the steps of one trick. They leave its cards in `table` and who took it in `taker`."""
    players, switches = how.players, (Fixed(how.must_trump), Fixed(how.may_be_low))
    yield step(offer_lead)
    for position in range(players):
        # Compiled for each position, a strategy sheds its branches for the others.
        leading, last = Fixed(position == 0), Fixed(position == players - 1)
        arguments, number = (how.rules, trick, position, leading, last), trick * players + position
        yield from ask(Decision(PLAY, how.view, arguments, number, trick, position))
        yield step(play_card, players, trick, leading, last, *switches)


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


def play_card(
    state: State,
    players: int,
    trick: int,
    leading: bool,
    last: bool,
    must_trump: bool,
    may_be_low: bool,
) -> int:
    """Put the chosen card on the table, and offer the next player theirs."""
    card, seat, trumps = state.choice, state.seat, state.trumps
    low, required = state.low if may_be_low else 0, trumps if must_trump else 0
    if leading:
        state.table, state.led = card, suit_of(card)
        state.beating = at_least(card, state.led, low) | trumps & ~state.led
    else:
        beating, led = state.beating, state.led
        state.table |= card
        lacking = led | (0 if card & required else required)
        state.voids |= for_seat(0 if card & led else lacking & 0xF, seat)
        state.taker = seat if card & beating else state.taker
        if not last:
            better = (
                at_least(card, trumps, low) if card & trumps else at_least(card, led, low) | trumps
            )
            state.beating = better if card & beating else beating
    if last:
        state.played |= state.table
        trace.record(state, trick)
    else:
        state.seat = left_of(seat, players)
        state.hand = held_by(state, state.seat) & ~state.played
        state.options = state.hand & state.led or state.hand & required or state.hand
    return 0


def held_by(state: State, seat: int) -> int:
    """Give the cards that a seat has before the play, after any exchanges so far."""
    return of_seat(state.held, seat)
