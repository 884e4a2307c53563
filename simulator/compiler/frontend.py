"""Uses Numba to translate one lane's function, and all that it calls, from Python to LLVM."""

import inspect
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite.binding import parse_assembly
from numba import types
from numba.core.typed_passes import NativeLowering
from numba.extending import overload, register_jitable

from simulator.compiler import fingerprint, refusals, rewrites  # noqa: F401  (It registers itself.)
from simulator.compiler.arguments import Fixed, is_scratch
from simulator.compiler.intrinsics import INTRINSICS, LaneType
from simulator.compiler.lanes import Lane
from simulator.compiler.strictness import STRICT, StrictLowering
from simulator.compiler.vector_intrinsics import VECTOR_INTRINSICS, TableType, VectorType
from simulator.errors import BadInput, Uncompilable

# A division by zero must raise, as in Python, and never give a wrong number.
OPTIONS = {
    "error_model": "python",
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}

_WITH_WRAPPER = OPTIONS | {"no_cpython_wrapper": False}
_MISSING_FROM_NUMBA = math.comb, math.factorial, math.perm

_jittable: dict[object, FunctionType] = {}
_translated: dict[object, Translation] = {}


class Translation(NamedTuple):
    assembly: str
    entry: str
    holds_addresses: bool  # Code that holds this process's addresses cannot be cached.


def translate(
    function: FunctionType, layout: type[Lane], arguments: tuple[object, ...]
) -> Translation:
    signature = (LaneType(layout), *map(_numba_type, arguments))
    key = fingerprint.fingerprint(function), signature
    if key not in _translated:
        jitted = _jit(function, types.int64(*signature), OPTIONS)
        result = jitted.overloads[signature]
        _translated[key] = Translation(
            jitted.inspect_llvm(signature),
            result.fndesc.mangled_name,
            result.library.has_dynamic_globals,
        )
    return _translated[key]


def callable_from_python(function: FunctionType, *arguments: object) -> Callable[..., Any]:
    """Compile the function alone, for arguments like these. It raises where a kernel only flags."""
    return _with_wrapper(
        function, fingerprint.fingerprint(function), tuple(map(_numba_type, arguments))
    )


@lru_cache(maxsize=4)
def _with_wrapper(function: FunctionType, _: str, signature: object) -> Callable[..., Any]:
    _jittable.clear()  # An edit that only moves lines would leave their old numbers in the checks.
    compiled: Callable[..., Any] = _jit(function, signature, _WITH_WRAPPER).get_overload(signature)
    return compiled


def _jit(function: FunctionType, signature: object, options: dict[str, object]) -> Any:
    copier = _Copier()
    try:
        with _our_settings(), refusals.watching_for_unset_variables(copier.copied):
            return numba.njit(signature, **options)(copier.copy(function))
    except Exception as error:  # Numba's own errors have no common base.
        _jittable.clear()  # Otherwise a second try would skip the checks made while copying.
        if isinstance(error, Uncompilable):
            raise
        raise refusals.from_numba(error, [*copier.copied, function]) from error


@contextmanager
def _our_settings() -> Iterator[None]:
    """Configure Numba. By default it vectorises within a lane, which rules it out across lanes."""
    numba.core.registry.cpu_target.target_context.refresh()  # This must see the usual settings.
    config: Any = numba.config
    ours = {
        "OPT": type(config.OPT)(0),
        "LOOP_VECTORIZE": False,
        "ALWAYS_WARN_UNINIT_VAR": True,
        "BOUNDSCHECK": True,
    }
    before = {name: getattr(config, name) for name in ours}
    # This is set globally, since Numba compiles a lambda without its caller's options.
    usual_lowering, NativeLowering.lowering_class = NativeLowering.lowering_class, _Lowering
    vars(config).update(ours)
    try:
        yield
    finally:
        vars(config).update(before)
        NativeLowering.lowering_class = usual_lowering


class _Lowering(StrictLowering):
    """Spares Numba making machine code that nothing would call, which is a third of its time."""

    def lower(self) -> None:
        super().lower()
        library, environment = self.library, self.context.get_env_name(self.fndesc)

        def keep_as_llvm() -> None:
            library._finalize_dynamic_globals()
            # Numba goes on to write to this one symbol.
            library.codegen._add_module(
                parse_assembly(f'@"{environment}" = common global ptr null')
            )
            library._finalized = True

        if self.flags.no_cpython_wrapper:
            library._finalize_final_module = keep_as_llvm


