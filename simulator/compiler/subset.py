"""Checks that a user's compiled code keeps to the types and functions that we support.

Numba accepts more, but gives other answers than Python for the rest.
"""

import math
import operator
from collections.abc import Sequence
from types import FunctionType
from typing import Any

from numba import types
from numba.core import ir
from numba.core.extending import _Intrinsic

from simulator.compiler import checked, dataflow

NUMBERS = (types.Boolean, types.Integer, types.Float)

_BUILT_IN = (
    *(all, any, bool, enumerate, float, iter, len, list, max, min, next),
    *(range, reversed, slice, sorted, str, sum, tuple, zip),
)
# Python has its own methods for these, which differ from Numba's in the last digits.
_OWN_METHODS = (math.gamma, math.hypot, math.lgamma)


def plain(kind: Any) -> Any:
    """Strip a type of a constant's value, and of the chance of None."""
    return types.unliteral(kind.type if isinstance(kind, types.Optional) else kind)


def is_from_math(function: object) -> bool:
    return getattr(function, "__self__", None) is math


def objection(statement: Any, typemap: Any, signatures: Any, is_wrapped: bool) -> str | None:
    """Say why this assignment might not do what it does in Python, or return None if it is safe."""
    value, kind = statement.value, typemap[statement.target.name]
    does, operands = dataflow.operation(value, typemap)
    given = [plain(typemap[each.name]) for each in operands]
    is_constant = isinstance(value, ir.Const | ir.Global | ir.FreeVar)
    if plain(kind) == types.uint64 and is_constant and isinstance(value.value, int):
        problem = f"{value.value:#x} does not fit in a signed 64-bit int"
        return None if is_wrapped else f"{problem}. Use it only within simulator.wrap(...)"
    if unsupported := _unsupported_number(kind):
        return f"compiled code has only 64-bit ints and floats, and this is {unsupported}"
    if does in (operator.is_, operator.is_not) and types.none not in given:
        if not all(isinstance(each, types.Boolean) for each in given):
            return "compiled code cannot tell False from 0 with `is`. Write == or not"
    elif does is not None and value.op == "call":
        return _objection_to_call(does, value, given, signatures[value].args, typemap)
    elif does is not None:
        return _objection_to_operator(does, given, signatures[value].args, typemap)
    return None


def _objection_to_operator(does: Any, given: list[Any], wanted: Any, typemap: Any) -> str | None:
    if any(isinstance(each, types.Array) for each in given):
        return "compiled code can only look items up in a NumPy array"
    if types.unicode_type in given and does is not operator.add:
        return "compiled code can use text only to name a card or an error"
    # `~x` has become `x ^ -1` by now.
    counts_bools = does in (operator.add, operator.sub) and set(given) == {types.boolean}
    counts_bools |= does is operator.xor and given == [types.boolean, types.int64]
    if counts_bools and any(isinstance(each, types.Array) for each in typemap.values()):
        return "NumPy's True and False do not count as 1 and 0. Write int(x), or use a tuple"
    if does is operator.add and isinstance(given[0], types.List):
        return truncation(given[1:], given[:1])
    return truncation(given, wanted) if does is operator.contains else None


def truncation(given: Sequence[Any], wanted: Sequence[Any]) -> str | None:
    """Object where Numba would silently cut a number down to the type of its destination."""
    for ours, theirs in zip(map(plain, given), map(plain, wanted), strict=False):
        if isinstance(ours, types.Float) and isinstance(theirs, types.Integer | types.Boolean):
            return "a float would be cut down to an int here. Make them all floats, or write int(x)"
        if isinstance(ours, types.Integer) and isinstance(theirs, types.Boolean):
            return "an int would be cut down to a bool here. Make them all ints"
        is_items = isinstance(ours, types.List | types.UniTuple) and isinstance(theirs, types.List)
        if is_items and (problem := truncation([ours.dtype], [theirs.dtype])):
            return problem
        are_tuples = isinstance(ours, types.BaseTuple) and isinstance(theirs, types.BaseTuple)
        if are_tuples and (problem := truncation(list(ours), list(theirs))):
            return problem
    return None


def _objection_to_call(
    function: Any, call: Any, given: list[Any], wanted: Any, typemap: Any
) -> str | None:
    name = getattr(function, "__name__", None) or getattr(function, "typing_key", function)
    if isinstance(function, types.BoundFunction):
        is_safe = isinstance(function.this, types.List | types.BaseTuple | types.UnicodeType)
    elif isinstance(function, FunctionType):
        is_safe = _is_helper(function)
    elif isinstance(function, _Intrinsic | types.Dispatcher | types.NamedTupleClass):
        is_safe = True
    else:
        is_known = function in (*_BUILT_IN, *checked.ON_INTS, *checked.ROUNDINGS)
        is_safe = is_known or (is_from_math(function) and function not in _OWN_METHODS)
        is_safe |= isinstance(function, types.ExceptionClass)
        is_safe |= function is map and _is_helper(getattr(given[0], "typing_key", None))
        spread = call.vararg and plain(getattr(typemap[call.vararg.name], "dtype", types.none))
        if (spread and not (function in (min, max) and spread == types.int64)) or any(
            key != "reverse" for key, _ in call.kws
        ):
            return f"compiled code can only give {name} its arguments one by one, with no names"
        if function is round and len(given) > 1:
            return "compiled code cannot round to decimals. Write round(100 * x) / 100"
    return truncation(given, wanted) if is_safe else f"compiled code cannot use {name}"


def _is_helper(function: object) -> bool:
    """Recognise our copy of a user's helper, which names this package as its module."""
    return (getattr(function, "__module__", None) or "").startswith(__package__)


def _unsupported_number(kind: Any) -> str | None:
    if isinstance(kind, types.Array) and kind.dtype not in (types.int64, types.float64):
        return f"an array of {kind.dtype}. Use a tuple"
    if isinstance(kind, types.BaseTuple):
        return next(filter(None, map(_unsupported_number, kind)), None)
    is_unsupported = isinstance(plain(kind), types.Number) and plain(kind) not in (
        types.int64,
        types.float64,
    )
    return f"of the type {plain(kind)}" if is_unsupported else None
