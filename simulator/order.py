"""Says which cards beat which within a suit, allowing for low no-trump.

The order is given by `low`, as in `view.low`: the cards among which the lower card wins. That is
empty except at low no-trump, where it is every card, or every card but those that are weakest of
all. With 0 for `low`, these functions are `above`, `below`, `highest` and `lowest`.
"""

from simulator.cards import above, below, highest, lowest, suits_of


def stronger(cards: int, low: int) -> int:
    """Return every card that beats one of these, in the same suit."""
    return above(cards & ~low) | below(cards & low) & low


def weaker(cards: int, low: int) -> int:
    """Return every card that loses to one of these, in the same suit."""
    return below(cards & ~low) | above(cards & low) | suits_of(cards & low) & ~low


def strongest(cards: int, low: int) -> int:
    """Return the card that would beat the others if all were of one suit, or 0 for no cards."""
    return lowest(cards & low) or highest(cards & ~low)


def weakest(cards: int, low: int) -> int:
    """Return the card that would lose to the others if all were of one suit, or 0 for no cards."""
    return lowest(cards & ~low) or highest(cards & low)


def at_least(card: int, suit: int, low: int) -> int:
    """Return one card and those that beat it in its suit. Knowing the suit makes this quick."""
    return suit & (low & 2 * card - 1 if card & low else -card)
