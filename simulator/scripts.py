"""Runs a user's Python file, and returns the functions that it defines."""

import importlib
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import FunctionType, ModuleType

from simulator.errors import BadInput

OUR_PACKAGE = "simulator"


def functions_in(path: Path) -> dict[str, FunctionType]:
    """Run the file, and the modules beside it, afresh, so that an edit always takes effect."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    name = f"<{path.stem}>"
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, str(path))))
    module.__file__ = str(path)
    try:
        with _importing_beside(path.absolute().parent, module):
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        place = f"{path}{lines[-1] if lines else ''}"
        raise BadInput(f"Cannot load {place}: {type(error).__name__}: {error}") from error
    return {name: each for name, each in vars(module).items() if type(each) is FunctionType}


@contextmanager
def _importing_beside(folder: Path, module: ModuleType) -> Iterator[None]:
    """Let `module` import the modules in its folder, and forget them all afterwards.

    Their functions are then pickled by value, so a worker gets the code that was loaded here.
    """
    place, earlier, writes_no_bytecode = (
        str(folder),
        _unload_modules_in(folder),
        sys.dont_write_bytecode,
    )
    # Python's check of its saved bytecode misses an edit of the same size in the same second.
    sys.dont_write_bytecode = True
    sys.path.insert(0, place)
    importlib.invalidate_caches()
    sys.modules[module.__name__] = module
    try:
        yield
    finally:
        _unload_modules_in(folder)
        sys.dont_write_bytecode = writes_no_bytecode
        sys.path.remove(place)
        sys.modules.pop(module.__name__, None)
        sys.modules.update(earlier)


def _unload_modules_in(folder: Path) -> dict[str, ModuleType]:
    """Remove the folder's modules from `sys.modules`, and return them."""

    def is_in_folder(name: str) -> bool:
        module = sys.modules.get(name)
        locations = [getattr(module, "__file__", None), *getattr(module, "__path__", ())]
        return str(folder / f"{name}.py") in locations or str(folder / name) in locations

    names = {path.stem for path in folder.iterdir()} - {"__main__", "__mp_main__", OUR_PACKAGE}
    top_level = set(filter(is_in_folder, names))
    loaded = [name for name in list(sys.modules) if name.split(".")[0] in top_level]
    return {name: sys.modules.pop(name) for name in loaded}
