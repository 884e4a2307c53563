"""Makes a board that agrees with a player's account, or says why no hand could have gone so.

The moves are first followed on a stand-in deal, to learn whose turn it is. They are followed again
with the player's own cards in place, to learn what the player knows. Search then guesses the rest.
"""

from collections import deque
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from simulator import cards, spelling
from simulator.compiler.arguments import in_python
from simulator.engine.decision import EVERYONE, PLAY
from simulator.engine.seats import at_seat
from simulator.errors import BadInput
from simulator.games.board import Board
from simulator.games.game import Game
from simulator.games.options import Layer, Options
from simulator.games.position import Position
from simulator.learning.recipes import recipe_of
from simulator.players.history import CHOICE
from simulator.search import worlds
from simulator.search.knowledge import (
    DISCARD,
    HIDDEN,
    PASS,
    PLACES,
    Knowledge,
    recalled,
    role_of,
    script_for,
)
from simulator.studies.advise.account import Account
from simulator.studies.advise.words import person, seat_names
from simulator.studies.core.profile import advice_profile
from simulator.studies.core.wording import capitalised, counted, some_of

MOST_GUESSES = 200


def reconstruct(account: Account, game: Game, options: Options) -> Board:
    """The cards that the player has not seen lie in any way that fits."""
    # A designer's own rules may not make sense of stand-in cards.
    usual = options.read(Layer({k: x for k, x in options if k not in options.own_rules}))
    dealt = _filled([0] * options.pack.seats, account.turned, options)
    unit = recipe_of(game).unit(options)
    position = Position(game, usual, unit, dealt, account.turned, account.hands_played)
    outline = _Follower(account, position, None).follow()
    own, sides = outline.state.seat, options.sides

    by_side = [account.scores[(side - own) % sides] for side in range(sides)]
    score = advice_profile(game).score(options, by_side, account.raised)
    position = replace(position, dealt=_deal(account, outline), score=score)
    seen = _Follower(account, position, own).follow()
    return _guess(seen, options)


def _name(some: int) -> str:
    return some_of(cards.names(some))


def _filled(known: list[int], undealt: int, options: Options) -> list[int]:
    """Deal the other cards round, from the top, to the seats that have room."""
    dealt, pack = list(known), options.pack
    for card in reversed(list(cards.each(pack.cards & ~sum(known) & ~undealt))):
        room = [seat for seat, x in enumerate(dealt) if cards.count(x) < pack.hand_size]
        if room:
            dealt[min(room, key=lambda n: cards.count(dealt[n] & ~known[n]))] |= card
    return dealt


def _deal(account: Account, outline: Board) -> list[int]:
    """Give the player the cards that they were dealt, and the others those seen to leave them."""
    options, own, dealer = outline.position.options, outline.state.seat, outline.state.dealer
    pack, names = options.pack, seat_names(outline, own)
    if account.dealer is not None and (own + account.dealer) % pack.seats != dealer:
        raise BadInput(
            f"If it is your turn after those moves, the dealer is {person(names[dealer])}. "
            "Check that no call or card is missing."
        )
    assert outline.decision
    takers = {move.seat for move in outline.moves if role_of(move) == DISCARD}
    is_taker = own in takers or role_of(outline.decision) == DISCARD
    if not pack.turned and is_taker and cards.count(account.kitty) != (size := _spare(options)):
        raise BadInput(f"You took the kitty. Name its {size} cards with --kitty.")
    if account.kitty and (pack.turned or not is_taker):
        raise BadInput("You have taken no kitty in that hand. Leave out --kitty.")

    got, discarded = sum(account.got), sum(account.discarded)
    taken = (account.kitty | account.turned) if is_taker else 0
    played = sum(card for seat, card in outline.plays if seat == own)
    ever = account.hand | played | sum(account.gave) | (discarded if is_taker else 0) | got | taken
    out = account.face_up & ~account.turned | (0 if is_taker else discarded)
    out |= 0 if takers or is_taker else account.turned
    if clash := ever & out | got & (taken | sum(account.gave)):
        raise BadInput(f"{_name(cards.lowest(clash))} cannot be in two places at once.")
    known = [0] * pack.seats
    known[own] = ever & ~got & ~taken
    if account.turned & known[own]:
        raise BadInput(f"{_name(account.turned)} was turned up, so it was not dealt to you.")
    if (size := cards.count(known[own])) != pack.hand_size:
        missing = played & ~account.hand
        because = f" By the order of play you played {_name(missing)}." if missing else ""
        raise BadInput(
            f"That makes {counted(size, 'card')} dealt to you, but each is dealt "
            f"{pack.hand_size}.{because} Check --hand, and that no move is missing."
        )
    giver = (own - script_for(outline).pass_places) % pack.seats
    if got & account.turned and giver != dealer:
        raise BadInput(f"{_name(account.turned)} went to the dealer, who does not pass to you.")
    known[giver] |= got & ~account.turned
    known[dealer] |= 0 if is_taker else discarded & ~account.turned
    return _filled(known, account.turned | account.face_up | account.kitty, options)


