"""A habit is how a player answers one kind of choice, case by case."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from simulator.engine.queue import strategy_at
from simulator.engine.state import State
from simulator.running.tally import SKIP, Locate, Tally

Watched = tuple[bool, int, int]  # Whether it was that kind of choice, the case, and the answer.
Watch = Callable[[Any, int], Watched]  # From a view, and the choice that was made.


def split(options: int, these: int) -> bool:
    """Whether some of the options are among these, and some are not."""
    return options & these != 0 and options & ~these != 0


@dataclass(frozen=True)
class Habit:
    name: str
    watch: Watch
    when: str
    does: str  # Goes after "it". With two answers, it is the second.
    answers: tuple[str, ...]
    across: str
    cases: range  # Those beyond either end go with it.
    wording: str  # Of a case, with a place for its number.
    open_ends: tuple[bool, bool] = False, True
    decision: str = "play"

    def phrase(self, first: int, last: int | None = None) -> str:
        """For a case, or a run of them."""
        last = first if last is None else last
        if first == self.cases[0] and self.open_ends[0]:
            return self.wording.format(f"up to {last}")
        if last == self.cases[-1] and self.open_ends[1]:
            return self.wording.format(f"{first} or more")
        return self.wording.format(first if first == last else f"{first} to {last}")

    def tally(self, strategies: int) -> Tally:
        shape = strategies, len(self.cases), len(self.answers)
        arguments = [(self.cases[0], *shape[1:])]
        return Tally(self.name, shape, _locator(self.watch), arguments, decision=self.decision)


@cache
def _locator(watch: Watch) -> Locate:
    def habit(state: State, view: Any, first: int, cases: int, answers: int) -> int:
        counts, case, answer = watch(view, state.choice)
        row = strategy_at(state, state.seat) * cases + min(max(case - first, 0), cases - 1)
        return row * answers + answer if counts else SKIP

    return habit
