"""What is counted about contracts: by the declarers' strategy, the bid, and one circumstance."""

from collections.abc import Callable

import numpy as np

from simulator import auction
from simulator.cards import FIVE_OF_HEARTS, THREE_OF_SPADES, count, lowest
from simulator.compiler.bits import count_bits
from simulator.compiler.lanes import Words
from simulator.engine.queue import strategy_at
from simulator.engine.tricks import held_by
from simulator.games.troika.options import Rules, TroikaOptions
from simulator.games.troika.state import SEATS, TRICKS, TroikaState, ours_and_theirs
from simulator.games.troika.trick import possible_points
from simulator.running.tally import SKIP, Tally

CONTRACTS, MADE, POINTS, NET = range(4)  # The last axis.


def bid_names(rules: Rules) -> list[str]:
    """The second axis: every bid from the lowest allowed."""
    return auction.names(auction.ALL_BIDS & -lowest(rules.bids))


def bid_tallies(options: TroikaOptions, strategies: int, unit: str) -> tuple[Tally, ...]:
    return (
        _by(options.in_force(unit), strategies, "manner", 3, by_manner),
        Tally("stops", (2,), stop, [()], wanted=unit != "hand"),
    )


def circumstance_tallies(options: TroikaOptions, strategies: int, unit: str) -> tuple[Tally, ...]:
    rules = options.in_force(unit)
    points = possible_points(rules)
    places = np.searchsorted(points, range(points[0], points[-1] + 1)).astype(np.int64)
    return (
        *bid_tallies(options, strategies, unit),
        _by(rules, strategies, "seat", SEATS, by_seat),
        _by(rules, strategies, "trump_length", TRICKS + 1, by_trump_length),
        _by(rules, strategies, "five", 3, by_holder, FIVE_OF_HEARTS),
        _by(rules, strategies, "three", 3, by_holder, THREE_OF_SPADES),
        _by(rules, strategies, "points", len(points), by_points, places, points[0], amounts=0),
    )


def _by(
    rules: Rules,
    strategies: int,
    name: str,
    values: int,
    locate: Callable[..., int],
    *arguments: object,
    amounts: int = NET,
) -> Tally:
    shape = strategies, len(bid_names(rules)), values
    grid = count_bits(lowest(rules.bids) - 1), *shape[1:]
    return Tally(name, shape, locate, [(grid, *arguments)], amounts=amounts)


Grid = tuple[int, int, int]  # The lowest bid's bit, the number of bids, and of values.


def _cell(state: TroikaState, grid: Grid, value: int) -> int:
    first_bit, bids, values = grid
    declarers, defenders = ours_and_theirs(state.gains, state.declarer)
    state.amounts[MADE - 1] = state.made
    state.amounts[POINTS - 1] = declarers
    state.amounts[NET - 1] = declarers - defenders
    row = strategy_at(state, state.declarer) * bids + count_bits(state.contract - 1) - first_bit
    return row * values + value if state.contract else SKIP


def by_manner(state: TroikaState, grid: Grid) -> int:
    return _cell(state, grid, state.manner)


def by_seat(state: TroikaState, grid: Grid) -> int:
    """In the order of bidding."""
    return _cell(state, grid, (state.declarer - state.dealer - 1) & 3)


def by_trump_length(state: TroikaState, grid: Grid) -> int:
    length = count(held_by(state, state.declarer) & state.trumps)
    return _cell(state, grid, length) if state.trumps else SKIP


def by_holder(state: TroikaState, grid: Grid, card: int) -> int:
    """The declarer, their partner or a defender."""
    own, partners = held_by(state, state.declarer), held_by(state, state.declarer ^ 2)
    return _cell(state, grid, 0 if own & card else 1 if partners & card else 2)


def by_points(state: TroikaState, grid: Grid, places: Words, least: int) -> int:
    taken, _ = ours_and_theirs(state.points, state.declarer)
    # An idle lane's points may be anything, and must not be looked up.
    return _cell(state, grid, places[taken - least if state.live else 0])


def stop(state: TroikaState) -> int:
    return state.stopped if state.contest_winners else SKIP
