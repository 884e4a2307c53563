"""Where Numba would quietly give another answer than Python, give Python's or raise.

This applies to strategies and their helpers. The engine's own code keeps clear of these cases.
"""

import math
import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from numba import types
from numba.core import ir, rewrites
from numba.extending import overload, register_jitable

STRICT = "__strict__"  # In the globals of a function that is to be rewritten.

_inline = register_jitable(forceinline=True)
_CAN_FAIL = ("acos", "asin", "cosh", "exp", "log", "log10", "log1p", "log2", "pow", "sinh", "sqrt")


def _invert(value: Any) -> Any: ...


def _power(base: Any, exponent: Any) -> Any: ...


def _invert_body(value):  # type: ignore[no-untyped-def]  # Numba compares these signatures.
    if isinstance(value, types.Boolean):
        return lambda value: -1 - int(value)
    return lambda value: ~value


def _power_body(base, exponent):  # type: ignore[no-untyped-def]
    is_whole = not (isinstance(base, types.Float) or isinstance(exponent, types.Float))

    def power(base, exponent):  # type: ignore[no-untyped-def]
        result = base**exponent
        if exponent < 0 if is_whole else not math.isfinite(result):
            raise ValueError
        return result

    return power


overload(_invert, jit_options={"forceinline": True})(_invert_body)
overload(_power, jit_options={"forceinline": True})(_power_body)


@_inline
def _shift_left(word: int, by: int) -> int:
    if not 0 <= by < 64:
        raise ValueError
    return word << by


@_inline
def _shift_right(word: int, by: int) -> int:
    if by < 0:
        raise ValueError
    return word >> min(by, 63)


_CHECKED = {
    operator.invert: _invert,
    operator.pow: _power,
    operator.lshift: _shift_left,
    operator.rshift: _shift_right,
}


@rewrites.register_rewrite("before-inference")
class CheckOperators(rewrites.Rewrite):
    def match(self, function: Any, block: Any, *_: Any) -> bool:
        self._block = block
        return STRICT in function.func_id.func.__globals__ and any(map(_checked, block.body))

    def apply(self) -> Any:
        block = self._block.copy()
        block.clear()
        for statement in self._block.body:
            if checked := _checked(statement):
                expression, place = statement.value, statement.loc
                is_unary = expression.op == "unary"
                operands = [expression.value] if is_unary else [expression.lhs, expression.rhs]
                callee = block.scope.make_temp(place)
                block.append(ir.Assign(ir.Global(checked.__name__, checked, place), callee, place))
                call = ir.Expr.call(callee, operands, (), place)
                statement = ir.Assign(call, statement.target, place)
            block.append(statement)
        return block


def _checked(statement: Any) -> Any:
    value = statement.value if isinstance(statement, ir.Assign) else None
    if not isinstance(value, ir.Expr) or value.op not in ("unary", "binop", "inplace_binop"):
        return None
    return _CHECKED.get(value.immutable_fn if value.op == "inplace_binop" else value.fn)


def strict_math(value: object) -> object:
    """A function of `math` that raises outside its range, where Numba's gives NaN or infinity."""
    can_fail = any(value is getattr(math, name) for name in _CAN_FAIL)
    return _raising(value) if can_fail else value


@cache
def _raising(function: Callable[..., float]) -> Any:
    def checked(*numbers: float) -> float:
        result = function(*numbers)
        if math.isfinite(numbers[0]) and not math.isfinite(result):
            raise ValueError
        return result

    return _inline(checked)
