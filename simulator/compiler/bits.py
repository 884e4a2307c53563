"""Defines the operations on 64-bit words.

The bodies here define them, and run when code is interpreted. `intrinsics` swaps in the
processor's own instructions when it is compiled.
"""

from operator import index

WORD = (1 << 64) - 1
SIGN = 1 << 63
LOW_HALF = (1 << 32) - 1
EACH_BYTE = 0x01_01_01_01_01_01_01
TOP_OF_EACH_BYTE = EACH_BYTE << 7


def is_compiled() -> bool:
    return False


def wrap(number: int) -> int:
    """Return the low 64 bits of a number, as a signed int.

    In compiled code, the `+`, `-`, `*` and `<<` that make up its argument may overflow.
    """
    return ((index(number) + SIGN) & WORD) - SIGN


def shift_right(word: int, by: int) -> int:
    """Shift zeros in from the left, whatever the sign."""
    return wrap((word & WORD) >> by)


def count_bits(word: int) -> int:
    return (word & WORD).bit_count()


def top_bit(word: int) -> int:
    """Return the highest set bit of a word below 2**52, or 0 if there is none."""
    return 1 << word.bit_length() >> 1


def nth_bit(word: int, n: int) -> int:
    """Return the set bit with `n` set bits below it in a word below 2**52, or 0 if it is empty."""
    # Count the bits of every pair, then every nibble, then up to the end of every byte.
    pairs = word - (word >> 1 & EACH_BYTE * 0x55)
    nibbles = (pairs & EACH_BYTE * 0x33) + (pairs >> 2 & EACH_BYTE * 0x33)
    running = (nibbles + (nibbles >> 4) & EACH_BYTE * 0x0F) * EACH_BYTE
    # Skip the bytes that end too soon, comparing them all at once, then halve the one that is left.
    place = 8 * count_bits(((n & 63) * EACH_BYTE | TOP_OF_EACH_BYTE) - running & TOP_OF_EACH_BYTE)
    n -= shift_right(running << 8, place) & 255
    below = shift_right(nibbles, place) & 15
    n, place = (n - below, place + 4) if n >= below else (n, place)
    below = shift_right(pairs, place) & 3
    n, place = (n - below, place + 2) if n >= below else (n, place)
    place += n >= shift_right(word, place) & 1
    return word & 1 << place
