"""Changes a user's code before Numba gives it types, where Numba would not do as Python does."""

import operator
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import ir, rewrites
from numba.extending import overload

from simulator.compiler.strictness import STRICT

SHORTEST_TUPLE = 2  # No tuple in a view is shorter than this.


def _item(items: Any, place: int) -> Any: ...


def _item_body(items, place):  # type: ignore[no-untyped-def]  # Numba compares these signatures.
    if not isinstance(place, types.IntegerLiteral):
        return None
    constant = place.literal_value
    if isinstance(items, types.UniTuple):
        return lambda items, place: items[int(place)]
    return lambda items, place: items[constant]


def _sum_of_nothing(iterable, start=0):  # type: ignore[no-untyped-def]
    """Numba cannot add up an empty tuple, such as `view.tricks[3:]` for three players."""
    return (lambda iterable, start=0: start) if iterable == types.Tuple(()) else None


overload(sum)(_sum_of_nothing)
overload(_item, jit_options={"forceinline": True}, prefer_literal=True)(_item_body)


@rewrites.register_rewrite("before-inference")
class AsInPython(rewrites.Rewrite):
    """Rewrites `~x`, and a constant index into a tuple.

    Numba inverts a bool to a bool, so `~x` becomes `x ^ -1`. It refuses a constant index past the
    end of a tuple even where that is never reached, as in `view.tricks[3]` for four players only.
    """

    def match(self, function: Any, block: Any, *_: Any) -> bool:
        self._block = block
        return STRICT in function.func_id.func.__globals__ and any(map(_rewrite_for, block.body))

    def apply(self) -> Any:
        block = self._block.copy()
        block.clear()

        def variable(value: Any) -> Any:
            block.append(ir.Assign(value, block.scope.make_temp(value.loc), value.loc))
            return block.body[-1].target

        for statement in self._block.body:
            if rewrite := _rewrite_for(statement):
                rewritten = rewrite(statement.value, variable)
                statement = ir.Assign(rewritten, statement.target, statement.loc)
            block.append(statement)
        return block


def _rewrite_for(statement: Any) -> Callable[[Any, Any], Any] | None:
    value = statement.value if isinstance(statement, ir.Assign) else None
    kind = value.op if isinstance(value, ir.Expr) else None
    if value is not None and kind == "unary" and value.fn is operator.invert:
        return _invert_as_int
    if value is not None and kind == "static_getitem" and value.index_var:
        is_far = (
            isinstance(value.index, int) and not -SHORTEST_TUPLE <= value.index < SHORTEST_TUPLE
        )
        return _index_when_reached if is_far else None
    return None


def _invert_as_int(value: Any, variable: Callable[[Any], Any]) -> Any:
    return ir.Expr.binop(operator.xor, value.value, variable(ir.Const(-1, value.loc)), value.loc)


def _index_when_reached(value: Any, variable: Callable[[Any], Any]) -> Any:
    function = variable(ir.Global(_item.__name__, _item, value.loc))
    place = variable(ir.Const(value.index, value.loc))
    return ir.Expr.call(function, [value.value, place], (), value.loc)
