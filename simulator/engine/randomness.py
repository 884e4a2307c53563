"""Random numbers that are a function of where they are used, so there is no state to share.

A deal's numbers depend on the seed, its index, the hand's number and the attempt. A player's
depend on the first three and on the decision. Neither depends on who plays, or on the workers.
"""

import zlib

from simulator.compiler.bits import LOW_HALF, shift_right, wrap

# SplitMix64's increment and multipliers.
GAMMA = wrap(0x9E3779B97F4A7C15)
FIRST_MULTIPLIER, SECOND_MULTIPLIER = wrap(0xBF58476D1CE4E5B9), wrap(0x94D049BB133111EB)


def draw(key: int, counter: int) -> int:
    """Give word number `counter` of the stream named by `key`. That can name a stream in turn."""
    word = wrap(key + (counter + 1) * GAMMA)
    word = wrap((word ^ shift_right(word, 30)) * FIRST_MULTIPLIER)
    word = wrap((word ^ shift_right(word, 27)) * SECOND_MULTIPLIER)
    return word ^ shift_right(word, 31)


def hand_key(seed: int, index: int, hand_number: int) -> int:
    return draw(draw(draw(seed, 0), index), hand_number)


def deal_key(hand_key: int, attempt: int) -> int:
    return draw(hand_key, 1 + attempt)


def players_key(hand_key: int) -> int:
    """One draw could be undone, and would give away the deal. Two together cannot be."""
    return draw(hand_key, 0) ^ draw(hand_key, -2)


def stream_of(kind: str, number: int, link: int) -> int:
    """Give the key of one decision in a hand, for one link of a player's chain.

    It goes by the name of its kind, so that a new kind of decision changes no other's numbers.
    """
    return draw(draw(zlib.crc32(kind.encode()), number), link)


def for_player(players_key: int, stream: int) -> tuple[int, float]:
    """Give 32 random bits, and an independent number from 0 up to 1."""
    return _fold(players_key ^ stream), _fold(players_key ^ draw(stream, 0)) * 2.0**-32


def _fold(word: int) -> int:
    """Both keys are random already, so one short multiplication is mixing enough."""
    product = wrap((word & LOW_HALF) * shift_right(word, 32))
    return (product ^ shift_right(product, 32)) & LOW_HALF
