"""The decorators. They only label a function, which stays plain Python."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from simulator.errors import BadInput

F = TypeVar("F", bound=Callable[..., int])


@dataclass(frozen=True)
class Declaration:
    game: str
    is_tactic: bool
    compiled: bool


def strategy(game: str, *, compiled: bool = True) -> Callable[[F], F]:
    """Mark a function that takes a view and returns one of `view.legal`.

    With `compiled=False` it may use any Python at all, and runs far more slowly.
    """
    return _declare("strategy", game, compiled)


def tactic(game: str, *, compiled: bool = True) -> Callable[[F], F]:
    """Mark a function that takes a view and names some cards, for a base strategy to choose from.

    Every tactic also has the parameters `base`, `until` and `mode`.
    """
    return _declare("tactic", game, compiled)


def declaration_of(value: object) -> Declaration | None:
    declared = getattr(value, "declaration", None)
    return declared if isinstance(declared, Declaration) else None


def _declare(kind: str, game: str, compiled: bool) -> Callable[[F], F]:
    if not isinstance(game, str):
        raise BadInput(f'Name the game, as in @{kind}("treason").')

    def label(function: F) -> F:
        vars(function)["declaration"] = Declaration(game.lower(), kind == "tactic", compiled)
        return function

    return label
