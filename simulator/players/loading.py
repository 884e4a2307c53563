"""Finds the strategies in a file. The built-in ones are loaded just as a user's are."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

from simulator.errors import BadInput
from simulator.players.declare import declaration_of

# Found by location, so that a user's own strategies.py cannot stand in for it.
BUILT_IN = Path(__file__).parents[2] / "strategies"
NEVER_RELOADED = ("__main__", "__mp_main__", "simulator", "reports")


def functions_in(path: Path) -> dict[str, FunctionType]:
    """Runs the file, and the modules beside it, afresh, so that an edit always takes effect."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    module = ModuleType(f"<{path.stem}>")
    module.__file__ = str(path)
    try:
        with _importing_beside(path.absolute().parent, module):
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        place = f"{path}{lines[-1] if lines else ''}"
        raise BadInput(f"Cannot load {place}: {type(error).__name__}: {error}") from error
    return {name.lower(): each for name, each in vars(module).items() if type(each) is FunctionType}


def declared_for(game: str, functions: dict[str, FunctionType]) -> dict[str, FunctionType]:
    return {
        name: function
        for name, function in functions.items()
        if (declared := declaration_of(function)) and declared.game == game
    }


@cache
def built_in(game: str) -> dict[str, FunctionType]:
    found: dict[str, FunctionType] = {}
    for file in sorted((BUILT_IN / game).glob("*.py")):
        found |= declared_for(game, functions_in(file))
    return found


class _FromSource(SourceFileLoader):
    """Python's own check of its bytecode misses an edit of the same size in the same second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


@contextmanager
def _importing_beside(folder: Path, module: ModuleType) -> Iterator[None]:
    """Afterwards the modules are forgotten, so joblib sends their functions whole to workers."""
    place = str(folder)
    earlier = _take_modules_in(folder)
    sys.path.insert(0, place)
    sys.path_importer_cache[place] = FileFinder(place, (_FromSource, [".py"]))
    sys.modules[module.__name__] = module
    try:
        yield
    finally:
        sys.path.remove(place)
        sys.path_importer_cache.pop(place, None)
        sys.modules.pop(module.__name__, None)
        _take_modules_in(folder)
        sys.modules.update(earlier)


def _take_modules_in(folder: Path) -> dict[str, ModuleType]:
    def is_there(name: str) -> bool:
        file = getattr(sys.modules.get(name), "__file__", None)
        return bool(file) and Path(str(file)) in (
            folder / f"{name}.py",
            folder / name / "__init__.py",
        )

    names = {path.stem for path in folder.iterdir()} - set(NEVER_RELOADED)
    tops = set(filter(is_there, names))
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] in tops}
