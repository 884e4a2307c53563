"""Ducks, a tiny game of which the package knows nothing.

Three players have five cards each from the twos to the fives, and the sixteenth is turned up.
There are no trumps. Whoever takes the fewest tricks wins, or with `goal=most` the most.
"""

from pathlib import Path
from typing import Literal, NamedTuple

from simulator.compiler.lanes import Column
from simulator.compiler.program import step
from simulator.engine import randomness, visible
from simulator.engine.deal import Pack, deal, places
from simulator.engine.seats import everybody, for_seat, leaders
from simulator.engine.state import State
from simulator.engine.tricks import TrickPlay, open_hand, play_trick, start_play
from simulator.games.game import Game
from simulator.games.options import Options, option
from simulator.games.registry import register

PLAYERS, TRICKS, CARDS = 3, 5, 16
ALL_TRICKS = TRICKS * everybody(PLAYERS)


class DucksOptions(Options):
    game_name = "ducks"
    goal: Literal["fewest", "most"] = option("fewest", "which tricks win", "fewest or most")

    @property
    def sides(self):
        return PLAYERS

    @property
    def pack(self):
        return Pack((1 << CARDS) - 1, PLAYERS, TRICKS, turned=1)

    def unused_in(self, unit):
        return ()

    def in_force(self, unit):
        return self.goal == "most"


class DucksState(State):
    tricks = Column()


class DucksView(NamedTuple):
    hand: int
    legal: int
    beaters: int
    noise: int


def view_of(state, stream, wants_most, trick, position, leading, last) -> DucksView:
    _, _, beaters = visible.trick_so_far(state, leading)
    return DucksView(
        state.hand, state.options, beaters, randomness.for_player(state.key, stream)[0]
    )


def hand_steps(options, unit, seed, ask, dealing=None):
    yield from dealing or [step(deal_cards, seed, places(1, PLAYERS, TRICKS))]
    yield step(begin, seed)
    for trick in range(TRICKS):
        yield from play_trick(trick, TrickPlay(PLAYERS, view_of, options.in_force(unit)), ask)
        yield step(score_trick)
    yield step(score_hand, options.in_force(unit))


def deal_cards(state, seed, free):
    key = randomness.hand_key(seed, state.index, state.hand_number)
    deal(state, randomness.deal_key(key, 0), free, CARDS)
    return 0


def begin(state, seed):
    open_hand(state, seed, PLAYERS)
    start_play(state, 0, 0)
    state.tricks = 0
    return 0


def score_trick(state):
    state.tricks += for_seat(1, state.taker)
    return 0


def score_hand(state, wants_most):
    scores = state.tricks if wants_most else ALL_TRICKS - state.tricks
    state.contest_winners = leaders(scores, PLAYERS)
    return 0


DUCKS = register(
    Game(
        name="ducks",
        summary="Take the fewest tricks.",
        units=("hand",),
        decisions=("play",),
        team_size=1,
        options=DucksOptions,
        presets={},
        layout=DucksState,
        hand_steps=hand_steps,
        strategies=Path(__file__).parent / "strategies",
    )
)
