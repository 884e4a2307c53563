"""How much does a Troika team lose by bidding on a count that a beginner can do?"""

import simulator
from simulator import strategy
from simulator.auction import SUIT_BIDS, up_to
from simulator.cards import ACES, SUITS, count, lowest


@strategy("troika", "bid")
def counter(view, start: int = 1):
    """Count `start`, one for each ace and one for each card of the longest suit."""
    longest = 0
    for suit in SUITS:
        longest = max(longest, count(view.hand & suit))
    limit = 0 if view.high_bidder == 2 else start + longest + count(view.hand & ACES)
    return lowest(view.legal & SUIT_BIDS & up_to(limit) or view.legal)


if __name__ == "__main__":
    print(*simulator.run("troika", counter, n=20_000).findings, sep="\n")
