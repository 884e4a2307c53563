"""The shape of a suit: which of its cards that are still in play are one's own, in rank order.

A shape has a bit for each such card, the lowest first, and then a 1 that marks its end. So holding
the ace and the two, with only the king elsewhere, is 0b1101. Shapes let a network see that two
suits are alike though their ranks differ.
"""

from simulator.cards import CLUBS, DECK, suits_of
from simulator.compiler.bits import count_bits, shift_right

END_MARKS = 0x0001_0001_0001_0001


def shapes_of(own: int, in_play: int) -> int:
    """Pack the four suits' shapes into a word, with 16 bits for each."""
    gone_below = (DECK ^ in_play) << 4
    # Each card drops by the number of cards that are gone below it, a binary digit at a time.
    for digit in range(4):
        odd = gone_below ^ gone_below << 4
        odd ^= odd << 8
        odd ^= odd << 16
        odd ^= odd << 32
        dropping, own_dropping = in_play & odd, own & odd
        in_play = in_play ^ dropping | dropping >> (4 << digit)
        own = own ^ own_dropping | own_dropping >> (4 << digit)
        gone_below &= ~odd
    return _by_suit(own) + _by_suit(in_play) + END_MARKS


def in_order(cards: int, low: int) -> int:
    """Give the cards new ranks, so that the higher wins where `low` says that the lower does."""
    flipped = _swap(_swap(cards & low, 4, 0x0F0F_0F0F_0F0F_0F0F), 8, 0x00FF_00FF_00FF_00FF)
    flipped = _swap(_swap(flipped, 16, 0x0000_FFFF_0000_FFFF), 32, 0xFFFF_FFFF)
    return shift_right(flipped, 8) | suits_of(cards & ~low) & 0xF if low else cards


def _by_suit(cards: int) -> int:
    """Move each card from bit `4 * rank + suit` to bit `16 * suit + rank`."""
    cards = _swap(cards, 3, 0x0A0A_0A0A_0A0A_0A0A)
    cards = _swap(cards, 6, 0x00CC_00CC_00CC_00CC)
    cards = _swap(cards, 12, 0x0000_F0F0_0000_F0F0)
    return _swap(cards, 24, 0x0000_0000_FF00_FF00)


def _swap(word: int, distance: int, lower: int) -> int:
    """Exchange the bits of `lower` with those at this distance above them."""
    different = (word ^ word >> distance) & lower
    return word ^ different ^ different << distance


def shape_of(shapes: int, suit: int) -> int:
    return shapes >> 16 * suit & 0xFFFF


def top_of(shapes: int, in_play: int, suit: int, most: int) -> int:
    """Give the shape of a suit's `most` highest cards, as a number below `2 << most`."""
    return shape_of(shapes, suit) >> max(count_bits(in_play & CLUBS << suit) - most, 0)


def bottom_of(shape: int, most: int) -> int:
    """Give the shape of a suit's `most` lowest cards, as a number below `2 << most`."""
    return shape if shape < 2 << most else shape & (1 << most) - 1 | 1 << most


def around(shape: int, place: int) -> int:
    """Give the shapes of the three cards above a card and the three below, as one byte."""
    up_to_card = shape & (1 << place) - 1 | 1 << place
    return bottom_of(shape >> place + 1, 3) * 16 + (up_to_card >> max(place - 3, 0))


def distinct(legal: int, special: int, in_play: int) -> int:
    """Keep one of each run of legal cards with no card in play between, and all `special` ones."""
    plain, gone = legal & ~special, ~in_play
    reached = plain << 4
    reached |= (reached & gone) << 4
    gone &= gone >> 4
    reached |= (reached & gone) << 8
    reached |= (reached & gone & gone >> 8) << 16
    return legal & ~(plain & reached)
