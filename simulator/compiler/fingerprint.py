"""Hashes all that a function's result depends on: its code, and all that the code names."""

import dis
import hashlib
import re
import sysconfig
from collections.abc import Callable, Iterator
from enum import EnumType
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from simulator.compiler.lanes import Lane

# Numba has its own versions of these, so their Python source is of no interest.
LIBRARIES = frozenset({"math", "numba", "numpy", "operator", "random"})


def is_library(value: FunctionType | ModuleType) -> bool:
    module = value.__name__ if isinstance(value, ModuleType) else value.__module__
    return (module or "").partition(".")[0] in LIBRARIES


def with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_nested(constant)


@lru_cache(maxsize=4096)
def _loaded_names(code: CodeType, *operations: str) -> tuple[str, ...]:
    instructions = (each for part in with_nested(code) for each in dis.get_instructions(part))
    return tuple(sorted({each.argval for each in instructions if each.opname in operations}))


def globals_of(function: FunctionType) -> dict[str, object]:
    names = _loaded_names(function.__code__, "LOAD_GLOBAL")
    return {name: function.__globals__[name] for name in names if name in function.__globals__}


def closure_of(function: FunctionType) -> list[object]:
    return [cell.cell_contents for cell in function.__closure__ or ()]


def attributes_of(module: ModuleType, user: FunctionType) -> dict[str, object]:
    """Find the members of a module that a function may be reading, as in `cards.highest`."""
    names = _loaded_names(user.__code__, "LOAD_ATTR", "LOAD_METHOD")
    return {name: vars(module)[name] for name in names if name in vars(module)}


def is_installed(value: FunctionType | ModuleType) -> bool:
    """Say whether this is part of Python or of a package, whose state differs from run to run."""
    file = (
        value.__code__.co_filename
        if isinstance(value, FunctionType)
        else vars(value).get("__file__")
    )
    is_packaged = re.search(r"(site|dist)-packages", file or "")
    return (
        not file or bool(is_packaged) or file.startswith(("<frozen", sysconfig.get_path("stdlib")))
    )


def fingerprint(*values: object, is_opaque: Callable[[Any], bool] = is_library) -> str:
    """Return a digest that changes with any edit to these values, or to anything that they use."""
    seen: dict[object, int] = {}
    alive: list[object] = []  # Keeping these stops another object from reusing their ids.

    def describe(value: object, user: FunctionType | None) -> object:
        match value:
            case FunctionType() | ModuleType() if user and is_opaque(value):
                return getattr(value, "__module__", ""), value.__name__
            case FunctionType() if value in seen:
                return "again", seen[value]
            case FunctionType():
                seen[value] = len(seen)
                defaults = value.__defaults__, value.__kwdefaults__
                parts = value.__code__, globals_of(value), closure_of(value), defaults
                return describe(parts, value)
            case ModuleType() if user and (value, user) not in seen:
                seen[value, user] = len(seen)
                return describe(attributes_of(value, user), user)
            case ModuleType():
                return value.__name__
            case CodeType():
                names = value.co_names, value.co_varnames, value.co_freevars, value.co_argcount
                flow = value.co_code, value.co_exceptiontable
                return names, flow, describe(value.co_consts, user)
            case type() if issubclass(value, Lane):
                return [(name, vars(field)) for name, field in value.fields.items()]
            case type() if issubclass(value, tuple) and hasattr(value, "_field_defaults"):
                return value.__qualname__, vars(value).get("_fields"), repr(value._field_defaults)
            case EnumType():
                return value.__qualname__, repr(value.__members__)
            case type():
                members = {key: item for key, item in vars(value).items() if key[0] != "_"}
                return value.__qualname__, _without_addresses(members)
            case dict() | list() if id(value) in seen:
                return "again", seen[id(value)]
            case np.ndarray():
                return value.dtype.str, value.shape, hashlib.sha256(value.tobytes()).hexdigest()
            case dict():
                seen[id(value)] = len(seen)
                alive.append(value)
                return [
                    (_without_addresses(key), describe(item, user)) for key, item in value.items()
                ]
            case list():
                seen[id(value)] = len(seen)
                alive.append(value)
                return [describe(item, user) for item in value]
            case tuple():
                return getattr(value, "_fields", ()), [describe(item, user) for item in value]
            case frozenset() | set():
                return sorted(map(repr, value))
            case _ if hasattr(value, "__wrapped__"):  # Numba, for one, wraps functions.
                return describe(value.__wrapped__, user)
            case _:
                return _without_addresses(value)

    return hashlib.sha256(repr(describe(values, None)).encode()).hexdigest()


def _without_addresses(value: object) -> str:
    return repr(value) if isinstance(value, str) else re.sub(r" at 0x\w+", "", repr(value))
