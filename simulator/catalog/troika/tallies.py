"""What is counted about contracts: by the declarers' strategy, the bid, and one circumstance."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from simulator import auction
from simulator.cards import FIVE_OF_HEARTS, THREE_OF_SPADES, count, lowest
from simulator.catalog.troika.counting import PLACES
from simulator.compiler.bits import count_bits
from simulator.compiler.lanes import Words
from simulator.engine.queue import strategy_at
from simulator.engine.tricks import held_by
from simulator.games.troika.options import Rules, TroikaOptions
from simulator.games.troika.state import SEATS, TRICKS, TroikaState, ours_and_theirs
from simulator.games.troika.trick import possible_points
from simulator.running.tally import Case, Locate, Tally
from simulator.studies.core.profile import HandLimit

HOLDERS = "declarer", "partner", "defender"
MANNERS = "free", "equalled", "forced"


def listed_bids(rules: Rules) -> int:
    """Give the bids that the tables tell apart, with no-trump even where it is not allowed."""
    return rules.bids | auction.NO_TRUMP_BIDS & -lowest(rules.bids)


def bid_tallies(options: TroikaOptions, strategies: int, unit: str) -> tuple[Tally, ...]:
    return (_by(options.in_force(unit), strategies, "manner", MANNERS, by_manner),)


def circumstance_tallies(options: TroikaOptions, strategies: int, unit: str) -> tuple[Tally, ...]:
    rules = options.in_force(unit)
    points, by = possible_points(rules), partial(_by, rules, strategies)
    places = np.searchsorted(points, range(points[0], points[-1] + 1)).astype(np.int64)
    return (
        *bid_tallies(options, strategies, unit),
        LIMIT.tally(unit),
        by("seat", PLACES, by_seat),
        by("trump_length", range(TRICKS + 1), by_trump_length),
        by("five", HOLDERS, by_holder, FIVE_OF_HEARTS),
        by("three", HOLDERS, by_holder, THREE_OF_SPADES),
        replace(by("points", points, by_points, places, points[0]), amounts=()),
    )


def _by(
    rules: Rules, strategies: int, name: str, labels: Sequence[Any], locate: Locate, *more: object
) -> Tally:
    """Make a tally whose last axis is the circumstance, and has the tally's own name."""
    axes = {"strategy": range(strategies), "bid": auction.names(listed_bids(rules)), name: labels}
    return Tally(name, axes, locate, [(listed_bids(rules), *more)], ("made", "points", "net"))


def _contract(state: TroikaState, listed: int, place: int, applies: bool) -> Case:
    """Locate the contract, if there is one and the circumstance `applies` to it."""
    declarers, defenders = ours_and_theirs(state.gains, state.declarer)
    strategy, bid = strategy_at(state, state.declarer), count_bits(listed & state.contract - 1)
    counts = applies & (state.contract != 0)
    return counts, strategy, bid, place, state.made, declarers, declarers - defenders


def by_manner(state: TroikaState, listed: int) -> Case:
    return _contract(state, listed, state.manner, True)


def by_seat(state: TroikaState, listed: int) -> Case:
    return _contract(state, listed, (state.declarer - state.dealer - 1) % SEATS, True)


def by_trump_length(state: TroikaState, listed: int) -> Case:
    length = count(held_by(state, state.declarer) & state.trumps)
    return _contract(state, listed, length, state.trumps != 0)


def by_holder(state: TroikaState, listed: int, card: int) -> Case:
    own, partners = held_by(state, state.declarer), held_by(state, state.declarer ^ 2)
    return _contract(state, listed, 0 if own & card else 1 if partners & card else 2, True)


def by_points(state: TroikaState, listed: int, places: Words, least: int) -> Case:
    taken, _ = ours_and_theirs(state.points, state.declarer)
    # An idle lane's points may be anything, and must not be looked up.
    return _contract(state, listed, places[taken - least if state.live else 0], True)[:4]


def match_end(state: TroikaState) -> Case:
    """Count a match that has just ended, by whether the limit on hands stopped it."""
    return state.contest_winners != 0, state.stopped


LIMIT = HandLimit("match", match_end)
