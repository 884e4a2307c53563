"""The command that does a study again."""

import shlex
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from simulator.players.player import Player

_FIRST = ("game", "strategy", "unit", "holding", "seed", "against")
_FLAGS = {"n": "-n", "from_log": "--from"}


def command(study: str, options: dict[str, Any], players: Iterable[Player] = ()) -> str:
    """Write the command for the shell, or for Python if the study was given functions or dicts."""
    options = dict.fromkeys(_FIRST) | options
    given = {key: x for key, x in options.items() if x is not False and x not in (None, [])}
    functions = {each.name for each in players if each.function}
    items = [each for x in given.values() for each in (x if isinstance(x, list) else [x])]
    if functions or any(callable(each) or isinstance(each, Mapping) for each in items):
        return f"simulator.{study}({_as_python(given, functions)})"
    words = ["simulate", study]
    for key, value in given.items():
        for each in value if isinstance(value, list) else [value]:
            words += [
                _FLAGS.get(key, f"--{key}".replace("_", "-")),
                *([] if each is True else [str(each)]),
            ]
    return shlex.join(words)


def _as_python(options: dict[str, Any], functions: set[str]) -> str:
    def code(value: object) -> str:
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(code, value))}]"
        if isinstance(value, Mapping):
            return f"{{{', '.join(f'{key!r}: {code(each)}' for key, each in value.items())}}}"
        if callable(value) or str(value) in functions:
            return str(getattr(value, "__name__", value))
        return repr(str(value) if isinstance(value, PathLike) else value)

    return ", ".join(f"{key}={code(value)}" for key, value in options.items())
