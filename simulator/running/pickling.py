"""Pickles tasks for another process, with the code of the user's functions included."""

import functools
import io
import marshal
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

import cloudpickle

from simulator.compiler.fingerprint import is_installed
from simulator.errors import BadInput
from simulator.scripts import OUR_PACKAGE

CACHED_FUNCTION = type(functools.cache(len))


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle drops the file's name, which errors need.
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, CACHED_FUNCTION) and not _is_importable(value.__module__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _is_importable(module: str) -> bool:
    sent_by_value = {"__main__", *cloudpickle.list_registry_pickle_by_value()}
    return module in sys.modules and module not in sent_by_value


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)


def dumps(tasks: object) -> bytes:
    pickled = io.BytesIO()
    try:
        _Pickler(pickled).dump(tasks)
    except (pickle.PicklingError, TypeError) as error:
        raise BadInput(
            f"A strategy uses something that cannot be sent to a worker: {error}. "
            "Run it with --jobs 1, and no scheduler."
        ) from None
    return pickled.getvalue()


@contextmanager
def with_users_modules() -> Iterator[None]:
    """Pickle the user's own modules by value too, for a worker that cannot see their files."""
    modules = [
        module
        for name, module in list(sys.modules.items())
        if getattr(module, "__name__", None) == name and _is_importable(name)
        if name.partition(".")[0] != OUR_PACKAGE and not is_installed(module)
    ]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


def call_task(pickled: bytes, number: int, argument: object) -> object:
    """Call one of a pickled list of tasks. A worker unpickles each list only once."""
    return _loads(pickled)[number](argument)


@functools.lru_cache(maxsize=4)
def _loads(pickled: bytes) -> Any:
    try:
        return pickle.loads(pickled)
    except ImportError as error:
        raise BadInput(f"A worker cannot import what a strategy uses: {error}.") from None
