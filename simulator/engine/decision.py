"""A decision is a mask of options in and one bit out, whether of a card, a bid or a suit."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from simulator.compiler.program import Step


class Decision(NamedTuple):
    """The player in `hand.seat` is to set `hand.choice` to one of `hand.options`."""

    kind: str
    view: Callable[..., object]  # `view(hand, turn, *arguments)` is all that the player may see.
    arguments: tuple[object, ...]
    trick: int


# A game asks for each decision, and gets the steps by which its players make it.
Ask = Callable[[Decision], Iterable[Step]]
