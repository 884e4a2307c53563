"""All that one player knows of a hand. Search reads nothing else of the real cards."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simulator.cards import CLUBS, lowest
from simulator.compiler.arguments import in_python
from simulator.compiler.bits import count_bits
from simulator.compiler.lanes import Block, Column, Lane, Row, Words
from simulator.engine import randomness
from simulator.engine.deal import Pack
from simulator.engine.decision import EVERYONE, GIVE, NOBODY, PLAY, Decision
from simulator.engine.seats import MOST_SEATS, at_seat, seat_after
from simulator.engine.state import State
from simulator.games.board import Board, Move
from simulator.games.game import decisions_of
from simulator.players.history import CHOICE, MOST_MOVES, SEAT_SHIFT, History, history_of

OUT_OF_PLAY = MOST_SEATS  # A place for cards, like a seat.
PLACES = MOST_SEATS + 1
HIDDEN = 1 << SEAT_SHIFT - 1  # It stands for a choice that the player did not see.
CALL, PLAYING, DISCARD, PASS = range(4)  # What a decision does with a card, if anything.


class Knowledge(Lane):
    seat = Column()
    key = Column()  # The search's random numbers are drawn from this.
    turned = Column()
    hidden = Column()  # The cards whose places are not known.
    placed = Row(PLACES)  # The cards known to have been in each hand since the exchanges.
    possible = Row(PLACES)  # The hidden cards that each place could have.
    room = Row(PLACES)  # How many hidden cards each place has.
    taker = Column()  # Who took up a kitty or the turned card.
    taken = Column()  # The cards that were taken up, if the player saw them.
    taken_count = Column()
    moves = Row(MOST_MOVES)  # As in `History`, with HIDDEN for each unseen choice.


class Script(NamedTuple):
    """A script lists the decisions of a hand, in a form that compiled code can read."""

    roles: Words
    seen_by: Words
    pass_places: int  # How far to the left cards are passed.
    handed_over: int  # The number of the first decision that comes after any passing.


def role_of(decision: Decision | Move) -> int:
    if decision.kind is GIVE:
        return DISCARD if decision.seen_by in (EVERYONE, NOBODY) else PASS
    return PLAYING if decision.kind is PLAY else CALL


def script_of(decisions: Sequence[Decision]) -> Script:
    passes = [n for n, each in enumerate(decisions) if role_of(each) == PASS]
    return Script(
        np.array([role_of(each) for each in decisions], np.int64),
        np.array([each.seen_by for each in decisions], np.int64),
        decisions[passes[0]].seen_by.bit_length() - 1 if passes else 0,
        passes[-1] + 1 if passes else 0,
    )


def script_for(board: Board) -> Script:
    position = board.position
    return script_of(decisions_of(position.game, position.options, position.unit))


def recalled(board: Board) -> Block[State]:
    """A block whose first lane has the board's state, and the `Knowledge` of the player to move."""
    block = Block(board.position.game.layout)
    block.memory[:, :1] = board.snapshot().memory
    block.scratch(History)["moves"][0, : board.number] = history_of(board)
    scratch = in_python((History, Knowledge), block, 0)
    recall(block.lane(0), board.number, script_for(board), board.position.options.pack, *scratch)
    return block


def recall(
    state: State, number: int, script: Script, pack: Pack, history: History, known: Knowledge
) -> None:
    """Gather what the player to move knows, when the hand has come to decision `number`."""
    own, players = state.seat, pack.seats
    has_passed = number >= script.handed_over
    known.seat, known.turned = own, state.turned
    known.key = randomness.draw(state.key, number)
    for place in range(PLACES):
        known.placed[place] = known.possible[place] = known.room[place] = 0

    discards, received, has_hidden_discards = 0, 0, False
    for n in range(number):
        seat, choice = history.moves[n] >> SEAT_SHIFT, history.moves[n] & CHOICE
        role, places_left = script.roles[n], seat_after(own, players - seat, players)
        is_shown = script.seen_by[n] >> places_left & 1 != 0 and (role != PASS or has_passed)
        is_seen = is_shown or seat == own or choice == 0
        if role == PASS and is_shown:  # It sees the cards, but not the order of choosing them.
            choice = lowest(state.passed[seat] & ~received)
            received |= choice
        known.moves[n] = seat << SEAT_SHIFT | (choice if is_seen else HIDDEN)
        known.placed[seat] |= choice if role == PLAYING else 0
        discards |= choice if role == DISCARD and is_seen else 0
        has_hidden_discards |= role == DISCARD and not is_seen

    _note_taking(state, players, has_passed, script, known)
    leftover = pack.cards
    for seat in range(players):
        leftover &= ~state.dealt[seat]
    face_up = leftover if pack.shows_leftover else state.turned
    hidden = pack.cards & ~(face_up & ~known.taken | discards)
    for seat in range(players):
        # Until all have chosen, a card that is to be passed is still its giver's.
        cards = state.held[seat] | (0 if has_passed else state.gave[seat] & ~state.discards)
        known.placed[seat] = cards if seat == own else known.placed[seat]
        known.room[seat] = count_bits(cards) - count_bits(known.placed[seat])
        known.room[OUT_OF_PLAY] -= known.room[seat]
        hidden &= ~known.placed[seat]
    known.hidden = hidden
    known.room[OUT_OF_PLAY] += count_bits(hidden)

    # The cards that it passed went to one seat. A turned card went to its taker, who may pass it.
    passed = state.passed[own] if has_passed and script.pass_places else 0
    receiver = seat_after(own, script.pass_places, players)
    takers_receiver = seat_after(known.taker, script.pass_places * has_passed, players)
    for seat in range(players):
        lacking = at_seat(state.voids, seat) * CLUBS if script.roles[number] == PLAYING else 0
        lacking |= 0 if seat == receiver else passed
        lacking |= 0 if seat in (known.taker, takers_receiver) else known.taken & ~passed
        known.possible[seat] = hidden & ~lacking if known.room[seat] else 0
    may_be_discarded = passed if has_hidden_discards and receiver == known.taker else 0
    out = hidden & ~(passed | known.taken) | hidden & may_be_discarded
    known.possible[OUT_OF_PLAY] = out if known.room[OUT_OF_PLAY] else 0


def _note_taking(
    state: State, players: int, has_passed: bool, script: Script, known: Knowledge
) -> None:
    """All see who took cards up, and how many. Only the taker sees a kitty."""
    known.taker = known.taken = known.taken_count = 0
    for giver in range(players):
        seat = seat_after(giver, script.pass_places, players)
        taken = state.got[seat] & ~(state.passed[giver] if has_passed and script.pass_places else 0)
        if taken:
            known.taker, known.taken_count = seat, count_bits(taken)
            known.taken = taken if seat == state.seat or taken == state.turned else 0
