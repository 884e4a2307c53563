"""Lets a built-in strategy decide by steps of its own, in place of one call of its function."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from simulator.compiler.program import Step
from simulator.engine.decision import Decision


class Turn(NamedTuple):
    """A turn is one decision of a hand, as it is put to one link."""

    decision: Decision
    number: int  # Its place among all of the hand's decisions.
    users: int  # One bit for each player that has this link.
    stream: int


class OwnSteps(NamedTuple):
    # It is called once for a program, with the game, its options and the strategy's parameters.
    make: Callable[..., Callable[[Turn], Iterable[Step]]]
    # Whether the steps read the hand's moves. A view lacks them, so no function can stand in.
    needs_history: bool = False


def own_steps[F: Callable[..., int]](
    make: Callable[..., Any], needs_history: bool = False
) -> Callable[[F], F]:
    def label(function: F) -> F:
        vars(function)["own_steps"] = OwnSteps(make, needs_history)
        return function

    return label


def own_steps_of(function: Callable[..., int]) -> OwnSteps | None:
    """Find a function's own steps. A wrapper inherits the label, but not the behaviour."""
    return None if hasattr(function, "__wrapped__") else vars(function).get("own_steps")