def _numba_type(value: object) -> Any:
    match value:
        case Fixed():
            return numba.typeof(value.value)
        case type() if is_scratch(value):
            return LaneType(value)
        case np.ndarray(ndim=2):
            return TableType(VectorType(8 * value.itemsize, value.shape[1]))
        case np.ndarray():
            return types.CPointer(numba.from_dtype(value.dtype))
        case tuple():
            return types.BaseTuple.from_types([_numba_type(item) for item in value], type(value))
        case _:
            return numba.typeof(value)


class _Copier:
    """Makes compilable copies of a function's helpers. The user's own stay as they are."""

    def __init__(self) -> None:
        self.copied: list[FunctionType] = []
        self._in_progress: list[object] = []

    def copy(self, function: FunctionType) -> FunctionType:
        code = function.__code__
        if function in self._in_progress:
            cause = f"{function.__name__} calls itself, which compiled code cannot"
            raise refusals.refusal(cause, code.co_filename, code.co_firstlineno)
        refusals.check(function)
        self._in_progress.append(function)
        names = {
            key: self._swap(x, function) for key, x in fingerprint.globals_of(function).items()
        }
        cells = tuple(CellType(self._swap(x, function)) for x in fingerprint.closure_of(function))
        code, defaults = _without_keyword_only(function)
        defaults = tuple(self._swap(each, function) for each in defaults)
        self._in_progress.pop()
        if refusals.is_users(code.co_filename):
            names[STRICT] = True
        return FunctionType(code, names | {"__name__": __name__}, None, defaults, cells)

    def _swap(self, value: object, user: FunctionType) -> object:
        match value:
            case list():  # Numba takes a constant only if it cannot change.
                return tuple(self._swap(item, user) for item in value)
            case ModuleType() if value is math:
                return self._module(value, user)
            case FunctionType() | ModuleType() if fingerprint.is_library(value):
                return value
            case ModuleType():
                return self._module(value, user)
            case FunctionType():
                return INTRINSICS.get(value) or VECTOR_INTRINSICS.get(value) or self._helper(value)
            case BuiltinFunctionType() if value in _MISSING_FROM_NUMBA:
                return _declared(value)
        return value

    def _module(self, original: ModuleType, user: FunctionType) -> ModuleType:
        module = ModuleType(original.__name__)
        if (original, user) not in self._in_progress:
            self._in_progress.append((original, user))
            for name, member in fingerprint.attributes_of(original, user).items():
                setattr(module, name, self._swap(member, user))
            self._in_progress.pop()
        return module

    def _helper(self, function: FunctionType) -> FunctionType:
        self.copied.append(function)
        key = (
            fingerprint.fingerprint(function),
            function.__code__.co_filename,
            function.__code__.co_firstlineno,
        )
        if key not in _jittable:
            is_folded = getattr(function, "folded", False)
            _jittable[key] = _folding(function) if is_folded else _jitting(self.copy(function))
        return _jittable[key]


def _without_keyword_only(function: FunctionType) -> tuple[CodeType, tuple[object, ...]]:
    """Return the code and defaults with keyword-only parameters made ordinary, as Numba needs."""
    code, defaults = function.__code__, function.__defaults__ or ()
    named = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
    given = function.__kwdefaults__ or {}
    required = [name for name in named if name not in given]
    if named and (
        code.co_flags & inspect.CO_VARARGS
        or (required and (defaults or required != list(named[: len(required)])))
    ):
        cause = f"compiled code cannot have {named[0]} as a keyword-only parameter here"
        raise refusals.refusal(cause, code.co_filename, code.co_firstlineno)
    code = code.replace(co_argcount=code.co_argcount + len(named), co_kwonlyargcount=0)
    return code, (*defaults, *(given[name] for name in named if name in given))


@cache
def _declared(function: Callable[..., int]) -> Any:
    """Declare a function of ints that Numba lacks. `StrictLowering` supplies its body."""

    def of_one(number: int) -> int:
        return number | 0

    def of_two(first: int, second: int) -> int:
        return first | second | 0

    stand_in = of_one if function is math.factorial else of_two
    stand_in.__name__, vars(stand_in)["stands_for"] = function.__name__, function
    return _jitting(stand_in)


def _jitting(function: Callable[..., Any]) -> Any:
    return register_jitable(**OPTIONS)(function)


def _folding(function: FunctionType) -> Any:
    def stand_in(text: str) -> int: ...  # type: ignore[empty-body]

    def choose_body(text):  # type: ignore[no-untyped-def]  # Numba compares these signatures.
        if not isinstance(text, types.StringLiteral):
            return None
        try:
            result = function(text.literal_value)
        except BadInput as error:  # Numba adds the caller's line only to errors of its own.
            raise numba.errors.TypingError(f"BadInput: {error}") from None
        return lambda text: result

    stand_in.__name__ = function.__name__
    overload(stand_in, jit_options=OPTIONS, prefer_literal=True)(choose_body)
    return stand_in
