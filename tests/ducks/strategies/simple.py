"""The built-in players of Ducks."""

from simulator import strategy
from simulator.cards import any_card, highest, lowest


@strategy("ducks")
def steady(view):
    """Play the highest card that loses, or else the lowest."""
    return highest(view.legal & ~view.beaters) or lowest(view.legal)


@strategy("ducks")
def random(view):
    """Play any legal card."""
    return any_card(view.legal, view.noise)


@strategy("ducks", compiled=False)
def slow(view):
    """Play as `steady` does, but in Python, which puts a run on processes."""
    return steady(view)
