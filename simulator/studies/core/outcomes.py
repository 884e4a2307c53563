"""Who wins: the tallies that every job of any game has, and the wins, ties and shares in them."""

from simulator.compiler.bits import count_bits
from simulator.engine.queue import strategy_at
from simulator.engine.seats import at_seat
from simulator.engine.state import State
from simulator.running.tally import Case, Tally
from simulator.stats.histogram import Axes, Histogram
from simulator.stats.intervals import ByBatch, Reading

PARTS = 60  # A win divides into whole parts among any number of players.
LONGEST = 200  # Contests of more hands are counted with those of this many.

TERMS = {"win share": "the share of games won, with ties split. One point of it is 1%."}
GLOSSARY = {
    "Wins alone": "How often a player or team is the only winner.",
    "Ties": "How often nobody wins alone.",
    "Win share": "A win counts 1. It is split among joint winners, and among everybody when "
    "nobody wins.",
    "Equal share, par": "The win share that each side would have if all were equal.",
    "Point": "Of win share, one percentage point: 34% is 1 point above 33%. "
    "A gap under 1 point is not material.",
}


def outcome_axes(sides: int) -> Axes:
    """Give the axes that `outcome` fills. The readings below need a histogram that has them."""
    return {"sharers": range(1, sides + 1), "won": (False, True)}


def outcome(sharing: int, seat: int) -> tuple[int, int]:
    """Place a result by how many seats are `sharing` the win, and whether this is one of them."""
    return count_bits(sharing) - 1, at_seat(sharing, seat)


def contest_tallies(sides: int, strategies: int, unit: str) -> tuple[Tally, ...]:
    players = {"strategy": range(strategies), "seat": range(sides)}
    numbers = range(1, 1 + (1 if unit == "hand" else LONGEST))
    return (
        Tally("contests", {**players, **outcome_axes(sides)}, contest, [*zip(range(sides))]),
        Tally("hands", {"number": numbers, "is_last": (False, True)}, progress),
    )


def contest(state: State, seat: int) -> Case:
    sharers, won = outcome(state.contest_winners, seat)
    return state.contest_winners != 0, strategy_at(state, seat), seat, sharers, won


def progress(state: State) -> Case:
    return True, min(state.hand_number, LONGEST - 1), state.contest_winners != 0


def wins(results: Histogram) -> Reading:
    return results.share(sharers=1, won=True)


def ties(results: Histogram) -> Reading:
    return results.share(sharers=list(results.axes["sharers"][1:]))


def win_share(results: Histogram) -> Reading:
    return results.per_case(parts_won(results), PARTS)


def parts_won(results: Histogram) -> ByBatch:
    return results.where(won=True).weighted("sharers", lambda sharers: PARTS // sharers)