def _spare(options: Options) -> int:
    return cards.count(options.pack.cards) - options.pack.seats * options.pack.hand_size


class _Follower:
    """Makes the moves of an account on a board, and stops at the first decision that it lacks.

    Without the player's `own` seat, any cards stand in for those that change hands.
    """

    def __init__(self, account: Account, position: Position, own: int | None) -> None:
        self._account, self._board, self._own = account, Board(position), own
        self._script, self._seats = script_for(self._board), position.options.pack.seats
        self._left: dict[str, deque[Any]] = {
            "bids": deque(account.bids),
            "trumps": deque([account.trumps] if account.trumps else []),
            "plays": deque(account.plays),
            "gave": deque(account.gave),
            "got": deque(account.got),
            "discarded": deque(account.discarded),
        }

    def follow(self) -> Board:
        board, left = self._board, self._left
        while board.decision and (choice := self._next_move()):
            board.state.options |= choice
            board.apply(choice)
        if board.decision is None:
            raise BadInput("After those moves the hand is over, so there is nothing to decide.")
        kind = board.decision.kind
        if kind is PLAY and not board.state.trumps and self._account.trumps == spelling.NO_TRUMP:
            left["trumps"].clear()
        if self._own is None:
            left["gave"].clear()
            left["got"].clear()
        for key in (key for key, rest in left.items() if rest):
            first = left[key][0]
            name = first if isinstance(first, str) else _name(first)
            awaited = {"bid": "a call in --bids", "trumps": "the suit in --trumps"}.get(kind.name)
            awaited = "a card in --discarded" if role_of(board.decision) == DISCARD else awaited
            why = f": {awaited} must come first" if awaited and key in ("plays", "trumps") else ""
            raise BadInput(f"There is no place in that hand for {name} in --{key}{why}.")
        return board

    def _next_move(self) -> int:
        """It is 0 if the account goes no further."""
        decision = self._board.decision
        assert decision
        if role_of(decision) == PASS:
            return self._pass()
        if role_of(decision) == DISCARD:
            return self._discard(decision.seen_by == EVERYONE)
        key = "trumps" if decision.kind.name == "trumps" else f"{decision.kind.name}s"
        if not self._left[key]:
            return 0
        move = self._left[key].popleft()
        return self._play(move) if decision.kind is PLAY else self._call(move, key)

    def _call(self, name: str, key: str) -> int:
        board = self._board
        assert board.decision
        kind = board.decision.kind
        for option in (each for each in board.options if kind.names(each) == [name]):
            return option
        place = (
            f"Call {len(self._account.bids) - len(self._left[key])}" if key == "bids" else "Trumps"
        )
        raise BadInput(
            f"{place} cannot be {name}. It could be {' '.join(kind.names(board.state.options))}."
        )

    def _pass(self) -> int:
        account, board, seat = self._account, self._board, self._board.state.seat
        each = int((self._script.roles == PASS).sum()) // self._seats
        is_over = account.got or account.bids or account.plays or len(account.gave) >= each
        if is_over and not len(account.gave) == len(account.got) == each:
            raise BadInput(
                f"Each passes {counted(each, 'card')}. Name yours with --gave, and those that you "
                "were passed with --got."
            )
        if not is_over:
            if account.dealer is None:
                raise BadInput("To advise on passing a card, say who dealt, as in --dealer left.")
            is_own = (seat + account.dealer) % self._seats == board.state.dealer
            passed = board.state.gave[seat] & ~board.state.discards
            if is_own and cards.count(passed) == len(account.gave):
                return 0
        if seat == self._own:
            return self._from_hand("gave")
        if is_over and (seat + self._script.pass_places) % self._seats == self._own:
            return self._from_hand("got")
        return board.options[0]

    def _discard(self, is_seen_by_all: bool) -> int:
        account, board = self._account, self._board
        is_unseen = not (is_seen_by_all or account.kitty) and (account.plays or account.trumps)
        if is_unseen or (not is_seen_by_all and self._own not in (None, board.state.seat)):
            return board.options[0]
        if not self._left["discarded"]:
            return 0
        if self._own is None:
            self._left["discarded"].popleft()
            return board.options[0]
        return self._from_hand("discarded")

    def _from_hand(self, key: str) -> int:
        card: int = self._left[key].popleft()
        if card not in self._board.options:
            raise BadInput(f"{_name(card)} in --{key} cannot have been given up then.")
        return card

    def _play(self, card: int) -> int:
        board, own = self._board, self._own
        if own is None:
            return card
        state, seat = board.state, board.state.seat
        assert board.decision
        who, trick = person(seat_names(board, own)[seat]), board.decision.trick + 1
        refusal = f"{capitalised(who)} cannot have played {_name(card)} to trick {trick}"
        if seat == own:
            if card not in board.options:
                raise BadInput(f"{refusal}. You could play {' '.join(cards.names(state.options))}.")
            return card
        account, passes = self._account, self._script.pass_places
        was_taken = account.turned & state.got[state.dealer]
        holders = (state.dealer, (state.dealer + passes) % self._seats) if was_taken else ()
        reasons = {
            "it is in your hand": state.held[own],
            "it is out of play": account.face_up & ~account.turned | sum(account.discarded),
            "you passed it to another": sum(account.gave) * (seat != (own + passes) % self._seats),
            "it was turned up": account.turned * (seat not in holders),
            "they had shown that they lacked that suit": at_seat(state.voids, seat) * cards.CLUBS,
        }
        for reason in (reason for reason, some in reasons.items() if some & card):
            raise BadInput(f"{refusal}: {reason}.")
        return card


