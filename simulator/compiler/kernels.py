"""Loads a function's kernel from the cache, or else compiles it."""

import logging
import re
import sys
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from simulator.compiler import backend
from simulator.compiler import cache as stored
from simulator.compiler.arguments import signature
from simulator.compiler.fingerprint import fingerprint
from simulator.compiler.lanes import Lane
from simulator.compiler.target import target

logger = logging.getLogger(__name__)

_lock = threading.Lock()
_addresses: dict[str, int] = {}


def kernel_address(
    function: FunctionType, layout: type[Lane], arguments: tuple[object, ...], lanes: int
) -> int:
    """Return the address of a kernel that calls `function(lane, *arguments)` on each lane."""
    key = fingerprint(_toolchain(), function, layout, signature(arguments), lanes)
    # The name must be valid both for a file and for a symbol.
    name = f"{re.sub('[^a-z_]', '', function.__name__)[:40]}_{key[:32]}"
    with _lock:
        if name not in _addresses:
            code = stored.read(name) or _compile(name, function, layout, arguments, lanes)
            _loader().add_object_file(llvm.ObjectFileRef.from_data(code))
            _loader().finalize_object()
            _addresses[name] = _loader().get_function_address(name)
        return _addresses[name]


def disagreement(function: Any, calls: Sequence[tuple[object, ...]]) -> tuple[int, str]:
    """Find which of these calls stops when it is compiled, though none does in Python, and why."""
    from simulator.compiler.frontend import callable_from_python
    from simulator.compiler.strictness import Disagreement

    with _lock:
        compiled = callable_from_python(function, *calls[0])
    for number, arguments in enumerate(calls):
        try:
            compiled(*arguments)
        except Disagreement as problem:
            return number, f"At {problem}"
        except Exception as error:
            return number, f"It raised {type(error).__name__}: {error}"
    raise RuntimeError(f"{function.__name__} failed in a kernel, but not on its own")


def _compile(
    name: str, function: FunctionType, layout: type[Lane], arguments: tuple[object, ...], lanes: int
) -> bytes:
    logger.info("compiling %s", name)
    from simulator.compiler.frontend import translate

    assembly, entry, holds_addresses = translate(function, layout, arguments)
    module = backend.vectorise(assembly, entry, name, layout, arguments, lanes)
    code: bytes = target().machine().emit_object(module)
    if backend.is_self_contained(module) and not holds_addresses:
        stored.write(name, code)
    return code


@cache
def _toolchain() -> str:
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    return fingerprint(sources, sys.version, llvmlite.__version__, target())


@cache
def _loader() -> llvm.ExecutionEngine:
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), target().machine())
