"""Represents sets of Troika's bids as bits, and reads and writes their names.

As with cards, a set of bids is an int and a bid is a set of one. PASS is bit 0. Each level then has
a bit for each entry of STRAINS, in order of rank, so `lowest` and `highest` work on bids.
"""

from typing import NamedTuple

from simulator import spelling
from simulator.compiler.bits import count_bits

TOP_LEVEL = 12
PASS = 1
WIDTH = 4  # The bits of one level.
SUIT_BIDS = sum(1 << WIDTH * level for level in range(1, TOP_LEVEL + 1))
# Low no-trump ranks just below no-trump or just above it. The rules allow one of these at most.
LOW_BELOW, NO_TRUMP_BIDS, LOW_ABOVE = SUIT_BIDS << 1, SUIT_BIDS << 2, SUIT_BIDS << 3
LOW_NO_TRUMP_BIDS = LOW_BELOW | LOW_ABOVE
TRUMPLESS_BIDS = NO_TRUMP_BIDS | LOW_NO_TRUMP_BIDS
ALL_BIDS = SUIT_BIDS | TRUMPLESS_BIDS
KAISER_BID = NO_TRUMP_BIDS & -1 << WIDTH * TOP_LEVEL  # 12NT, which `kaiser_bid` makes special.


class Strain(NamedTuple):
    """A strain is a kind of contract, at any level."""

    name: str
    suffix: str  # What follows the level in the name of a bid.
    bids: int


STRAINS = (
    Strain("suit", "", SUIT_BIDS),
    Strain("no-trump", spelling.NO_TRUMP, NO_TRUMP_BIDS),
    Strain("low no-trump", spelling.LOW_NO_TRUMP, LOW_NO_TRUMP_BIDS),
)


def bid(level: int, no_trump: bool = False) -> int:
    """Return the bid of this many points, or 0 if there is no such bid."""
    return at_level(level) & (NO_TRUMP_BIDS if no_trump else SUIT_BIDS)


def at_level(level: int) -> int:
    """Return every bid of this many points."""
    return (1 << WIDTH) - 1 << WIDTH * level if 1 <= level <= TOP_LEVEL else 0


def up_to(level: int) -> int:
    """Return every bid of this many points or fewer."""
    return ALL_BIDS & (1 << WIDTH << WIDTH * min(max(level, 0), TOP_LEVEL)) - 1


def level_of(bid: int) -> int:
    """Return the points that one bid promises: 0 for PASS, or for no bid."""
    return count_bits(bid - 1) // WIDTH if bid else 0


def strain_of(bid: int) -> Strain:
    """Return the strain of one bid. Compiled code cannot call this."""
    return next(strain for strain in STRAINS if bid & strain.bids)


def _name(bid: int) -> str:
    if bid & ALL_BIDS:
        return f"{level_of(bid)}{strain_of(bid).suffix}"
    return spelling.PASS_NAME if bid == PASS else ""


NAMES = tuple(_name(1 << bit) for bit in range(ALL_BIDS.bit_length()))  # By bit.


def read_bids(written: spelling.Written, allowed: int = ALL_BIDS) -> list[int]:
    """Read each bid, in the order in which a player wrote it.

    The rules' `bids`, as `allowed`, settle whether a low no-trump bid is the one below or above.
    """
    found = []
    for name in spelling.bid_names(written):
        alike = [1 << bit for bit, each in enumerate(NAMES) if each == name]
        found.append(next((bid for bid in alike if bid & allowed), alike[0]))
    return found


def names(bids: int) -> list[str]:
    return [name for bit, name in enumerate(NAMES) if name and bids >> bit & 1]
