"""Lays out the memory that kernels work on.

A block holds LANES independent contests, stored column by column so that one SIMD instruction
handles the same field of several of them. A `Lane` subclass names the columns. Code is written
for one lane, as `lane.table |= card`, and runs the same compiled or interpreted.
"""

from collections.abc import Iterator
from typing import Any, ClassVar, Final

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.int64]
Floats = NDArray[np.float64]

LANES = 128  # The busy columns of a block then stay in a 32 kB first-level cache.
ALIGNMENT = 64  # A cache line and the widest vector both have this many bytes.
STRIDE = LANES + ALIGNMENT // 8  # The padding stops columns from competing for cache sets.


# Knowing a field's range lets LLVM drop most of the overflow checks on a user's arithmetic.
SET = range(1 << 52)  # This covers any set of cards or of bids.
NUMBER = range(-1 << 52, 1 << 52)


class Field:
    """A field is a run of columns, placed after those declared before it."""

    def __init__(self, length: int = 1, holds: range | None = None) -> None:
        self.length, self.holds = length, holds

    def __set_name__(self, owner: type[Lane], name: str) -> None:
        self.column, self.name = owner.width, f"{owner.__qualname__}.{name}"
        owner.width += self.length
        owner.fields = {**owner.fields, name: self}


class Column(Field):
    """A column holds one word for each lane."""

    def __get__(self, lane: Lane, owner: object) -> int:
        return lane.memory[self.column]

    def __set__(self, lane: Lane, value: int) -> None:
        lane.memory[self.column] = int(value)


class Row(Field):
    """A row holds several words for each lane, by index. A write past its end raises."""

    def __get__(self, lane: Lane, owner: object) -> memoryview:
        return lane.memory[self.column : self.column + self.length]


class Lane:
    """A lane is the state of one of a block's contests. A subclass declares its fields."""

    width: ClassVar[int] = 0
    fields: ClassVar[dict[str, Field]] = {}

    def __init__(self, memory: memoryview) -> None:
        self.memory = memory


class Columns[L: Lane]:
    """Shows the fields of any number of lanes as NumPy arrays."""

    def __init__(self, layout: type[L], memory: Words) -> None:
        self.layout: Final = layout
        self.memory = memory

    def __iter__(self) -> Iterator[L]:
        return (self.layout(lane.data) for lane in self.memory.T)

    def lane(self, number: int) -> L:
        return self.layout(self.memory[:, number].data)

    def __getitem__(self, name: str) -> Words:
        """Return a field of every lane at once, with the lane as the first axis."""
        field = self.layout.fields[name]
        columns = self.memory[field.column : field.column + field.length]
        return columns.T if isinstance(field, Row) else columns[0]


class Block[L: Lane](Columns[L]):
    """A block has LANES lanes, laid out as kernels expect."""

    def __init__(self, layout: type[L]) -> None:
        super().__init__(layout, aligned(np.zeros((layout.width, STRIDE), np.int64))[:, :LANES])
        self._scratch: dict[type[Lane], Block[Any]] = {}

    def scratch[S: Lane](self, layout: type[S]) -> Block[S]:
        """Return this block's scratch space of that layout, which has a lane for each of its own.

        A step that has the layout among its arguments is given its own lane of it.
        """
        if layout not in self._scratch:
            self._scratch[layout] = Block(layout)
        return self._scratch[layout]


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """Copy an array to memory that starts on a cache line."""
    spacious = np.empty(array.nbytes + ALIGNMENT, np.uint8)
    copy = np.ndarray(array.shape, array.dtype, spacious, -spacious.ctypes.data % ALIGNMENT)
    copy[:] = array
    return copy


def store_fields(row: memoryview, fields: tuple[Any, ...]) -> int:
    """Store a named tuple's numbers in order, a word each, leaving out named tuples within it."""
    words = [x for each in fields if not hasattr(each, "_fields") for x in np.ravel(each)]
    for place, word in enumerate(words):
        row[place] = int(np.array(word).view(np.int64) if isinstance(word, float) else word)
    return 0
