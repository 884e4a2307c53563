"""Makes compiled code give what Python gives, or else stop and name the line.

In our own code, ints wrap round, and it is written to give Python's answer even so. In a user's
code, each operation is checked as it runs, and one that cannot be checked is refused.
"""

import math
import operator
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any
from weakref import WeakSet

from llvmlite import ir as llvm
from numba import types
from numba.core import cgutils, ir, lowering

from simulator.compiler import bits, checked, dataflow, refusals, subset
from simulator.compiler.intrinsics import INTRINSICS

STRICT = "__strict__"  # This key in its globals marks a function as a user's.

OVERFLOW = (
    "an int does not fit in 64 bits. Use floats, as in 1.0 * x, or to drop the high bits on "
    "purpose, simulator.wrap(x)"
)
POWER = "a power of an int is not an int of 64 bits. Use a float, as in 2.0 ** x"
ROUNDED = "a number that may be an int is too large to be an exact float. Write float(x) first"
NOT_FINITE = "a float is out of range, or is not a number"

COMPARISONS = (operator.lt, operator.le, operator.eq, operator.ne, operator.gt, operator.ge)
POWERS = (operator.pow, pow, math.pow)

# These users' functions may return an int in Python, even where Numba makes it a float.
_may_return_ints: WeakSet[Any] = WeakSet()


class Disagreement(ArithmeticError):
    """Compiled code cannot get Python's answer. The message has the line and the reason."""


