"""Random numbers that are a function of where they are used, so there is no state to share.

A deal's numbers depend on the seed, its index, the hand's number and the attempt. A player's
depend on the first three, the seat and the turn. Neither depends on who plays, or on the workers.
"""

from simulator.compiler.bits import LOW_HALF, shift_right, wrap

# SplitMix64's increment and multipliers.
GAMMA = wrap(0x9E3779B97F4A7C15)
FIRST_MULTIPLIER, SECOND_MULTIPLIER = wrap(0xBF58476D1CE4E5B9), wrap(0x94D049BB133111EB)
SEAT_GAMMA = 0x85EBCA6B  # Odd, and short enough for a 32-bit multiplication.


def draw(key: int, counter: int) -> int:
    """Word number `counter` of the stream named by `key`. It can name a stream in its turn."""
    word = wrap(key + (counter + 1) * GAMMA)
    word = wrap((word ^ shift_right(word, 30)) * FIRST_MULTIPLIER)
    word = wrap((word ^ shift_right(word, 27)) * SECOND_MULTIPLIER)
    return word ^ shift_right(word, 31)


def hand_key(seed: int, index: int, hand_number: int) -> int:
    return draw(draw(draw(seed, 0), index), hand_number)


def deal_key(hand_key: int, attempt: int) -> int:
    return draw(hand_key, 1 + attempt)


def players_key(hand_key: int) -> int:
    return draw(hand_key, 0)


def for_player(players_key: int, seat: int, turn: int) -> tuple[int, float]:
    """32 random bits, and an independent number from 0 up to 1."""
    word = draw(players_key + (seat & 7) * SEAT_GAMMA, turn)
    return shift_right(word, 32), (word & LOW_HALF) * 2.0**-32
