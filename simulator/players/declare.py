"""Defines `@strategy` and `@tactic`. They only label a function, which stays plain Python."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from simulator.errors import BadInput

Function = Callable[..., int]


class Weights(NamedTuple):
    """A parameter of this type gets an expert's trained weights for the rules in force."""

    tables: tuple[Any, ...]  # There is one for each kind of decision.
    target: int  # It plays a single hand as the first of a match or rubber to this score.
    rule_cards: int  # These cards matter to a trick rule, beyond those that always do.
    is_extended: bool  # Whether it has the features that only some rules need.


Skill = Annotated[float, "from 0 to 1"]
Worlds = Annotated[int, "how many deals a search plays out"]


@dataclass(frozen=True)
class Declaration:
    """A declaration is the label that a decorator leaves on a function."""

    game: str
    decision: str
    is_tactic: bool
    compiled: bool
    companions: dict[str, Function]  # These make the game's other decisions.


def strategy[F: Function](
    game: str, decision: str = "play", *, compiled: bool = True, **companions: Function
) -> Callable[[F], F]:
    """Mark a function that takes a view and returns one of `view.legal`.

    The `decision` that it makes is "play" or "give", or in Troika "bid" or "trumps". It leaves the
    others to `steady`, unless they are given functions here, as in `bid=my_bid`.

    With `compiled=False` it may use any Python at all, and runs far more slowly.
    """
    return _labeller("strategy", game, decision, compiled, companions)


def tactic[F: Function](
    game: str, decision: str = "play", *, compiled: bool = True
) -> Callable[[F], F]:
    """Mark a function that takes a view and names some options, for a base strategy to choose from.

    Every tactic also has the parameters `base`, `until` and `mode`.
    """
    return _labeller("tactic", game, decision, compiled, {})


def declaration_of(value: object) -> Declaration | None:
    declared = getattr(value, "declaration", None)
    return declared if isinstance(declared, Declaration) else None


def _labeller[F: Function](
    kind: str, game: str, decision: str, compiled: bool, companions: dict[str, Function]
) -> Callable[[F], F]:
    if not isinstance(game, str):
        raise BadInput(f'Name the game, as in @{kind}("treason").')
    declaration = Declaration(
        game.lower(), decision.lower(), kind == "tactic", compiled, companions
    )

    def label(function: F) -> F:
        vars(function)["declaration"] = declaration
        return function

    return label
