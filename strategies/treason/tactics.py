"""The two openings that the game's inventor describes."""

from simulator import TreasonView, tactic
from simulator.cards import ACES, KINGS, highest


@tactic("treason")
def kirby(view: TreasonView, risk: int = 1) -> int:
    """Get rid of treason cards early, so as not to lose tricks to them later.

    Name the legal treason cards that cannot take the trick, and the others too while holding
    no more than `risk` tricks.
    """
    cards = view.legal & view.treason
    return cards if view.tricks[0] <= risk else cards & ~view.beaters


@tactic("treason")
def retter(view: TreasonView) -> int:
    """Play trumps and high cards early, so as not to take tricks later.

    Name the legal aces and kings and the highest legal trump, but never a treason card, and
    nothing while a treason card is on the table.
    """
    if view.table & view.treason:
        return 0
    return (view.legal & (ACES | KINGS) | highest(view.legal & view.trumps)) & ~view.treason
