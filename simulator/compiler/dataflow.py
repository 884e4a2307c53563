"""Analyses the variables in Numba's form of a function, to find which checks are not needed."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from numba import types
from numba.core import ir

# The low 64 bits of what these give depend only on the low 64 bits of what they are given.
MODULAR = frozenset(
    getattr(operator, name) for name in ("add", "sub", "mul", "neg", "and_", "or_", "xor")
)

# An operation is a function or an operator, with the variables that it is given.
Operation = tuple[Any, list[Any]]


def operation(value: Any, typemap: Any) -> Operation:
    """Find what the right-hand side of an assignment does, or give None and no operands."""
    match value:
        case ir.Expr(op="binop"):
            return value.fn, [value.lhs, value.rhs]
        case ir.Expr(op="inplace_binop"):
            return value.immutable_fn, [value.lhs, value.rhs]
        case ir.Expr(op="unary"):
            return value.fn, [value.value]
        case ir.Expr(op="call"):
            callee = typemap[value.func.name]
            function = callee.typing_key if isinstance(callee, types.Function) else callee
            return getattr(function, "stands_for", function), list(value.args)
    return None, []


def copied(value: Any) -> Any:
    """Return the variable that the right-hand side of an assignment merely copies, or None."""
    value = value.value if isinstance(value, ir.Expr) and value.op == "cast" else value
    return value if isinstance(value, ir.Var) else None


def wrapped_variables(function: Any, typemap: Any, wrap: object) -> set[str]:
    """Find the variables that may overflow, since `wrap` or a mask keeps only their low bits."""
    readers: dict[str, list[str | None]] = defaultdict(list)  # None needs all the bits.
    for statement in _statements(function):
        is_assignment = isinstance(statement, ir.Assign)
        value = statement.value if is_assignment else statement
        does, operands = operation(value, typemap)
        kinds = [typemap[each.name] for each in operands]
        if does is wrap or (does is operator.and_ and any(map(_is_mask, kinds))):
            continue
        for place, used in enumerate(operands or _read_by(value)):
            is_modular = does in MODULAR or (does is operator.lshift and place == 0)
            passes_on = is_assignment and (is_modular or copied(value))
            is_whole = passes_on and isinstance(typemap[statement.target.name], types.Integer)
            readers[used.name].append(statement.target.name if is_whole else None)
    return _largest_set(set(typemap), lambda name, found: found.issuperset(readers[name]))


def true_floats(function: Any, typemap: Any, gives_float: Callable[[Any], bool]) -> set[str]:
    """Find the variables that are always floats in Python. Numba's floats include some ints."""
    definitions = defaultdict(list)
    for statement in _statements(function):
        if isinstance(statement, ir.Assign):
            definitions[statement.target.name].append(statement.value)

    def is_float(value: Any, found: set[str]) -> bool:
        does, operands = operation(value, typemap)
        if source := copied(value):
            return source.name in found
        if isinstance(value, ir.Const | ir.Global | ir.FreeVar):
            return isinstance(value.value, float)
        if does in (min, max):
            return all(each.name in found for each in operands)
        if does in (abs, pow) or (does and value.op != "call"):
            return does is operator.truediv or any(each.name in found for each in operands)
        return does is not None and gives_float(does)

    floats = {name for name in definitions if isinstance(typemap[name], types.Float)}
    return _largest_set(
        floats, lambda name, found: all(is_float(x, found) for x in definitions[name])
    )


def _is_mask(kind: Any) -> bool:
    return isinstance(kind, types.IntegerLiteral) and 0 <= kind.literal_value < 1 << 63


def _read_by(node: Any) -> list[Any]:
    if isinstance(node, ir.Var):
        return [node]
    return node.list_vars() if isinstance(node, ir.Inst) else []


def _statements(function: Any) -> Iterator[Any]:
    return (statement for block in function.blocks.values() for statement in block.body)


def _largest_set(names: set[str], belongs: Callable[[str, set[str]], bool]) -> set[str]:
    """Drop names until all the rest belong. Variables in a loop can depend on each other."""
    while (kept := {name for name in names if belongs(name, names)}) != names:
        names = kept
    return names
