"""The steps by which `master` plays a card: the expert's choice, unless search finds a better."""

import math
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np

from simulator.compiler.bits import count_bits, nth_bit
from simulator.compiler.lanes import Block, Column, Floats, Lane, Row, Words
from simulator.compiler.program import Step
from simulator.compiler.vectors import Table
from simulator.engine.deal import Pack
from simulator.engine.state import State
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.learning.features import FeatureSet
from simulator.learning.network import LOGIT, ONE, scorer
from simulator.learning.policy import Observation, Policy
from simulator.players.declare import Weights, Worlds
from simulator.players.history import History
from simulator.players.own_steps import Turn, own_steps
from simulator.players.parameters import DEFAULT
from simulator.players.player import player
from simulator.search.analysis import Analyst
from simulator.search.knowledge import Knowledge, Script, recall

__all__ = ["WORLDS", "Worlds", "as_master"]

WORLDS = 96
MOST_OPTIONS = 4
CHANCE_OF_STEADY = 0.1  # This is the chance that a player is steady, before any of their moves.
LAST_TRICKS = 10  # Before these, playing a hand out tells less than the expert knows already.
MARGIN = 24 * LOGIT  # An option that scores this much below the best is not tried.
# Before searching, it believes that an option loses so much reward for each logit that it falls
# short, give or take the spread. One world's result is uncertain by at least the least noise.
LOSS_PER_LOGIT, SPREAD, LEAST_NOISE = 0.004 * ONE, 0.04 * ONE, 0.05 * ONE


class Shortlist(Lane):
    """Scratch space for the expert's best few options, the best first."""

    length = Column()
    options = Row(MOST_OPTIONS)
    shortfalls = Row(MOST_OPTIONS)


class Master:
    def __init__(self, game: Game, options: Options, weights: Weights, worlds: int) -> None:
        self._policy = Policy(game, options, weights)
        self._analyst = Analyst(game, options, weights, player(DEFAULT, game), CHANCE_OF_STEADY)
        self._pack, self._worlds, self._scores = options.pack, worlds, np.zeros(64, np.int64)

    def __call__(self, turn: Turn) -> Iterator[Step]:
        decision, policy = turn.decision, self._policy
        if decision.trick < self._pack.hand_size - LAST_TRICKS:
            yield from policy(turn)
            return
        yield policy.observing(decision, turn.users)
        arguments = (
            policy.table(decision),
            self._scores,
            turn.number,
            self._analyst.script,
            self._pack,
        )
        yield Step(
            _shortlisting(policy.features(decision)),
            (*arguments, Observation, History, Knowledge, Shortlist),
            then=partial(self._search, turn.number),
        )

    def _search(self, number: int, block: Block[State]) -> None:
        shortlist, analyst = block.scratch(Shortlist), self._analyst
        asking = (shortlist["length"] > 1).nonzero()[0]
        # A few at a time, so that memory does not grow with the worlds.
        for lanes in np.array_split(
            asking, min(1 + len(asking) * self._worlds // 20_000, len(asking))
        ):
            question = analyst.question(number, block, lanes)
            worlds = analyst.choose_worlds(question, self._worlds)
            options = [shortlist["options"][n, : shortlist["length"][n]] for n in lanes]
            results = analyst.play_out(question, [each.numbers for each in worlds], options)
            for lane, tried, chosen, rewards in zip(lanes, options, worlds, results, strict=True):
                if rewards.size:
                    shortfalls = shortlist["shortfalls"][lane].tolist()
                    block["choice"][lane] = tried[_best(rewards, chosen.weights, shortfalls)]


as_master = own_steps(Master, needs_history=True)


def _best(rewards: Words, weights: Floats, shortfalls: list[int]) -> int:
    """Each option's gain over the expert's is pulled towards the expert's opinion by its noise."""
    best, most = 0, 0.0
    for place in range(1, len(rewards)):
        gains = rewards[place] - rewards[0]
        gain = math.fsum(weights * gains)
        noise = math.fsum(weights * weights * (np.square(gains - gain) + LEAST_NOISE**2))
        trust = SPREAD**2 / (SPREAD**2 + noise)
        belief = trust * gain - (1 - trust) * LOSS_PER_LOGIT * shortfalls[place] / LOGIT
        best, most = (place, belief) if belief > most else (best, most)
    return best


@cache
def _shortlisting(features: FeatureSet) -> Callable[..., int]:
    load_seen, score_options = features.load_seen, scorer(features)

    def shortlist(
        state: State,
        table: Table,
        scores: Any,
        number: int,
        script: Script,
        pack: Pack,
        found: Observation,
        history: History,
        known: Knowledge,
        best: Shortlist,
    ) -> int:
        """Make the expert's choice, and stop for search if others come close to it."""
        best.length = 0
        if not found.is_choice:
            return 0
        seen = load_seen(found.seen)
        state.choice, top = score_options(table, seen, found.situation, found.suits, scores)
        for place in range(MOST_OPTIONS):
            leader = 0
            for n in range(count_bits(seen.options)):
                leader = n if scores[n] > scores[leader] else leader
            if top - scores[leader] < MARGIN:
                best.options[place] = nth_bit(seen.options, leader)
                best.shortfalls[place], best.length = top - scores[leader], place + 1
            scores[leader] = top - MARGIN
        if best.length > 1:
            recall(state, number, script, pack, history, known)
        return int(best.length > 1)

    return shortlist
