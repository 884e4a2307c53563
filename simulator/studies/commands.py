"""The command that does a study again."""

import shlex
from collections.abc import Iterable
from typing import Any

from simulator.players.player import Player

_FIRST = ("game", "strategy", "unit", "holding", "seed", "against")


def command(study: str, options: dict[str, Any], players: Iterable[Player] = ()) -> str:
    """For the shell; or for Python, if a strategy was a function and so has no SPEC."""
    options = dict.fromkeys(_FIRST) | options
    given = {key: x for key, x in options.items() if x is not False and x not in (None, [])}
    if functions := {each.name for each in players if each.is_function}:
        return f"simulator.{study}({_as_python(given, functions)})"
    words = ["simulate", study]
    for key, value in given.items():
        for each in value if isinstance(value, list) else [value]:
            words += ["-n" if key == "n" else f"--{key}", *([] if each is True else [str(each)])]
    return shlex.join(words)


def _as_python(options: dict[str, Any], functions: set[str]) -> str:
    def code(value: object) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(code, value))}]"
        return str(value) if value in functions else repr(value)

    return ", ".join(f"{key}={code(value)}" for key, value in options.items())
