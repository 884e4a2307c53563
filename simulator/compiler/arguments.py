"""Passes a step's arguments to its kernel, as one word each. Every lane gets the same ones."""

import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeGuard

import numpy as np

from simulator.compiler.lanes import Block, Lane


@dataclass(frozen=True)
class Fixed:
    """A fixed argument is compiled in, so each value gets a kernel that is tuned to it."""

    value: int


def folded(function: Callable[[str], int]) -> Callable[[str], int]:
    """Let compiled code call this on a literal text. The call is made while compiling."""
    vars(function)["folded"] = True
    return function


def is_scratch(value: object) -> TypeGuard[type[Lane]]:
    return isinstance(value, type) and issubclass(value, Lane)


def leaves(value: object) -> Iterator[object]:
    """Yield the arguments with their tuples flattened, which is how Numba passes them."""
    if isinstance(value, tuple):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def are_options(value: object, within: bool = False) -> Iterator[bool]:
    """Say of each leaf whether it is an int in a named tuple, and so within the range NUMBER."""
    if isinstance(value, tuple):
        for item in value:
            yield from are_options(item, within or hasattr(value, "_fields"))
    else:
        yield within and type(value) is int


def signature(value: object) -> object:
    """Reduce arguments to what a kernel is compiled for: their types and the fixed values."""
    if isinstance(value, tuple):
        return getattr(value, "_fields", ()), tuple(map(signature, value))
    if isinstance(value, np.ndarray):
        return value.dtype.name, value.shape[1:]
    return value if isinstance(value, Fixed) or is_scratch(value) else type(value).__name__


def in_python(value: object, block: Block[Any], lane: int) -> Any:
    """Convert the arguments for a step that runs uncompiled, on one lane."""
    if type(value) is tuple:
        return tuple(in_python(item, block, lane) for item in value)
    if is_scratch(value):
        return block.scratch(value).lane(lane)
    return value.value if isinstance(value, Fixed) else value


def word(leaf: object, block: Block[Any]) -> int:
    if is_scratch(leaf):
        return block.scratch(leaf).memory.ctypes.data
    match leaf:
        case Fixed(value) | (int() as value):
            return int(value)
        case float():
            return int(struct.unpack("q", struct.pack("d", leaf))[0])
        case np.ndarray() if leaf.dtype.kind in "if" and leaf.flags.c_contiguous:
            return leaf.ctypes.data
    raise TypeError(f"a kernel cannot take {leaf!r}")
