"""Represents Troika's bids as bits, and reads and writes their names.

As with cards, a set of bids is an int and a bid is a set of one. PASS is bit 0, and the rest
run 1, 1NT, 2 ... 12NT from bit 2 up, so `lowest` and `highest` work on them.
"""

from simulator import spelling
from simulator.compiler.bits import count_bits

TOP_LEVEL = 12
PASS = 1
SUIT_BIDS = sum(1 << 2 * level for level in range(1, TOP_LEVEL + 1))
NO_TRUMP_BIDS = SUIT_BIDS << 1
ALL_BIDS = SUIT_BIDS | NO_TRUMP_BIDS

NAMES = ("pass", "", *(f"{n}{kind}" for n in range(1, TOP_LEVEL + 1) for kind in ("", "NT")))


def bid(level: int, no_trump: bool = False) -> int:
    """Return the bid of this many points, or 0 if there is no such bid."""
    return 1 << 2 * level + no_trump if 1 <= level <= TOP_LEVEL else 0


def up_to(level: int) -> int:
    """Return every bid of this many points or fewer."""
    return ALL_BIDS & (4 << 2 * min(max(level, 0), TOP_LEVEL)) - 1


def level_of(bid: int) -> int:
    """Return the points that one bid promises, which is 0 for PASS or for no bid."""
    return count_bits(bid - 1) >> 1 if bid else 0


def read_bids(written: spelling.Written) -> list[int]:
    """Read each bid, in the order in which a player wrote it."""
    return [1 << NAMES.index(name) for name in spelling.bid_names(written)]


def names(bids: int) -> list[str]:
    return [name for bit, name in enumerate(NAMES) if name and bids >> bit & 1]
