"""A point count of a Troika hand that a person can make at the table, and the bidders' places."""

from simulator.cards import ACES, FIVE_OF_HEARTS, KINGS, SPADES, SUITS, THREE_OF_SPADES, count

PLACES = "first", "second", "third", "dealer"  # These are in the order of bidding.
LEAST, COUNTS = 5, 9  # Lower and higher counts go with the nearest.
LABELS = (f"≤{LEAST}", *map(str, range(LEAST + 1, LEAST + COUNTS - 1)), f"{LEAST + COUNTS - 1}+")
GLOSSARY = {
    "Count": "In your best suit, 2 a card, and 1 each for its ace and king; 1 less if it is "
    "spades. Add 1 for each suit that you lack and for 3S. Take off 1 for 5H."
}


def hand_count(hand: int) -> int:
    """Count a hand as GLOSSARY says, and give the place of that count among the LABELS."""
    best, extras = 0, int(hand & THREE_OF_SPADES != 0) - int(hand & FIVE_OF_HEARTS != 0)
    for suit in SUITS:
        held = hand & suit
        best = max(best, 2 * count(held) + count(held & (ACES | KINGS)) - (suit == SPADES))
        extras += held == 0
    return min(max(best + extras - LEAST, 0), COUNTS - 1)
