"""Defines a decision, and how a tactic narrows its options and a strategy chooses one.

The options are a mask and the choice is one bit of it, whether of a card, a bid or a suit.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from simulator import cards
from simulator.compiler.arguments import Fixed
from simulator.compiler.program import Step
from simulator.engine import randomness
from simulator.engine.queue import BOTH, is_partner
from simulator.engine.seats import for_seat
from simulator.engine.state import State


class DecisionKind(NamedTuple):
    """A strategy has one function for each kind of decision, and this describes that kind."""

    name: str
    noun: str  # What one of its options is called.
    example: str  # How a strategy writes one.
    everything: int  # All that could ever be an option.
    names: Callable[[int], list[str]]
    read: Callable[[int], int]  # Turns a player's answer into options.


def as_given(answer: int) -> int:
    return answer


PLAY = DecisionKind("play", "card", 'card("QS")', cards.DECK, cards.names, as_given)
GIVE = PLAY._replace(name="give")  # A card to pass or to discard.

EVERYONE, NOBODY = -1, 0  # Values of `seen_by`.


class Decision(NamedTuple):
    """The player in `state.seat` is to set `state.choice` to one of `state.options`."""

    kind: DecisionKind
    view: Callable[..., object]  # `view(state, stream, *arguments)` is all that the player may see.
    arguments: tuple[object, ...]
    number: int = 0  # Its place among the hand's decisions of its kind.
    trick: int = 0  # How far the play has got.
    on_table: int = 0
    # Which others learn the choice: bit N is the player N places to the chooser's left. One who is
    # passed cards learns them only when all have chosen, and not in which order they were.
    seen_by: int = EVERYONE

    def is_seen_from(self, places_left: int) -> bool:
        """Say whether the player so many places to the chooser's left learns the choice."""
        return places_left == 0 or self.seen_by >> places_left & 1 == 1

    @property
    def moment(self) -> tuple[object, ...]:
        """These are the view's arguments as plain values, with none compiled in."""
        return tuple(each.value if isinstance(each, Fixed) else each for each in self.arguments)

    def stream(self, link: int) -> int:
        """A link's random numbers are its own, and do not change when a tactic is put on top."""
        return randomness.stream_of(self.kind.name, self.number, link)

    def seen(self, state: State, stream: int) -> Any:
        """Work out the player's view in Python."""
        return self.view(state, stream, *self.moment)


# A game asks for each decision, and gets the steps by which its players make it.
Ask = Callable[[Decision], Iterable[Step]]


class Narrowing(NamedTuple):
    """A tactic narrows the options either by forcing its cards or by forbidding them."""

    forbids: bool
    mark: int = 0  # Its bit in `narrowed`.
    partner: int = BOTH


def is_option(state: State, choice: int) -> bool:
    return (choice & (choice - 1 | ~state.options) == 0) & (choice != 0)


def choose(state: State, ours: bool, choice: int, _: Narrowing) -> bool:
    """Make a strategy's choice, and say whether it is an illegal one."""
    state.choice = choice if ours else state.choice
    return ours & (not is_option(state, choice))


def narrow(state: State, ours: bool, named: int, narrowing: Narrowing) -> bool:
    """Apply a tactic, unless it would leave nothing."""
    left = state.options & (~named if narrowing.forbids else named)
    applies = ours & (left != 0) & (left != state.options)
    applies &= is_partner(state, state.seat, narrowing.partner)
    state.options = left if applies else state.options
    state.narrowed |= for_seat(narrowing.mark if applies else 0, state.seat)
    return False