class StrictLowering(lowering.Lower):
    """Adds our checks to Numba's last pass, which turns typed statements into LLVM."""

    def lower_assign(self, kind: Any, statement: Any) -> Any:
        if STRICT not in self.func_ir.func_id.func.__globals__:
            return self._unchecked(kind, statement)
        target, value, typemap = statement.target.name, statement.value, self.fndesc.typemap
        does, operands = dataflow.operation(value, typemap)
        is_wrapped = target in self._wrapped
        self._refuse(subset.objection(statement, typemap, self.fndesc.calltypes, is_wrapped))
        if source := dataflow.copied(value):
            self._keep_exact(self.loadvar(source.name), self.typeof(source.name), kind)
        if isinstance(value, ir.Expr) and value.op == "build_list":
            for item in value.items:
                self._keep_exact(self.loadvar(item.name), self.typeof(item.name), kind.dtype)
        if does is sum and self.typeof(operands[0].name) != types.Tuple(()):
            return self._sum(kind, operands)
        if not (operands and all(isinstance(self._kind(x), subset.NUMBERS) for x in operands)):
            return self._unchecked(kind, statement)
        if any(isinstance(self._kind(x), types.Float) for x in operands) or _gives_float(does):
            return self._with_floats(kind, statement, does, operands)
        return self._with_ints(kind, statement, does, operands)

    def lower_inst(self, statement: Any) -> None:
        code = self.func_ir.func_id.func
        if STRICT in code.__globals__:
            if isinstance(statement, ir.SetItem | ir.StaticSetItem):
                stored = self.fndesc.calltypes[statement].args[-1]
                given = self.typeof(statement.value.name)
                self._refuse(subset.truncation([given], [stored]))
                self._keep_exact(self.loadvar(statement.value.name), given, stored)
            if isinstance(statement, ir.Return) and statement.value.name not in self._floats:
                _may_return_ints.add(code.__code__)
        super().lower_inst(statement)

    def _unchecked(self, kind: Any, statement: Any) -> Any:
        """Numba promises LLVM that ints never overflow, which frees it to miscompile them."""
        result = super().lower_assign(kind, statement)
        if isinstance(result, llvm.Instruction) and "nsw" in result.flags:
            result.flags.remove("nsw")
        return result

    def _with_ints(self, kind: Any, statement: Any, does: Any, operands: list[Any]) -> Any:
        function = checked.ON_INTS.get(does)
        if statement.target.name in self._wrapped and does is operator.lshift:
            function = checked.shift_left_wrapping
        elif statement.target.name in self._wrapped and does in dataflow.MODULAR:
            function = None
        elif does is operator.mul:
            operands = sorted(
                operands, key=lambda x: isinstance(self.typeof(x.name), types.Literal)
            )
            if any(isinstance(self._kind(x), types.Boolean) for x in operands):
                function = None
            elif isinstance(self.typeof(operands[1].name), types.Literal):
                function = checked.multiply_by_constant
        numbers = [self._as(each, types.int64) for each in operands] if function else []
        if does in checked.ROUNDINGS:  # Numba would go by way of a float.
            return self._cast(self._as(operands[0], types.int64), types.int64, kind)
        if function is None:
            return self._unchecked(kind, statement)
        whole = types.UniTuple(types.int64, 2) if does is divmod else types.int64
        problem = POWER if does in POWERS else OVERFLOW
        result = self._checked(function, numbers, [types.int64] * len(numbers), whole, problem)
        return self._cast(result, whole, kind)

    def _with_floats(self, kind: Any, statement: Any, does: Any, operands: list[Any]) -> Any:
        numbers = [self._as(each, types.float64) for each in operands]
        if does in (*COMPARISONS, min, max) or (
            does is operator.truediv and not any(x.name in self._floats for x in operands)
        ):  # Python does these without first turning an int into a float.
            for each in operands:
                self._keep_exact(self._as(each, self._kind(each)), self._kind(each), types.float64)
        if does in (min, max):
            for number in numbers:
                self._require(checked.is_number, [number], NOT_FINITE)
        if does in checked.ROUNDINGS:
            convert = checked.to_int(does)
            result = self._checked(convert, numbers, [types.float64], types.int64, OVERFLOW)
            return self._cast(result, types.int64, kind)
        if does in POWERS:
            result = self._cast(_call_pow(self.builder, numbers), types.float64, kind)
        else:
            result = self._unchecked(kind, statement)
        if not isinstance(kind, types.Float):
            return result
        if does in POWERS or subset.is_from_math(does):
            self._require(checked.is_in_range, [result, numbers[0]], NOT_FINITE)
        can_grow = does in (operator.add, operator.sub, operator.mul, operator.pow, pow)
        if can_grow and not any(each.name in self._floats for each in operands):
            floats = [
                x for x, y in zip(numbers, operands, strict=True) if self._kind(y) == types.float64
            ]
            self._require(checked.stays_exact, [result, floats[0], floats[-1]], ROUNDED)
        return result

    def _sum(self, kind: Any, operands: list[Any]) -> Any:
        is_whole = not isinstance(kind, types.Float)
        number = types.int64 if is_whole else types.float64
        function = checked.sum_of_ints if is_whole else checked.sum_of_floats
        start = (
            self._as(operands[1], number) if operands[1:] else self.context.get_constant(number, 0)
        )
        values, kinds = (
            [self.loadvar(operands[0].name), start],
            [self.typeof(operands[0].name), number],
        )
        result = self._checked(function, values, kinds, number, OVERFLOW if is_whole else ROUNDED)
        return self._cast(result, number, kind)

    def _keep_exact(self, value: Any, given: Any, wanted: Any) -> None:
        """Numba gives a variable one type, and so turns some ints into floats."""
        if isinstance(given, types.Integer) and subset.plain(wanted) == types.float64:
            self._require(checked.is_exact, [self._cast(value, given, types.int64)], ROUNDED)
        elif isinstance(given, types.BaseTuple) and isinstance(wanted, types.BaseTuple):
            items = cgutils.unpack_tuple(self.builder, value, len(given))
            for item in zip(items, given, wanted, strict=True):
                self._keep_exact(*item)

    def _checked(
        self,
        function: checked.Checked,
        values: list[Any],
        kinds: list[Any],
        gives: Any,
        problem: str,
    ) -> Any:
        signature = types.Tuple([gives, types.boolean])(*kinds)
        pair = self.context.compile_internal(self.builder, function, signature, values)
        result, agrees = cgutils.unpack_tuple(self.builder, pair, 2)
        self._stop_unless(agrees, problem)
        return result

    def _require(self, condition: Callable[..., bool], values: list[Any], problem: str) -> None:
        kinds = [types.float64 if x.type == llvm.DoubleType() else types.int64 for x in values]
        holds = self.context.compile_internal(
            self.builder, condition, types.boolean(*kinds), values
        )
        self._stop_unless(holds, problem)

    def _stop_unless(self, agrees: Any, problem: str) -> None:
        with self.builder.if_then(self.builder.not_(agrees)):
            message = f"{self.loc.filename}, line {self.loc.line}: {problem}."
            self.return_exception(Disagreement, (message,))

    def _refuse(self, cause: str | None) -> None:
        if cause:
            raise refusals.refusal(cause, self.loc.filename, self.loc.line)

    def _kind(self, variable: Any) -> Any:
        return subset.plain(self.typeof(variable.name))

    def _as(self, variable: Any, kind: Any) -> Any:
        return self._cast(self.loadvar(variable.name), self.typeof(variable.name), kind)

    def _cast(self, value: Any, given: Any, wanted: Any) -> Any:
        return self.context.cast(self.builder, value, given, wanted)

    @cached_property
    def _wrapped(self) -> set[str]:
        return dataflow.wrapped_variables(self.func_ir, self.fndesc.typemap, INTRINSICS[bits.wrap])

    @cached_property
    def _floats(self) -> set[str]:
        def gives_float(function: Any) -> bool:
            code = getattr(function, "__code__", None)
            is_users = code and STRICT in function.__globals__
            return code not in _may_return_ints if is_users else _gives_float(function)

        return dataflow.true_floats(self.func_ir, self.fndesc.typemap, gives_float)


def _gives_float(function: Any) -> bool:
    is_whole = function in checked.ON_INTS or function in checked.ROUNDINGS
    return function in (float, operator.truediv) or (subset.is_from_math(function) and not is_whole)


def _call_pow(builder: llvm.IRBuilder, numbers: Sequence[Any]) -> Any:
    """Call the C library's `pow`, as Python does. Numba and LLVM would round differently."""
    kind = llvm.FunctionType(llvm.DoubleType(), [llvm.DoubleType()] * 2)
    function = cgutils.get_or_insert_function(builder.module, kind, "pow")
    function.attributes.add("nobuiltin")
    return builder.call(function, numbers)
