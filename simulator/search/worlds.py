"""A world is a whole deal, with any unseen moves, that agrees with what a player knows.

The hidden cards are first put where they could be now. Any exchanges are then undone, from the
last to the first, to give the deal. The game's own steps take it from there.
"""

from collections.abc import Iterator, Sequence

from simulator.cards import any_card
from simulator.compiler.bits import count_bits, shift_right
from simulator.compiler.lanes import Column, Floats, Lane, Row
from simulator.compiler.program import Step, step
from simulator.engine import randomness
from simulator.engine.deal import Pack, must_redeal
from simulator.engine.seats import MOST_SEATS, seat_after
from simulator.engine.state import State
from simulator.players.history import CHOICE, SEAT_SHIFT
from simulator.search.knowledge import (
    DISCARD,
    HIDDEN,
    OUT_OF_PLAY,
    PASS,
    PLACES,
    Knowledge,
    Script,
)

MOST_TRIES = 20  # A world is given up after this many tries at placing the cards.


class World(Lane):
    lane = Column()
    number = Column()  # Its place among the worlds drawn for one decision.
    others = Column()  # A bit for each seat that is taken to be some other player than the expert.
    option = Column()  # The option that is to be played out in this world.
    key = Column()
    cards = Row(PLACES)
    room = Row(PLACES)
    identity = Column()  # The same for two worlds only if they are the same.
    held = Row(MOST_SEATS)  # As in the state, when the option was tried.


def guessing(script: Script, number: int, pack: Pack, priors: Floats) -> Iterator[Step]:
    """Yield the steps that set `dealt` and `turned`, and guess the unseen moves before `number`."""
    yield step(place_hidden_cards, priors, Knowledge, World)
    roles: Sequence[int] = script.roles[: number + 1].tolist()
    for n, role in reversed(list(enumerate(roles))):
        is_first = n == 0 or roles[n - 1] != role
        if role == DISCARD and n < number:
            yield step(undo_discard, n, Knowledge, World)
        if role == DISCARD and is_first:
            yield step(undo_taking, Knowledge, World)
        if role == PASS and is_first and number >= script.handed_over:
            yield step(undo_passes, n, script, pack.seats, Knowledge, World)
    yield step(deal_world, pack, Knowledge, World)


def rule_out(state: State) -> None:
    """Give up a world that does not fit what the player knows, and leave its lane idle."""
    state.live = state.lineup = state.acting = 0


def _any_of(world: World, cards: int) -> int:
    world.key = randomness.draw(world.key, 0)
    return any_card(cards, shift_right(world.key, 32))


def place_hidden_cards(state: State, priors: Floats, known: Knowledge, world: World) -> int:
    """Each card goes to a random free place among those that could have it.

    That favours some deals over others, which the world's prior makes up for.
    """
    prior, tries = 0.0, 0
    world.key = randomness.draw(known.key, world.number)
    while prior == 0 and tries < MOST_TRIES:
        prior, tries = _try_placing(known, world), tries + 1
    priors[world.lane] = prior
    world.identity = 0
    for place in range(PLACES):
        world.identity = randomness.draw(world.identity, world.cards[place])
    if prior == 0:
        rule_out(state)
    return 0


def _try_placing(known: Knowledge, world: World) -> float:
    once = twice = thrice = 0
    for place in range(PLACES):
        world.cards[place], world.room[place] = known.placed[place], known.room[place]
        possible = known.possible[place]
        once, twice, thrice = once | possible, twice | once & possible, thrice | twice & possible
    prior, left = 1.0, known.hidden
    world.key = randomness.draw(world.key, 0)
    while left:
        # The cards with the fewest places go first, so that it seldom runs out of room.
        card = left & ~twice or left & ~thrice or left
        card &= -card
        total = at_seats = before_own = 0
        for place in range(PLACES):
            room = world.room[place] if known.possible[place] & card else 0
            total += room
            at_seats += room if place != OUT_OF_PLAY else 0
            before_own += room if place < known.seat else 0
        if total == 0:
            return 0.0
        prior *= total / count_bits(left)
        free, chosen = shift_right(randomness.draw(world.key, card), 32) * total >> 32, 0
        # The count starts from the player's own seat, so it does not matter which number that has.
        if free < at_seats:
            free += before_own - (at_seats if free + before_own >= at_seats else 0)
        for place in range(PLACES):
            free -= world.room[place] if known.possible[place] & card else 0
            chosen += free >= 0
        world.cards[chosen] |= card
        world.room[chosen] -= 1
        left ^= card
    return prior


def undo_discard(state: State, number: int, known: Knowledge, world: World) -> int:
    seat, card = known.moves[number] >> SEAT_SHIFT, known.moves[number] & CHOICE
    card = _any_of(world, world.cards[OUT_OF_PLAY]) if card == HIDDEN else card
    known.moves[number] = seat << SEAT_SHIFT | card
    world.cards[OUT_OF_PLAY] &= ~card
    world.cards[seat] |= card
    return 0


def undo_taking(state: State, known: Knowledge, world: World) -> int:
    taken = known.taken
    for _ in range(count_bits(taken), known.taken_count):
        taken |= _any_of(world, world.cards[known.taker] & ~taken)
    if taken & ~world.cards[known.taker]:
        rule_out(state)
    world.cards[known.taker] &= ~taken
    return 0


def undo_passes(
    state: State, first: int, script: Script, players: int, known: Knowledge, world: World
) -> int:
    for number in range(first, script.handed_over):
        seat, card = known.moves[number] >> SEAT_SHIFT, known.moves[number] & CHOICE
        receiver = seat_after(seat, script.pass_places, players)
        card = _any_of(world, world.cards[receiver]) if card == HIDDEN else card
        if not card & world.cards[receiver]:
            rule_out(state)
        known.moves[number] = seat << SEAT_SHIFT | card
        world.cards[receiver] &= ~card
    for number in range(first, script.handed_over):
        world.cards[known.moves[number] >> SEAT_SHIFT] |= known.moves[number] & CHOICE
    return 0


def deal_world(state: State, pack: Pack, known: Knowledge, world: World) -> int:
    state.turned = known.turned
    for seat in range(MOST_SEATS):
        state.dealt[seat] = world.cards[seat]
        world.identity = randomness.draw(world.identity, world.cards[seat])
    if must_redeal(state, pack):
        rule_out(state)
    return 0


def repeat_move(state: State, number: int, known: Knowledge) -> int:
    """Make the move that was really made. If it is still hidden, keep the choice already made."""
    choice = known.moves[number] & CHOICE
    is_legal = choice & state.options != 0
    state.choice = choice if is_legal else state.choice
    if state.acting != 0 and not (is_legal or choice == HIDDEN):
        rule_out(state)
    return 0


def try_option(state: State, world: World) -> int:
    state.choice = world.option
    for seat in range(MOST_SEATS):
        world.held[seat] = state.held[seat]
    return 0
