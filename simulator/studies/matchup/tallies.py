"""What is counted in any game: who wins each contest, and how long it takes."""

from simulator.engine.queue import strategy_at
from simulator.engine.state import State
from simulator.running.tally import SKIP, Tally
from simulator.studies.matchup.outcomes import outcome

LONGEST = 200  # Hands. Longer contests are counted with those of this length.


def contest_tallies(sides: int, strategies: int, unit: str) -> tuple[Tally, ...]:
    each_side = [(seat, sides) for seat in range(sides)]
    return (
        Tally("contests", (strategies, sides, sides, 2), contest, each_side),
        Tally("hands", (1 if unit == "hand" else LONGEST, 2), progress, [()]),
    )


def contest(state: State, seat: int, sides: int) -> int:
    row = strategy_at(state, seat) * sides + seat
    return row * 2 * sides + outcome(state.contest_winners, seat) if state.contest_winners else SKIP


def progress(state: State) -> int:
    """Which hand of its contest this is, and whether it is the last."""
    return 2 * min(state.hand_number, LONGEST - 1) + (state.contest_winners != 0)
