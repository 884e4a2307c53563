"""Python to LLVM, by Numba: one lane's function with everything that it calls."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from types import CellType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numba
import numpy as np
from numba import types
from numba.extending import register_jitable

from simulator.compiler import reach
from simulator.compiler.arguments import Fixed
from simulator.compiler.intrinsics import INTRINSICS, LaneType
from simulator.compiler.lanes import Lane
from simulator.errors import Uncompilable

# A division by zero or a bad index must raise, as in Python, and never give a wrong number.
OPTIONS = {
    "error_model": "python",
    "boundscheck": True,
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}

_jittable: dict[str, FunctionType] = {}
_translated: dict[object, "Translation"] = {}


class Translation(NamedTuple):
    assembly: str
    entry: str
    holds_addresses: bool  # Of this process's objects, so that it is of no use to another.


def translate(
    function: FunctionType, layout: type[Lane], arguments: tuple[object, ...]
) -> Translation:
    signature = (LaneType(layout), *map(_numba_type, arguments))
    key = reach.fingerprint(function), signature
    if key not in _translated:
        try:
            with _unoptimised():
                jitted = numba.njit(types.int64(*signature), **OPTIONS)(_copy(function))
        except (numba.errors.NumbaError, numba.errors.UnsupportedBytecodeError) as error:
            raise Uncompilable(_explain(str(error))) from error
        result = jitted.overloads[signature]
        _translated[key] = Translation(
            jitted.inspect_llvm(signature),
            result.fndesc.mangled_name,
            result.library.has_dynamic_globals,
        )
    return _translated[key]


def _explain(message: str) -> str:
    """Numba reports from the outermost call inwards. Keep the innermost cause, and its line."""
    innermost = re.sub(r"\x1b\[\d+m", "", message).rpartition("nopython mode pipeline")[2]
    lines = [line.strip() for line in innermost.splitlines() if line.strip()]
    cause = next((line for line in lines if not line.startswith("(step:")), message)
    place = re.search(r'File "(.+)", line (\d+)', innermost)
    where = f"{place[1]}, line {place[2]}" if place else "a strategy"
    return f"Cannot compile {where}: {cause}\nWith compiled=False, a strategy can use any Python."


@contextmanager
def _unoptimised() -> Iterator[None]:
    """Numba would vectorise loops within one lane, which rules out vectorising across lanes."""
    numba.core.registry.cpu_target.target_context.refresh()  # Made once, from the real settings.
    config: Any = numba.config
    before = config.OPT, config.LOOP_VECTORIZE
    config.OPT, config.LOOP_VECTORIZE = type(config.OPT)(0), False
    try:
        yield
    finally:
        config.OPT, config.LOOP_VECTORIZE = before


def _numba_type(value: object) -> Any:
    match value:
        case Fixed():
            return numba.typeof(value.value)
        case np.ndarray():
            return types.CPointer(types.int64)
        case tuple():
            return types.BaseTuple.from_types([_numba_type(item) for item in value], type(value))
        case _:
            return numba.typeof(value)


def _copy(function: FunctionType) -> FunctionType:
    """The same function, calling compilable copies of its helpers. The user's own stay as is."""
    names = {name: _swap(value, function) for name, value in reach.globals_of(function).items()}
    cells = tuple(CellType(_swap(value, function)) for value in reach.closure_of(function))
    names["__name__"] = __name__
    return FunctionType(function.__code__, names, None, function.__defaults__, cells)


def _swap(value: object, user: FunctionType, within: tuple[ModuleType, ...] = ()) -> object:
    if not isinstance(value, FunctionType | ModuleType) or reach.is_library(value):
        return value
    if isinstance(value, ModuleType):
        module = ModuleType(value.__name__)
        if value not in within:
            for name, member in reach.attributes_of(value, user).items():
                setattr(module, name, _swap(member, user, (*within, value)))
        return module
    if value in INTRINSICS:
        return INTRINSICS[value]
    key = reach.fingerprint(value)
    if key not in _jittable:
        _jittable[key] = register_jitable(**OPTIONS)(_copy(value))
    return _jittable[key]
