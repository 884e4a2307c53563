"""The memory that kernels work on.

A block holds LANES independent games, stored column by column so that one SIMD instruction
handles the same field of several games. A `Lane` subclass names the columns. Code is written
for one lane, as `lane.table |= card`, and runs the same compiled or interpreted.
"""

from collections.abc import Iterator
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.int64]

LANES = 128  # The busy columns of a block then stay in a 32 kB first-level cache.
ALIGNMENT = 64  # Bytes: a cache line, and the widest vector.
STRIDE = LANES + ALIGNMENT // 8  # The padding stops columns from competing for cache sets.


# What a field can hold. Told that, LLVM drops most of the overflow checks on a user's arithmetic.
SET = range(1 << 52)  # Of cards or of bids.
NUMBER = range(-1 << 52, 1 << 52)


class Field:
    """A run of columns, placed after those declared before it."""

    def __init__(self, length: int = 1, holds: range | None = None) -> None:
        self.length, self.holds = length, holds

    def __set_name__(self, owner: type["Lane"], name: str) -> None:
        self.column, self.name = owner.width, f"{owner.__qualname__}.{name}"
        owner.width += self.length
        owner.fields = {**owner.fields, name: self}


class Column(Field):
    """One word a lane."""

    def __get__(self, lane: "Lane", owner: object) -> int:
        return lane.memory[self.column]

    def __set__(self, lane: "Lane", value: int) -> None:
        lane.memory[self.column] = int(value)


class Row(Field):
    """Several words a lane, read and written by index. A write past its end raises."""

    def __get__(self, lane: "Lane", owner: object) -> memoryview:
        return lane.memory[self.column : self.column + self.length]


class Lane:
    """One game of a block."""

    width: ClassVar[int] = 0
    fields: ClassVar[dict[str, Field]] = {}

    def __init__(self, memory: memoryview) -> None:
        self.memory = memory


L = TypeVar("L", bound=Lane, covariant=True)
S = TypeVar("S", bound=Lane)


class Columns(Generic[L]):
    """Any number of lanes, as NumPy sees them."""

    def __init__(self, layout: type[L], memory: Words) -> None:
        self.layout, self.memory = layout, memory

    def __iter__(self) -> Iterator[L]:
        return (self.layout(lane.data) for lane in self.memory.T)

    def lane(self, number: int) -> L:
        return self.layout(self.memory[:, number].data)

    def __getitem__(self, name: str) -> Words:
        """A field of every lane at once, with the lane as the first axis."""
        field = self.layout.fields[name]
        columns = self.memory[field.column : field.column + field.length]
        return columns.T if isinstance(field, Row) else columns[0]


class Block(Columns[L]):
    """LANES lanes, laid out as kernels expect."""

    def __init__(self, layout: type[L]) -> None:
        super().__init__(layout, aligned(np.zeros((layout.width, STRIDE), np.int64))[:, :LANES])
        self._scratch: dict[type[Lane], Block[Any]] = {}

    def scratch(self, layout: type[S]) -> "Block[S]":
        """The working space of that layout that lies beside this block, lane for lane.

        A step that has the layout among its arguments is given its own lane of it.
        """
        if layout not in self._scratch:
            self._scratch[layout] = Block(layout)
        return self._scratch[layout]


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that starts on a cache line."""
    spacious = np.empty(array.nbytes + ALIGNMENT, np.uint8)
    copy = np.ndarray(array.shape, array.dtype, spacious, -spacious.ctypes.data % ALIGNMENT)
    copy[:] = array
    return copy


def store_fields(row: memoryview, fields: object) -> int:
    """Store a named tuple's numbers in order, a word each, leaving out named tuples within it."""
    raise NotImplementedError("only compiled code needs to")