def _guess(seen: Board, options: Options) -> Board:
    """Find a deal on which every move is legal, under the rules as they really are."""
    steps = list(worlds.guessing(script_for(seen), seen.number, options.pack, np.zeros(1)))
    block = recalled(seen)
    known, state = block.scratch(Knowledge).lane(0), block.lane(0)
    _check_room(known)
    remembered, problem = list(known.moves), ""
    for number in range(MOST_GUESSES):
        block.scratch(Knowledge)["moves"][0] = remembered
        state.live, block.scratch(worlds.World)["number"][0] = 1, number
        for step in steps:
            assert step.function
            step.function(state, *in_python(step.arguments, block, 0))
        if not state.live:
            continue
        dealt = list(state.dealt[: options.pack.seats])
        board = Board(replace(seen.position, options=options, dealt=dealt))
        for move in seen.moves:
            choice = known.moves[move.number] & CHOICE
            choice = board.options[0] if choice == HIDDEN else choice
            if choice not in board.options:
                problem = f" The rules do not allow {move.name}." if move.kind is PLAY else problem
                break
            board.apply(choice)
        else:
            return board
    raise BadInput(f"No deal was found that fits those moves.{problem}")


def _check_room(known: Knowledge) -> None:
    """By Hall's theorem the unseen cards fit, unless some places are the only ones for too many."""
    for size in range(PLACES):
        for some in combinations(range(PLACES), size):
            confined = known.hidden
            for place in set(range(PLACES)) - set(some):
                confined &= ~known.possible[place]
            if cards.count(confined) > sum(known.room[place] for place in some):
                raise BadInput(
                    f"There is no room in the other hands for {_name(confined)}, given the suits "
                    "that they have failed to follow. Check --hand and --plays."
                )
