"""Writes the log's JSON for many hands at once, with NumPy.

A `Text` has a row of bytes for each hand. Rows are padded with NULs, which `as_lines` takes out.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator.cards import NAMES, SUIT_LETTERS
from simulator.compiler.lanes import Columns, Words
from simulator.engine import trace
from simulator.engine.state import State

Text = NDArray[np.uint8]


def picked(
    values: Iterable[object], choices: Words, write: Callable[[Any], str] = json.dumps
) -> Text:
    """Write the value at each of the `choices`, or lists of those if they have a second axis."""
    comma = ", " if choices.ndim > 1 else ""
    items = np.array([write(value) + comma for value in values], "S")
    text = items.take(choices).view(np.uint8).reshape(len(choices), -1)
    if not comma:
        return text
    last = np.array([item.removesuffix(b", ") for item in items]).take(choices[:, -1:])
    return joined("[", text[:, : -items.itemsize], last.view(np.uint8), "]")


def numbers(values: Words) -> Text:
    distinct, places = np.unique(values, return_inverse=True)
    return picked(distinct.tolist(), places.reshape(values.shape), str)


def cards(singles: Words) -> Text:
    return picked(NAMES, _bit_numbers(singles))


def suits(sets: Words) -> Text:
    return picked([*SUIT_LETTERS, None], _bit_numbers(sets & 0xF))


def card_lists(sets: Words) -> Text:
    """Write a list of the cards in each set. The sets must all be of one size."""
    held = np.unpackbits(sets.astype("<i8", order="C").view(np.uint8), bitorder="little")
    return picked(NAMES, (np.flatnonzero(held.view(bool)) & 63).reshape(len(sets), -1))


def hands(dealt: Words) -> Text:
    """Write a list by seat of the cards dealt."""
    return listed([card_lists(of_seat) for of_seat in dealt.T])


def exchange(seats: Words, took: Words, gave: Words) -> Text:
    """Write one of a line's `exchanges`."""
    parts = numbers(seats), ', "took": ', card_lists(took), ', "gave": ', card_lists(gave)
    return joined('{"seat": ', *parts, "}")


def passes(states: Columns[State], players: int, places: int) -> list[Text]:
    """Write the exchanges by which each, from the dealer's left, passed so many places on."""
    rows = np.arange(len(states["dealer"]))
    passed = states["passed"]
    in_turn = [(states["dealer"] + 1 + position) % players for position in range(players)]
    return [exchange(x, passed[rows, (x - places) % players], passed[rows, x]) for x in in_turn]


def listed(items: list[Text]) -> Text:
    return joined("[", *[part for item in items for part in (", ", item)][1:], "]")


def cards_and_plays(options: Any, unit: str, states: Columns[State]) -> dict[str, Text]:
    """Write the fields of the log that any game has, and that are enough to replay most."""
    pack = options.pack
    return {
        "cards": hands(states["dealt"][:, : pack.seats]),
        **({"turned": cards(states["turned"])} if pack.turned else {}),
        "trumps": suits(states["trumps"]),
        "plays": cards(trace.plays(states, pack.seats, pack.hand_size)[1]),
    }


def unless(missing: NDArray[np.bool], stand_in: object, text: Text) -> Text:
    return joined(text * ~missing[:, None], picked([stand_in], missing * 0) * missing[:, None])


def joined(*parts: str | Text) -> Text:
    lines = next(len(part) for part in parts if not isinstance(part, str))
    rows = [np.frombuffer(x.encode(), np.uint8) if isinstance(x, str) else x for x in parts]
    return np.hstack([np.broadcast_to(row, (lines, row.shape[-1])) for row in rows])


def as_lines(fields: Mapping[str, Text]) -> bytes:
    """Write one JSON object on each line."""
    (first, text), *rest = fields.items()
    others = [part for key, value in rest for part in (f', "{key}": ', value)]
    return joined(f'{{"{first}": ', text, *others, "}\n").tobytes().replace(b"\0", b"")


def _bit_numbers(singles: Words) -> Words:
    """Give the number of each card's bit, or -1 for no card."""
    return np.where(singles, np.bitwise_count(singles - 1).astype(np.int64), -1)
