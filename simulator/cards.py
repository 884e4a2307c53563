"""Represents sets of cards as bits, and reads and writes their names.

A set of cards is an int, and a card is a set of one. A card's bit is `4 * rank + suit`, with
ranks from the two (0) to the ace (12) and suits in the order clubs, diamonds, hearts, spades.
So `a & b` is the cards in both sets, `a | b` in either, `a & ~b` in the first only, and an empty
set is false. `highest` and `lowest` go by rank, and by suit only between cards of one rank.
"""

from collections.abc import Iterator

from simulator import spelling
from simulator.compiler.arguments import folded
from simulator.compiler.bits import count_bits, nth_bit, top_bit, wrap
from simulator.errors import BadInput

RANK_LETTERS = spelling.RANK_LETTERS
SUIT_LETTERS = spelling.SUIT_LETTERS
SUIT_NAMES = spelling.SUIT_NAMES
NAMES = tuple(rank + suit for rank in RANK_LETTERS for suit in SUIT_LETTERS)

DECK = (1 << 52) - 1
CLUBS = DECK // 0xF
DIAMONDS, HEARTS, SPADES = CLUBS << 1, CLUBS << 2, CLUBS << 3
SUITS = (CLUBS, DIAMONDS, HEARTS, SPADES)
RANKS = tuple(0xF << 4 * rank for rank in range(13))
TENS, JACKS, QUEENS, KINGS, ACES = RANKS[8:]

FIVE_OF_HEARTS, THREE_OF_SPADES = RANKS[3] & HEARTS, RANKS[1] & SPADES
TROIKA_PACK = sum(RANKS[6:]) | RANKS[5] & (CLUBS | DIAMONDS) | FIVE_OF_HEARTS | THREE_OF_SPADES
KITTY_PACK = TROIKA_PACK | RANKS[5]  # With a kitty, 7H and 7S join the pack.


@folded
def card(name: str) -> int:
    """Return the card with this name, such as `QS`."""
    found = read_hand(name)
    if len(found) != 1:
        raise BadInput(f"{name!r} is not one card. Write one, such as QS, and join several with |.")
    return found[0]


def read_hand(written: spelling.Written) -> list[int]:
    """Read each card of a hand as a player writes it. One written twice is listed twice."""
    return [1 << NAMES.index(name) for name in spelling.card_names(written)]


def read_plays(written: spelling.Written) -> list[int]:
    """Read each card, in the order in which it was written."""
    return [1 << NAMES.index(name) for name in spelling.card_names(written, in_order=True)]


def read_suit(written: str) -> int:
    """Return all thirteen cards of the suit with this name, or 0 for no-trump."""
    letter = spelling.suit_letter(written)
    return 0 if letter == spelling.NO_TRUMP else SUITS[SUIT_LETTERS.index(letter)]


def names(cards: int) -> list[str]:
    """Name these cards, from the lowest up."""
    return [name for bit, name in enumerate(NAMES) if cards >> bit & 1]


def count(cards: int) -> int:
    """Count the cards in a set."""
    return count_bits(cards & DECK)


def lowest(cards: int) -> int:
    """Return the lowest of these cards, or 0 if there are none."""
    return wrap(cards & -cards)


def highest(cards: int) -> int:
    """Return the highest of these cards, or 0 if there are none."""
    return top_bit(cards & DECK)


def prefer(cards: int, these: int) -> int:
    """Keep the cards that are among `these`, or all of them if none is."""
    return cards & these or cards


def each(cards: int) -> Iterator[int]:
    """Yield the cards one by one, from the lowest up. A loop over them is not vectorised."""
    cards &= DECK
    while cards:
        yield cards & -cards
        cards &= cards - 1


def suit_of(card: int) -> int:
    """Return all thirteen cards of one card's suit."""
    pair = CLUBS | DIAMONDS if card & (CLUBS | DIAMONDS) else HEARTS | SPADES
    return pair & (CLUBS | HEARTS if card & (CLUBS | HEARTS) else DIAMONDS | SPADES)


def suits_of(cards: int) -> int:
    """Return all the cards of every suit that these cards include."""
    cards &= DECK
    cards |= cards >> 32
    cards |= cards >> 16
    cards |= cards >> 8
    cards |= cards >> 4
    return (cards & 0xF) * CLUBS


def above(cards: int) -> int:
    """Return every card that is higher than one of these, in the same suit."""
    cards <<= 4
    cards |= cards << 4
    cards |= cards << 8
    cards |= cards << 16
    return (cards | cards << 32) & DECK


def below(cards: int) -> int:
    """Return every card that is lower than one of these, in the same suit."""
    cards = (cards & DECK) >> 4
    cards |= cards >> 4
    cards |= cards >> 8
    cards |= cards >> 16
    return cards | cards >> 32


def in_shortest_suit(cards: int, hand: int) -> int:
    """Of the suits among these cards, keep the cards of the one that is shortest in the hand."""
    found, fewest = 0, 14
    for suit in SUITS:
        length = count(hand & suit) if cards & suit else 14
        found, fewest = (cards & suit, length) if length < fewest else (found, fewest)
    return found


def any_card(cards: int, noise: int) -> int:
    """Pick one of these cards with equal chances, given `view.noise`, or 0 if there are none."""
    cards &= DECK
    return nth_bit(cards, (noise & 0xFFFFFFFF) * count_bits(cards) >> 32)
