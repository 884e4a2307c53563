"""Finds the strategies in a file. The built-in ones are loaded just as a user's are."""

import traceback
from functools import cache
from pathlib import Path
from types import FunctionType

from simulator.errors import BadInput
from simulator.players.declare import declaration_of

# Found by location, so that a user's own strategies.py cannot stand in for it.
BUILT_IN = Path(__file__).parents[2] / "strategies"


def strategies_in(path: Path, game: str) -> dict[str, FunctionType]:
    """Runs the file afresh, so that an edit always takes effect."""
    try:
        source = path.expanduser().read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    names: dict[str, object] = {"__name__": f"<{path.stem}>", "__file__": str(path)}
    try:
        exec(compile(source, path, "exec", dont_inherit=True), names)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        place = f"{path}{lines[-1] if lines else ''}"
        raise BadInput(f"Cannot load {place}: {type(error).__name__}: {error}") from error
    return {
        name.lower(): value
        for name, value in names.items()
        if isinstance(value, FunctionType)
        and (declared := declaration_of(value))
        and declared.game == game
    }


@cache
def built_in(game: str) -> dict[str, FunctionType]:
    files = sorted((BUILT_IN / game).glob("*.py"))
    return {name: found for file in files for name, found in strategies_in(file, game).items()}
