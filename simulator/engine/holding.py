"""Deals one seat a hand that fits `--holding`, and the other cards uniformly at random."""

from typing import NamedTuple

from simulator.cards import any_card, count, suit_of
from simulator.compiler.bits import shift_right
from simulator.compiler.lanes import Words
from simulator.engine import randomness
from simulator.engine.deal import Pack, must_redeal
from simulator.engine.seats import MOST_SEATS
from simulator.engine.state import State

TRUMPS = 0  # Stands in a condition for whichever suit is turned up.


class Holding(NamedTuple):
    cards: int  # The seat must have all of these.
    conditions: Words  # Each three words are some cards, and the fewest and most to be held.
    length: int  # This is the number of words in `conditions`.


def deal_holding(state: State, seed: int, pack: Pack, holding: Holding, holders: Words) -> int:
    """Each seating gets the same hands, turned round the table to follow the holder."""
    key, attempt = randomness.hand_key(seed, state.index, state.hand_number), 0
    while not try_deal(
        state, randomness.deal_key(key, attempt), pack, holding, holders[state.seating]
    ):
        attempt += 1
    return 0


def try_deal(state: State, key: int, pack: Pack, holding: Holding, holder: int) -> bool:
    """Deal at random round the named cards, and return False as soon as that will not do."""
    left = pack.cards & ~holding.cards
    state.turned = _draw(left, pack.turned, key)
    own = holding.cards | _draw(left ^ state.turned, pack.hand_size - count(holding.cards), key)
    for place in range(0, holding.length, 3):
        held = count(own & (holding.conditions[place] or suit_of(state.turned)))
        if not holding.conditions[place + 1] <= held <= holding.conditions[place + 2]:
            return False
    for seat in range(MOST_SEATS):
        state.dealt[seat] = 0
    state.dealt[holder] = own
    left &= ~(own | state.turned)
    for places_left in range(1, pack.seats):
        cards = _draw(left, pack.hand_size, key)
        state.dealt[(holder + places_left) % pack.seats] = cards
        left ^= cards
    return not must_redeal(state, pack)


def _draw(cards: int, number: int, key: int) -> int:
    """The pack shrinks with each card, so its size gives each draw a random number of its own."""
    drawn = 0
    for _ in range(number):
        drawn |= any_card(
            cards ^ drawn, shift_right(randomness.draw(key, count(cards ^ drawn)), 32)
        )
    return drawn
