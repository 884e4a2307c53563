"""Cards as JSON text, for many hands at once."""

import numpy as np

from simulator.cards import NAMES, SUIT_LETTERS
from simulator.compiler.lanes import Words

SEPARATOR = ", "
_ITEMS = np.array([f'"{name}"{SEPARATOR}' for name in NAMES])


def bit_numbers(cards: Words) -> Words:
    """The bit of each single card, or -1 for none."""
    return np.frexp(cards)[1].astype(np.int64) - 1


def card_lists(bits: Words) -> list[str]:
    """A JSON list for each row of cards' bits."""
    rows = np.ascontiguousarray(_ITEMS[bits]).view(f"U{len(_ITEMS[0]) * bits.shape[1]}")
    return [f"[{row.removesuffix(SEPARATOR)}]" for row in rows.ravel().tolist()]


def single_cards(cards: Words) -> list[str]:
    return [f'"{NAMES[bit]}"' for bit in bit_numbers(cards).tolist()]


def suits(sets: Words) -> list[str]:
    texts = [*(f'"{letter}"' for letter in SUIT_LETTERS), "null"]
    return [texts[bit] for bit in bit_numbers(sets & 0xF).tolist()]


def holdings(dealt: Words) -> list[str]:
    """For each hand, a JSON list by seat of the cards dealt."""
    held = np.unpackbits(dealt.astype("<i8", order="C").view(np.uint8), bitorder="little")
    bits = (np.flatnonzero(held) % 64).reshape(*dealt.shape, -1)
    by_seat = [card_lists(bits[:, seat]) for seat in range(dealt.shape[1])]
    return [f"[{SEPARATOR.join(seats)}]" for seats in zip(*by_seat, strict=True)]
