"""Builds the views that uncompiled strategies are given.

Compiled code works out every lane's view and stores it. Python converts a field only when a
strategy first reads it, and then for all the lanes at once.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, get_args, get_type_hints

import numpy as np

from simulator.compiler.lanes import Block, Column, Columns, Lane, Row, Words
from simulator.engine import trace
from simulator.engine.decision import Decision
from simulator.engine.seats import BySeat
from simulator.engine.state import State


class PythonCall(Lane):
    """A view goes out to Python through this scratch space, and an answer comes back."""

    asked = Column()
    fields_of_view = Row(64)
    answer = Column()


class Fields(dict[str, list[Any]]):
    """Maps a field's name to its value in each of some lanes, converting it on first use."""

    def __init__(self, block: Block[State], lanes: Words, decision: Decision, players: int) -> None:
        self._states = Columns(block.layout, block.memory.take(lanes, axis=1))
        self._stored = block.scratch(PythonCall)["fields_of_view"][lanes]
        self._decision, self._players = decision, players

    def __missing__(self, name: str) -> list[Any]:
        decision, stored = self._decision, self._stored
        values: list[Any]
        if name == "rules":
            values = [decision.arguments[0]] * len(stored)
        elif name == "history":
            seats, cards = trace.plays(
                self._states, self._players, decision.trick, decision.on_table
            )
            values = [
                list(zip(*each, strict=True))
                for each in zip(seats.tolist(), cards.tolist(), strict=True)
            ]
        else:
            start, length, kind = _places(decision.view, self._players)[name]
            if get_args(kind):
                values = list(map(tuple, stored[:, start : start + length].tolist()))
            else:
                column = stored[:, start]
                values = (
                    column.view(np.float64) if kind is float else column.astype(kind)
                ).tolist()
        self[name] = values
        return values


class PythonView:
    """Reads like the compiled view, with `history` besides."""

    __slots__ = ("_lane", "_values")
    _fields: tuple[str, ...] = ()

    def __init__(self, values: Fields, lane: int) -> None:
        self._values, self._lane = values, lane

    def _asdict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._fields}

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{k}={v}' for k, v in self._asdict().items())})"


@cache
def view_class(view_of: Callable[..., object]) -> type[PythonView]:
    def reader(name: str) -> property:
        return property(lambda view: view._values[name][view._lane])

    compiled = get_type_hints(view_of)["return"]
    names = (*compiled._fields, "history")
    members = {name: reader(name) for name in names} | {"__slots__": (), "_fields": names}
    return type(compiled.__name__, (PythonView,), members)


@cache
def _places(view_of: Callable[..., object], players: int) -> dict[str, tuple[int, int, Any]]:
    """Find where `store_fields` puts each field, how many words it takes, and its type."""
    places, start = {}, 0
    for name, kind in get_type_hints(get_type_hints(view_of)["return"]).items():
        if name != "rules":
            length = players if kind == BySeat else len(get_args(kind)) or 1
            places[name] = start, length, kind
            start += length
    return places
