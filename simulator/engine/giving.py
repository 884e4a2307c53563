"""Cards that change hands before the play: passing them on, and discarding after taking some up.

Either way a player gives up one card at a time, and each card is a decision of its own.
"""

from collections.abc import Callable, Iterator

from simulator.compiler.arguments import Fixed
from simulator.compiler.program import Step, step
from simulator.engine.decision import GIVE, Ask, Decision
from simulator.engine.seats import MOST_SEATS, of_seat, seat_after
from simulator.engine.state import State

MOST_PASSED = 3
# Discards are numbered after every possible pass, so neither changes the other's random numbers.
FIRST_DISCARD = MOST_SEATS * MOST_PASSED

# It is called as `view(state, stream, rules, to_give, passing)`.
GiveView = Callable[..., object]


def passing(
    cards: int, players: int, places: int, ask: Ask, view: GiveView, rules: object
) -> Iterator[Step]:
    """From the dealer's left, each chooses cards for the player so many places to their left."""
    for position in range(players if cards else 0):
        for given in range(cards):
            arguments, number = (rules, cards - given, Fixed(True)), position * MOST_PASSED + given
            yield step(offer_pass, players, position)
            yield from ask(Decision(GIVE, view, arguments, number, seen_by=1 << places))
            yield step(give_up, False)
    if cards:
        yield step(hand_over, Fixed(players), Fixed(places))


def discarding(
    cards: int, kept: int, seen_by: int, ask: Ask, view: GiveView, rules: object
) -> Iterator[Step]:
    """The player in `state.seat` puts so many cards out of play, and none of those in `kept`."""
    for given in range(cards):
        arguments = rules, cards - given, Fixed(False)
        yield step(offer_discard, kept)
        yield from ask(Decision(GIVE, view, arguments, FIRST_DISCARD + given, seen_by=seen_by))
        yield step(give_up, True)


def clear_exchanges(state: State) -> int:
    """This step comes before any card of a hand is given or taken."""
    state.discards = 0
    for seat in range(MOST_SEATS):
        state.gave[seat] = state.got[seat] = 0
    return 0


def take_up(state: State, taker: int, cards: int) -> None:
    """Add cards to a player's hand, and make it their turn."""
    state.seat = taker
    for seat in range(MOST_SEATS):
        state.held[seat] |= cards if seat == taker else 0
        state.got[seat] |= cards if seat == taker else 0


def offer_pass(state: State, players: int, position: int) -> int:
    state.seat = seat_after(state.dealer, 1 + position, players)
    state.options = state.hand = of_seat(state.held, state.seat)
    return 0


def offer_discard(state: State, kept: int) -> int:
    state.hand = of_seat(state.held, state.seat)
    state.options = state.hand & ~kept
    return 0


def give_up(state: State, is_discard: bool) -> int:
    card = state.choice & state.hand if state.acting else 0
    state.discards |= card if is_discard else 0
    for seat in range(MOST_SEATS):
        state.held[seat] &= ~card
        state.gave[seat] |= card if seat == state.seat else 0
    return 0


def hand_over(state: State, players: int, places: int) -> int:
    """Nobody gets their cards until all have chosen."""
    for seat in range(players):
        state.passed[seat] = passed = state.gave[seat] & ~state.discards
        receiver = seat_after(seat, places, players)
        state.held[receiver] |= passed
        state.got[receiver] |= passed
    return 0
